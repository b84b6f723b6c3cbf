//! A call's result type, callee and arguments.

use std::borrow::Cow;

use llvm_dialect::{
    directives::{AsmCall, Callee, FunctionCall, IntrinsicCall},
    llvm_attrs::{LlvmAttributesAttr, ParamAttrsAttr},
    names,
    ops::FuncOp,
    types::FuncType,
};
use pliron::{
    identifier::Identifier,
    operation::Operation,
    result::Result,
    r#type::{TypeHandle, Typed, TypedHandle},
    value::Value,
};

use crate::read::{Name, Reader};

/// What comes before the callee.
struct Head {
    result_attrs: LlvmAttributesAttr,
    address_space: u32,
    /// The result's type, or the whole function's.
    ty: TypeHandle,
}

struct Arguments {
    callee_type: TypedHandle<FuncType>,
    args: Vec<Value>,
    param_attrs: ParamAttrsAttr,
}

impl<'a> Reader<'a> {
    /// What the call ahead calls. It reads nothing.
    pub(super) fn callee_ahead(&mut self) -> Result<Callee> {
        let at = self.pos;
        // Keywords, flags and attributes come before the type. Only their arguments hold other types.
        let mut depth = 0usize;
        while depth > 0 || !self.at_type() {
            match self.peek() {
                0 | b'@' => break,
                b'"' => drop(self.string()?),
                byte => {
                    depth = (depth + usize::from(byte == b'(')).saturating_sub(usize::from(byte == b')'));
                    self.advance(self.peek_word().len().max(1));
                }
            }
        }
        self.ty()?;
        let callee = match self.peek() {
            b'@' => match self.name(b'@')? {
                Name::Text(name) if name.starts_with(b"llvm.") => Callee::Intrinsic,
                _ => Callee::Function,
            },
            _ if self.peek_word() == b"asm" => Callee::Asm,
            _ => Callee::Function,
        };
        self.pos = at;
        Ok(callee)
    }

    fn call_head(&mut self) -> Result<Head> {
        let result_attrs = self.attrs()?;
        let address_space = self.address_space()?.unwrap_or(self.layout.program_address_space());
        Ok(Head { result_attrs, address_space, ty: self.ty()? })
    }

    fn arguments(&mut self, head: Head) -> Result<Arguments> {
        let (mut args, mut attrs) = (Vec::new(), Vec::new());
        let forwards = self.body.is_musttail && self.body.is_var_arg;
        self.expect(b'(')?;
        while self.peek() != b')' || forwards {
            if !args.is_empty() {
                self.expect(b',')?;
            }
            if forwards && self.src[self.pos..].starts_with(b"...") {
                self.advance(3);
                break;
            }
            let ty = self.ty()?;
            let own = self.attrs()?;
            if !own.is_empty() {
                attrs.resize_with(args.len(), Default::default);
                attrs.push(own);
            }
            args.push(self.operand(ty)?);
        }
        self.expect(b')')?;
        let callee_type = match head.ty.deref(self.ctx).is::<FuncType>() {
            true => TypedHandle::from_handle(head.ty, self.ctx)?,
            false => {
                FuncType::get(self.ctx, head.ty, args.iter().map(|&arg| ods::type_of(self.ctx, arg)).collect(), false)
            }
        };
        Ok(Arguments { callee_type, args, param_attrs: ParamAttrsAttr::new(head.result_attrs, attrs) })
    }

    fn function_named(&self, name: &Identifier) -> Option<FuncOp> {
        Operation::get_op(self.global(name)?, self.ctx)
    }

    pub(super) fn function_call(&mut self) -> Result<FunctionCall> {
        let head = self.call_head()?;
        let (at, space) = (self.pos, head.address_space);
        let pointer = self.pointer_type(space);
        let (mut callee, mut callee_pointer) = match self.peek() {
            b'@' => (Some(self.symbol()?), None),
            _ => (None, Some(self.operand(pointer.into())?)),
        };
        let Arguments { callee_type, args, param_attrs } = self.arguments(head)?;
        let fits =
            |function: FuncOp| function.get_type(self.ctx) == callee_type && function.address_space(self.ctx) == space;
        if callee.as_ref().is_some_and(|name| !self.function_named(name).is_some_and(fits)) {
            // Any other symbol, or a function of another type, is called through its address.
            let end = std::mem::replace(&mut self.pos, at);
            (callee, callee_pointer) = (None, Some(self.operand(pointer.into())?));
            self.pos = end;
        }
        Ok(FunctionCall { callee, callee_pointer, callee_type, args, param_attrs })
    }

    pub(super) fn intrinsic_call(&mut self) -> Result<IntrinsicCall> {
        let head = self.call_head()?;
        let at = self.pos;
        let Name::Text(name) = self.name(b'@')? else {
            return Err(self.error(at, "an intrinsic's name starts with `llvm.`"));
        };
        let declared = self.function_named(&names::encode(&name));
        if declared.is_some_and(|declared| declared.address_space(self.ctx) != head.address_space) {
            return Err(self.error(at, "the intrinsic is in another address space"));
        }
        let Arguments { callee_type, args, param_attrs } = self.arguments(head)?;
        if declared.is_some_and(|declared| declared.get_type(self.ctx) != callee_type) {
            return Err(self.error(at, "the intrinsic is declared with another type"));
        }
        Ok(IntrinsicCall { intrinsic: self.utf8(at, name)?, callee_type, args, param_attrs })
    }

    pub(super) fn asm_call(&mut self) -> Result<AsmCall> {
        let head = self.call_head()?;
        self.expect_word("asm")?;
        let [side_effects, align_stack, intel_dialect, can_unwind] =
            super::super::ASM_FLAGS.map(|flag| self.eat_word(flag));
        let (at, template) = (self.pos, self.string()?);
        self.expect(b',')?;
        let constraints = self.string()?;
        let (template, constraints) = (names::to_text(&template), names::to_text(&constraints));
        let Arguments { callee_type, args, param_attrs } = self.arguments(head)?;
        let (return_type, fits) = {
            let ty = callee_type.deref(self.ctx);
            (
                ty.result_type(),
                !ty.is_var_arg() && args.iter().map(|arg| arg.get_type(self.ctx)).eq(ty.params().iter().copied()),
            )
        };
        if !fits {
            return Err(self.error(at, "the type of inline assembly must list just its arguments"));
        }
        Ok(AsmCall {
            return_type,
            side_effects,
            align_stack,
            intel_dialect,
            can_unwind,
            template,
            constraints,
            args,
            param_attrs,
        })
    }

    fn utf8(&mut self, at: usize, text: Cow<'_, [u8]>) -> Result<String> {
        String::from_utf8(text.into_owned()).map_err(|_| self.error(at, "this text must be UTF-8"))
    }
}
