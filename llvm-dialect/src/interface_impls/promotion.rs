//! What mem2reg needs to know of `alloca`, `load` and `store`.

use alloc::{vec, vec::Vec};
use pliron::{
    arg_err,
    builtin::op_interfaces::OneResultInterface,
    context::Context,
    derive::op_interface_impl,
    irbuild::{inserter::Inserter, rewriter::Rewriter},
    op::Op,
    opts::mem2reg::{AllocInfo, PromotableAllocationInterface, PromotableOpInterface, PromotableOpKind},
    result::Result,
    r#type::Typed,
    value::Value,
};

use crate::ops::{AllocaOp, LoadOp, PoisonOp, StoreOp};

/// An op was asked to promote a stack slot that it does not use.
#[derive(Debug, thiserror::Error)]
#[error("the op does not use the stack slot that is being promoted")]
pub struct UnrelatedAllocInfo;

// The array size does not matter: a slot is promoted only if nothing reaches past its first element.
#[op_interface_impl]
impl PromotableAllocationInterface for AllocaOp {
    fn alloc_info(&self, ctx: &Context) -> Vec<AllocInfo> {
        vec![AllocInfo { ptr: self.get_result(ctx), ty: self.element_type(ctx) }]
    }

    fn default_value(&self, ctx: &mut Context, inserter: &mut dyn Inserter, slot: &AllocInfo) -> Result<Value> {
        let poison = PoisonOp::new(ctx, slot.ty);
        inserter.insert_op(ctx, &poison);
        Ok(poison.get_result(ctx))
    }

    fn promote(&self, ctx: &mut Context, rewriter: &mut dyn Rewriter, slots: &[AllocInfo]) -> Result<()> {
        if !matches!(slots, [slot] if slot.ptr == self.get_result(ctx)) {
            return arg_err!(self.loc(ctx), UnrelatedAllocInfo);
        }
        rewriter.erase_operation(ctx, self.get_operation());
        Ok(())
    }
}

/// What the one slot at `address` holds when `op` runs.
fn content(ctx: &Context, op: &dyn Op, address: Value, slots: &[(AllocInfo, Value)]) -> Result<Value> {
    match slots {
        [(slot, value)] if slot.ptr == address => Ok(*value),
        _ => arg_err!(op.loc(ctx), UnrelatedAllocInfo),
    }
}

#[op_interface_impl]
impl PromotableOpInterface for LoadOp {
    fn promotion_kind(&self, ctx: &Context, slot: &AllocInfo) -> PromotableOpKind {
        if self.address(ctx) == slot.ptr && self.result_type(ctx) == slot.ty && !self.volatile(ctx) {
            PromotableOpKind::Load
        } else {
            PromotableOpKind::NonPromotableUse
        }
    }

    fn promote(&self, ctx: &mut Context, slots: &[(AllocInfo, Value)], rewriter: &mut dyn Rewriter) -> Result<()> {
        let value = content(ctx, self, self.address(ctx), slots)?;
        rewriter.replace_operation_with_values(ctx, self.get_operation(), vec![value]);
        Ok(())
    }
}

#[op_interface_impl]
impl PromotableOpInterface for StoreOp {
    fn promotion_kind(&self, ctx: &Context, slot: &AllocInfo) -> PromotableOpKind {
        if self.address(ctx) != slot.ptr || self.volatile(ctx) {
            return PromotableOpKind::NonPromotableUse;
        }
        match self.value(ctx) {
            value if value != slot.ptr && value.get_type(ctx) == slot.ty => PromotableOpKind::Store(value),
            _ => PromotableOpKind::NonPromotableUse,
        }
    }

    fn promote(&self, ctx: &mut Context, slots: &[(AllocInfo, Value)], rewriter: &mut dyn Rewriter) -> Result<()> {
        content(ctx, self, self.address(ctx), slots)?;
        rewriter.erase_operation(ctx, self.get_operation());
        Ok(())
    }
}
