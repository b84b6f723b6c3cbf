//! Lowers Tiny to the LLVM dialect, with pliron's dialect conversion.

use llvm_dialect::{
    ToLLVMDialect,
    attributes::{BytesAttr, ICmpPredicateAttr, LinkageAttr},
    builtin_to_llvm::convert_builtin_to_llvm,
    ops::*,
    types::{FuncType, PointerType},
};
use pliron::{
    builtin::{
        attr_interfaces::TypedAttrInterface,
        attributes::IntegerAttr,
        op_interfaces::{CallOpCallable, SingleBlockRegionInterface},
        ops::ModuleOp,
        types::{IntegerType, Signedness},
    },
    context::{Context, Ptr},
    derive::op_interface_impl,
    ident,
    irbuild::{
        dialect_conversion::{DialectConversionRewriter, OperandsInfo},
        inserter::{BlockInsertionPoint::AfterBlock, Inserter, OpInsertionPoint::AfterOperation},
        rewriter::Rewriter,
    },
    linked_list::ContainsLinkedList,
    op::Op,
    operation::Operation,
    result::Result,
    r#type::TypedHandle,
    utils::apint::{APInt, bw},
    value::Value,
};

use super::dialect::*;

/// Adds what `print` needs to `module`, and lowers every op in it.
pub fn lower(ctx: &mut Context, module: ModuleOp) -> Result<()> {
    let text = BytesAttr::new(b"%lld\n\0".to_vec());
    let format = GlobalOp::new(ctx, ident!("format"), text.get_type(ctx));
    format.set_initializer_value(ctx, Box::new(text));
    format.set_attr_llvm_global_linkage(ctx, LinkageAttr::PrivateLinkage);
    let printf = FuncOp::new(ctx, ident!("printf"), printf_type(ctx));
    module.append_operation(ctx, format.get_operation(), 0);
    module.append_operation(ctx, printf.get_operation(), 0);
    convert_builtin_to_llvm(ctx, module)?;
    Ok(())
}

fn int_type(ctx: &Context, width: u32) -> TypedHandle<IntegerType> {
    IntegerType::get(ctx, width, Signedness::Signless)
}

fn printf_type(ctx: &Context) -> TypedHandle<FuncType> {
    FuncType::get(ctx, int_type(ctx, 32).into(), vec![PointerType::get(ctx, 0).into()], true)
}

/// Builds the ops that replace `source`, and gives them its location.
struct Builder<'a> {
    ctx: &'a mut Context,
    rewriter: &'a mut DialectConversionRewriter,
    source: Ptr<Operation>,
}

impl Builder<'_> {
    /// Appends an op, and gives its results.
    fn emit<T: Op>(&mut self, build: impl FnOnce(&mut Context) -> T) -> Vec<Value> {
        let op = build(self.ctx).get_operation();
        let loc = self.source.deref(self.ctx).loc().clone();
        op.deref_mut(self.ctx).set_loc(loc);
        self.rewriter.append_operation(self.ctx, op);
        op.deref(self.ctx).results().collect()
    }

    fn int(&mut self, width: u32, value: i64) -> Value {
        let value = IntegerAttr::new(int_type(self.ctx, width), APInt::from_i64(value, bw(width as usize)));
        self.emit(|ctx| ConstantOp::new(ctx, Box::new(value)))[0]
    }

    fn load(&mut self, address: Value) -> Value {
        self.emit(|ctx| LoadOp::new(ctx, address, int_type(ctx, 64).into()))[0]
    }
}

/// Implements [`ToLLVMDialect`] for each op, by a function that gives the values of its results.
macro_rules! lower_with {
    ($($op:ident => $lower:ident),*) => {$(
        #[op_interface_impl]
        impl ToLLVMDialect for $op {
            fn rewrite(&self, ctx: &mut Context, rewriter: &mut DialectConversionRewriter, _: &OperandsInfo) -> Result<()> {
                let source = self.get_operation();
                let results = $lower(self, &mut Builder { ctx, rewriter, source });
                rewriter.replace_operation_with_values(ctx, source, results);
                Ok(())
            }
        }
    )*};
}

