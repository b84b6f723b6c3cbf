//! Folds that do something other than put a constant in an op's place.

use alloc::{boxed::Box, vec, vec::Vec};
use pliron::{
    attribute::{AttrObj, Attribute, attr_impls},
    builtin::{attr_interfaces::FloatAttr, attributes::IntegerAttr, op_interfaces::OneResultInterface},
    context::Context,
    derive::op_interface_impl,
    irbuild::{IRStatus, rewriter::Rewriter},
    op::Op,
    opts::constants::ConstFoldInterface,
};

use crate::{
    attributes::{AggregateAttr, FloatBitsAttr, PoisonAttr, SplatAttr, UndefAttr, ZeroAttr, has_zero},
    folds::as_int,
    ops::{FreezeOp, PoisonOp, SelectOp, UndefOp, ZeroOp},
};

#[op_interface_impl]
impl ConstFoldInterface for PoisonOp {
    fn check_fold(&self, ctx: &Context, _: &[Option<AttrObj>]) -> Vec<Option<AttrObj>> {
        vec![Some(Box::new(PoisonAttr(self.result_type(ctx))))]
    }

    fn fold_in_place(&self, _: &mut Context, _: &[Option<AttrObj>], _: &mut dyn Rewriter) -> IRStatus {
        IRStatus::Unchanged
    }
}

#[op_interface_impl]
impl ConstFoldInterface for UndefOp {
    fn check_fold(&self, ctx: &Context, _: &[Option<AttrObj>]) -> Vec<Option<AttrObj>> {
        vec![Some(Box::new(UndefAttr(self.result_type(ctx))))]
    }

    fn fold_in_place(&self, _: &mut Context, _: &[Option<AttrObj>], _: &mut dyn Rewriter) -> IRStatus {
        IRStatus::Unchanged
    }
}

/// The index of the operand that a `select` picks.
fn picked(operands: &[Option<AttrObj>]) -> Option<usize> {
    let condition = as_int(operands[0].as_deref())?;
    Some(if condition.is_zero() { 2 } else { 1 })
}

#[op_interface_impl]
impl ConstFoldInterface for SelectOp {
    fn check_fold(&self, _: &Context, operands: &[Option<AttrObj>]) -> Vec<Option<AttrObj>> {
        let index = picked(operands).or((operands[1] == operands[2]).then_some(1));
        vec![index.and_then(|index| operands[index].clone())]
    }

    fn fold_in_place(&self, ctx: &mut Context, operands: &[Option<AttrObj>], rewriter: &mut dyn Rewriter) -> IRStatus {
        let Some(index) = picked(operands) else {
            return self.fold_with_materialization(ctx, operands, rewriter);
        };
        let result = self.get_result(ctx);
        if !result.is_used(ctx) {
            return IRStatus::Unchanged;
        }
        let value = self.get_operation().deref(ctx).get_operand(index);
        rewriter.replace_value_uses_with(ctx, result, value);
        IRStatus::Changed
    }
}

/// Whether every bit of `constant` is known to be fixed. A constant expression may be poison.
fn is_defined(constant: &dyn Attribute) -> bool {
    if let Some(aggregate) = constant.downcast_ref::<AggregateAttr>() {
        return aggregate.elements().iter().all(|element| is_defined(&**element));
    }
    if let Some(splat) = constant.downcast_ref::<SplatAttr>() {
        return is_defined(splat.element());
    }
    constant.is::<IntegerAttr>()
        || constant.is::<ZeroAttr>()
        || constant.is::<FloatBitsAttr>()
        || attr_impls::<dyn FloatAttr>(constant)
}

pub(super) fn is_undefined(operand: &Option<AttrObj>) -> bool {
    operand.as_ref().is_some_and(|attr| attr.is::<PoisonAttr>() || attr.is::<UndefAttr>())
}

#[op_interface_impl]
impl ConstFoldInterface for FreezeOp {
    fn check_fold(&self, _: &Context, operands: &[Option<AttrObj>]) -> Vec<Option<AttrObj>> {
        vec![operands[0].clone().filter(|constant| is_defined(&**constant))]
    }

    fn fold_in_place(&self, ctx: &mut Context, operands: &[Option<AttrObj>], rewriter: &mut dyn Rewriter) -> IRStatus {
        let result = self.get_result(ctx);
        if !is_undefined(&operands[0]) || !result.is_used(ctx) || has_zero(ctx, self.result_type(ctx)).is_err() {
            return self.fold_with_materialization(ctx, operands, rewriter);
        }
        // Any value will do, if every use sees the same one.
        let zero = ZeroOp::new(ctx, self.result_type(ctx));
        rewriter.append_op(ctx, &zero);
        rewriter.replace_value_uses_with(ctx, result, zero.get_result(ctx));
        IRStatus::Changed
    }
}
