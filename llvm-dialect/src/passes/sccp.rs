//! The guard round pliron's sparse conditional constant propagation.

use pliron::{
    attribute::Attribute,
    builtin::ops::ConstantOp,
    context::{Context, Ptr},
    irbuild::IRStatus,
    operation::Operation,
    opts::constants::sccp::sccp,
    result::Result,
};

use super::{walk, wide_branches};
use crate::{
    attributes::{Constant, FloatBitsAttr, float_bits, float_constant},
    ops::materialize_constant,
};

pub(super) fn run(ctx: &mut Context, function: Ptr<Operation>) -> Result<IRStatus> {
    let branches = wide_branches::split(ctx, function);
    let status = sccp(function, ctx);
    branches.into_iter().for_each(|branch| branch.join(ctx));
    let status = status?;
    if status == IRStatus::Changed {
        for op in walk::ops(ctx, function) {
            if let Some(exact) = unprintable_nan(ctx, op) {
                let exact = materialize_constant(ctx, exact);
                walk::replace_by_op(ctx, op, exact);
            }
        }
    }
    Ok(status)
}

/// The exact form of a NaN, such as `fneg` folds to, whose sign or payload pliron would not print.
fn unprintable_nan(ctx: &Context, op: Ptr<Operation>) -> Option<Constant> {
    let (format, bits) = float_bits(ctx, &*Operation::get_op::<ConstantOp>(op, ctx)?.get_value(ctx))?;
    let exact = float_constant(ctx, format, bits);
    (&*exact as &dyn Attribute).is::<FloatBitsAttr>().then_some(exact)
}