lower_with! {
    NumberOp => number, BinaryOp => binary, VariableOp => variable, GetOp => get,
    SetOp => set, PrintOp => print, WhileOp => while_loop, ExitOp => exit
}

fn number(op: &NumberOp, b: &mut Builder) -> Vec<Value> {
    vec![b.int(64, op.value(b.ctx))]
}

fn binary(op: &BinaryOp, b: &mut Builder) -> Vec<Value> {
    let (lhs, rhs) = (op.lhs(b.ctx), op.rhs(b.ctx));
    match op.operator(b.ctx) {
        Operator::Add => b.emit(|ctx| AddOp::new(ctx, lhs, rhs)),
        Operator::Sub => b.emit(|ctx| SubOp::new(ctx, lhs, rhs)),
        Operator::Mul => b.emit(|ctx| MulOp::new(ctx, lhs, rhs)),
        Operator::Rem => b.emit(|ctx| SRemOp::new(ctx, lhs, rhs)),
    }
}

fn variable(_: &VariableOp, b: &mut Builder) -> Vec<Value> {
    let (one, zero) = (b.int(32, 1), b.int(64, 0));
    let slot = b.emit(|ctx| AllocaOp::new(ctx, int_type(ctx, 64).into(), one, 0));
    b.emit(|ctx| StoreOp::new(ctx, zero, slot[0]));
    slot
}

fn get(op: &GetOp, b: &mut Builder) -> Vec<Value> {
    vec![b.load(op.variable(b.ctx))]
}

fn set(op: &SetOp, b: &mut Builder) -> Vec<Value> {
    b.emit(|ctx| StoreOp::new(ctx, op.value(ctx), op.variable(ctx)))
}

fn print(op: &PrintOp, b: &mut Builder) -> Vec<Value> {
    let format = b.emit(|ctx| AddressOfOp::new(ctx, ident!("format"), 0))[0];
    let (printf, args) = (CallOpCallable::Direct(ident!("printf")), vec![format, op.value(b.ctx)]);
    b.emit(|ctx| CallOp::new(ctx, printf, printf_type(ctx), args));
    vec![]
}

fn while_loop(op: &WhileOp, b: &mut Builder) -> Vec<Value> {
    let before = b.source.deref(b.ctx).get_parent_block().expect("a loop is in a block");
    let body = op.get_body(b.ctx, 0);
    let repeat = body.deref(b.ctx).get_tail().expect("a verified body ends in `tiny.repeat`");
    let done = b.rewriter.split_block(b.ctx, before, AfterOperation(b.source), Some(ident!("done")));
    b.rewriter.inline_region(b.ctx, op.body(b.ctx), AfterBlock(before));
    let test = b.rewriter.create_block(b.ctx, AfterBlock(before), Some(ident!("test")), vec![]);

    b.rewriter.set_insertion_point_to_block_end(test);
    let (value, zero) = (b.load(op.variable(b.ctx)), b.int(64, 0));
    let is_set = b.emit(|ctx| ICmpOp::new(ctx, ICmpPredicateAttr::NE, value, zero))[0];
    b.emit(|ctx| CondBrOp::new(ctx, is_set, body, vec![], done, vec![]));

    b.rewriter.erase_operation(b.ctx, repeat);
    for block in [before, body] {
        b.rewriter.set_insertion_point_to_block_end(block);
        b.emit(|ctx| BrOp::new(ctx, test, vec![]));
    }
    vec![]
}

fn exit(_: &ExitOp, b: &mut Builder) -> Vec<Value> {
    let success = b.int(32, 0);
    b.emit(|ctx| ReturnOp::new(ctx, Some(success)))
}
