//! Conversions between constants and the ops that yield them.

use alloc::boxed::Box;

use pliron::{
    builtin,
    context::{Context, Ptr},
    op::Op,
    operation::Operation,
    r#type::{Typed, TypedHandle},
};

use super::{AddressOfOp, BlockAddressOp, ConstantOp, PoisonOp, UndefOp, ZeroOp};
use crate::attributes::{BlockAddressAttr, Constant, ConstantRef, PoisonAttr, SymbolAddrAttr, UndefAttr, ZeroAttr};

/// Makes the op that yields `constant`. It is in no block yet.
pub fn materialize_constant(ctx: &mut Context, constant: Constant) -> Ptr<Operation> {
    match ConstantRef::of(ctx, &*constant) {
        Some(ConstantRef::Zero(ty)) => ZeroOp::new(ctx, ty).get_operation(),
        Some(ConstantRef::Undef(ty)) => UndefOp::new(ctx, ty).get_operation(),
        Some(ConstantRef::Poison(ty)) => PoisonOp::new(ctx, ty).get_operation(),
        Some(ConstantRef::Symbol(address)) => {
            AddressOfOp::build(ctx, address.symbol().clone(), address.ty().into()).get_operation()
        }
        Some(ConstantRef::BlockAddress(address)) => {
            BlockAddressOp::build(ctx, address.function().clone(), address.tag(), address.ty().into()).get_operation()
        }
        _ => ConstantOp::new(ctx, constant).get_operation(),
    }
}

/// Whether `op` yields a constant. pliron's `builtin.constant` counts.
pub fn is_constant_op(ctx: &Context, op: Ptr<Operation>) -> bool {
    op.deref(ctx).get_num_operands() == 0
        && (Operation::is_op::<ConstantOp>(op, ctx)
            || Operation::is_op::<AddressOfOp>(op, ctx)
            || Operation::is_op::<ZeroOp>(op, ctx)
            || Operation::is_op::<PoisonOp>(op, ctx)
            || Operation::is_op::<UndefOp>(op, ctx)
            || Operation::is_op::<BlockAddressOp>(op, ctx)
            || Operation::is_op::<builtin::ops::ConstantOp>(op, ctx))
}

/// The constant that `op` yields, if it is an op of this module or a `builtin.constant`.
pub fn constant_value(ctx: &Context, op: Ptr<Operation>) -> Option<Constant> {
    let ty = op.deref(ctx).results().next()?.get_type(ctx);
    let pointer = || TypedHandle::from_handle(ty, ctx).ok();
    Some(if let Some(constant) = Operation::get_op::<ConstantOp>(op, ctx) {
        constant.value(ctx)
    } else if let Some(address) = Operation::get_op::<AddressOfOp>(op, ctx) {
        Box::new(SymbolAddrAttr::new(address.get_global_name(ctx), pointer()?))
    } else if Operation::is_op::<ZeroOp>(op, ctx) {
        Box::new(ZeroAttr(ty))
    } else if Operation::is_op::<PoisonOp>(op, ctx) {
        Box::new(PoisonAttr(ty))
    } else if Operation::is_op::<UndefOp>(op, ctx) {
        Box::new(UndefAttr(ty))
    } else if let Some(address) = Operation::get_op::<BlockAddressOp>(op, ctx) {
        Box::new(BlockAddressAttr::new(address.get_function_name(ctx), address.get_tag_id(ctx), pointer()?))
    } else {
        pliron::dyn_clone::clone_box(&*Operation::get_op::<builtin::ops::ConstantOp>(op, ctx)?.get_value(ctx))
    })
}
