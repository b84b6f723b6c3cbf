//! Writes the directives that the dialect leaves to this crate.

use std::any::Any;

use llvm_dialect::{
    attributes::{GepIndexAttr, TailKindAttr},
    directives::{
        AddressSpace, ArraySize, AsmCall, CallingConv, FunctionAttrs, FunctionCall, GepIndices, IntrinsicCall,
        StatedAlignment,
    },
    intrinsics::{self, Argument, Call},
    llvm_attrs::ParamAttrsAttr,
    module::GlobalValue,
    names,
    ops::{FuncOp, constant_value},
    types::{FuncType, TypeKind},
};
use ods::{Gap, Param};
use pliron::{
    builtin::attributes::IntegerAttr,
    context::Ptr,
    operation::Operation,
    r#type::{TypeHandle, Typed, TypedHandle},
    value::Value,
};

use crate::{body::ASM_FLAGS, write::Writer};

impl Writer<'_> {
    /// Writes `value` if it is an instruction's directive, and says whether it was.
    pub(crate) fn supply_instruction(&mut self, value: &dyn Any) -> bool {
        self.write_if(value, Self::gep_indices)
            || self.write_if(value, Self::call_convention)
            || self.write_if(value, Self::function_call)
            || self.write_if(value, |writer, FunctionAttrs { attrs }| writer.fn_attrs(attrs))
            || self.write_if(value, Self::array_size)
            || self.write_if(value, Self::alloca_address_space)
            || self.write_if(value, Self::intrinsic_call)
            || self.write_if(value, Self::asm_call)
            || self.write_if(value, Self::stated_alignment)
    }

    fn write_if<T: Any>(&mut self, value: &dyn Any, write: fn(&mut Self, &T)) -> bool {
        value.downcast_ref().map(|value| write(self, value)).is_some()
    }

    fn gep_indices(&mut self, GepIndices { indices, dynamic_indices }: &GepIndices) {
        let mut dynamic = dynamic_indices.iter();
        for index in indices {
            self.text(", ");
            if let GepIndexAttr::Constant(index) = *index {
                self.text("i32 ");
                self.unsigned(index.into());
            } else if let Some(&index) = dynamic.next() {
                self.typed_operand(index);
            }
        }
    }

    fn array_size(&mut self, &ArraySize { array_size }: &ArraySize) {
        let constant = array_size.defining_op().and_then(|op| constant_value(self.ctx, op));
        let integer = constant.as_deref().and_then(|constant| (constant as &dyn Any).downcast_ref::<IntegerAttr>());
        if !integer.map(IntegerAttr::value).is_some_and(|count| count.bw() == 32 && count.to_u32() == 1) {
            self.text(", ");
            self.typed_operand(array_size);
        }
    }

    fn alloca_address_space(&mut self, &AddressSpace { pointer_type }: &AddressSpace) {
        if let TypeKind::Pointer(space @ 1..) = TypeKind::of(self.ctx, pointer_type) {
            self.text(", ");
            self.stated_space(space);
        }
    }

    fn stated_space(&mut self, space: u32) {
        self.text("addrspace(");
        self.unsigned(space.into());
        self.byte(b')');
    }

    fn stated_alignment(&mut self, StatedAlignment { alignment, accessed }: &StatedAlignment) {
        ods::Writer::begin(self);
        // Anything less than its size would make an atomic access a library call.
        let natural = || self.layout.type_store_size(self.ctx, *accessed).map(u64::next_power_of_two);
        match alignment.as_ref().map_or_else(natural, |alignment| Ok(alignment.bytes())) {
            Ok(bytes) => self.unsigned(bytes),
            Err(error) => self.fail(error.err),
        }
    }

    fn call_convention(&mut self, &CallingConv { calling_conv }: &CallingConv) {
        ods::Writer::begin(self);
        self.calling_conv(calling_conv);
        *ods::Writer::gap(self) = Gap::Tight;
    }

    /// Writes what comes before the callee, and a space.
    fn call_head(&mut self, attrs: &ParamAttrsAttr, space: u32, ty: TypeHandle) {
        ods::Writer::begin(self);
        self.attrs(attrs.result());
        if space != 0 || self.layout.program_address_space() != 0 {
            self.stated_space(space);
            self.byte(b' ');
        }
        self.ty(ty);
        self.byte(b' ');
    }

    /// The whole function type is needed only where the arguments do not imply it.
    fn shown_type(&self, callee_type: TypedHandle<FuncType>) -> TypeHandle {
        let ty = callee_type.deref(self.ctx);
        if ty.is_var_arg() { callee_type.into() } else { ty.result_type() }
    }

    fn argument_list(&mut self, args: impl Iterator<Item = Argument>, attrs: &ParamAttrsAttr) {
        self.list(args.enumerate(), |w, (index, arg)| {
            w.ty(arg.ty(w.ctx));
            w.byte(b' ');
            w.attrs(attrs.param(index));
            match arg {
                Argument::Value(value) => w.operand(value),
                Argument::Constant(constant) => w.constant(&*constant),
                Argument::Text(text) => w.between("!", "", |w| w.string(text.as_bytes())),
            }
        });
    }

    fn arguments(&mut self, args: &[Value], attrs: &ParamAttrsAttr) {
        self.byte(b'(');
        self.argument_list(args.iter().copied().map(Argument::Value), attrs);
        if self.forwards_varargs() {
            self.text(if args.is_empty() { "..." } else { ", ..." });
        }
        self.byte(b')');
    }

    /// A `musttail` call in a variadic function passes the variadic arguments on.
    fn forwards_varargs(&self) -> bool {
        let is_musttail = |op: Ptr<Operation>| {
            op.deref(self.ctx).attributes.0.values().any(|attr| attr.downcast_ref() == Some(&TailKindAttr::MustTail))
        };
        self.body.is_var_arg && self.op.is_some_and(is_musttail)
    }

    fn function_call(&mut self, call: &FunctionCall) {
        let space =
            match (&call.callee, call.callee_pointer.map(|pointer| TypeKind::of(self.ctx, pointer.get_type(self.ctx))))
            {
                (Some(name), _) => self
                    .global(name)
                    .and_then(|op| GlobalValue::of(self.ctx, op))
                    .map(|symbol| symbol.address_space(self.ctx)),
                (_, Some(TypeKind::Pointer(space))) => Some(space),
                _ => None,
            };
        self.call_head(&call.param_attrs, space.unwrap_or(0), self.shown_type(call.callee_type));
        if let Some(name) = &call.callee {
            self.symbol(name);
        } else if let Some(pointer) = call.callee_pointer {
            self.operand(pointer);
        }
        self.arguments(&call.args, &call.param_attrs);
    }

    /// Writes a call of an intrinsic up to its arguments, and sees that it is declared.
    fn intrinsic_head(&mut self, name: &str, ty: TypedHandle<FuncType>, attrs: &ParamAttrsAttr) {
        let ctx = self.ctx;
        let declared = self.global(&names::encode(name.as_bytes())).and_then(|op| Operation::get_op::<FuncOp>(op, ctx));
        if let Some(declared) = declared.map(|function| function.get_type(ctx)).filter(|&declared| declared != ty) {
            // Integers that differ only in their sign are one type here.
            let [declared, called] = [declared, ty].map(|ty| self.capture(|w| w.ty(ty.into())));
            if declared != called {
                self.fail(format_args!("the module declares `{name}` with another type"));
            }
        }
        // LLVM renames a declaration that lacks its types, and may drop the attributes of its calls.
        self.declare(name.as_bytes(), Some(ty).filter(|_| attrs.is_empty() || !intrinsics::lacks_types(name)));
        let space = declared.map_or(self.layout.program_address_space(), |function| function.address_space(ctx));
        self.call_head(attrs, space, self.shown_type(ty));
        self.byte(b'@');
        self.name(name.as_bytes());
    }

    fn intrinsic_call(&mut self, call: &IntrinsicCall) {
        self.intrinsic_head(&call.intrinsic, call.callee_type, &call.param_attrs);
        self.arguments(&call.args, &call.param_attrs);
    }

    pub(super) fn typed_intrinsic(&mut self, op: Ptr<Operation>) {
        let call = match Call::of(self.ctx, op) {
            Ok(call) => call,
            Err(error) => return self.fail(error.err),
        };
        call.tail.iter().for_each(|tail| tail.write(self));
        ods::Writer::text(self, "call");
        call.fastmath.write(self);
        self.intrinsic_head(&call.name, call.ty, &call.param_attrs);
        self.between("(", ")", |w| w.argument_list(call.args.into_iter(), &call.param_attrs));
        self.fn_attrs(&call.attrs);
    }

    fn asm_call(&mut self, call: &AsmCall) {
        self.call_head(&call.param_attrs, self.layout.program_address_space(), call.return_type);
        self.text("asm ");
        let flags = [call.side_effects, call.align_stack, call.intel_dialect, call.can_unwind];
        for (keyword, _) in ASM_FLAGS.into_iter().zip(flags).filter(|&(_, is_set)| is_set) {
            self.text(keyword);
            self.byte(b' ');
        }
        self.string(&names::to_bytes(&call.template));
        self.text(", ");
        self.string(&names::to_bytes(&call.constraints));
        self.arguments(&call.args, &call.param_attrs);
    }
}
