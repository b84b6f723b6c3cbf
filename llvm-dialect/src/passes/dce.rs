//! The guard round pliron's dead-code elimination.

use alloc::vec::Vec;
use pliron::{
    builtin::op_interfaces::OneResultInterface,
    context::{Context, Ptr},
    irbuild::IRStatus,
    op::Op,
    operation::Operation,
    opts::dce::dce,
    result::Result,
    utils::table::HSet,
    value::{Use, Value},
};

use super::walk;
use crate::ops::{PhiOp, is_constant_op};

pub(super) fn run(ctx: &mut Context, function: Ptr<Operation>) -> Result<IRStatus> {
    let weak_uses = release_weak_uses(ctx, function);
    let stand_ins = add_stand_ins(ctx, function);
    let status = dce(function, ctx);

    if weak_uses.is_empty() && stand_ins.is_empty() {
        return status;
    }
    let (mut live_ops, mut live_values) = (HSet::default(), HSet::default());
    for block in walk::blocks(ctx, function) {
        live_values.extend(block.deref(ctx).arguments());
        for op in walk::ops_in(ctx, &[block]) {
            live_ops.insert(op);
            live_values.extend(op.deref(ctx).results());
        }
    }
    for op in stand_ins.into_iter().filter(|op| live_ops.contains(op)) {
        walk::bypass(ctx, op);
    }
    for (poison, value) in weak_uses {
        if live_ops.contains(&poison) && live_values.contains(&value) {
            walk::replace(ctx, poison, value);
        }
    }
    status
}

/// Stops debug records from keeping values alive. Gives each poison op with the value it displaced.
fn release_weak_uses(ctx: &mut Context, function: Ptr<Operation>) -> Vec<(Ptr<Operation>, Value)> {
    let mut released = Vec::new();
    for op in walk::ops(ctx, function) {
        if !walk::has_weak_uses(ctx, op) {
            continue;
        }
        let uses: Vec<Use<Value>> = op.deref(ctx).operands_as_uses().collect();
        for used in uses {
            let value = used.get_def(ctx);
            // A constant costs nothing to keep.
            if !value.defining_op().is_some_and(|op| is_constant_op(ctx, op)) {
                released.push((walk::release(ctx, used), value));
            }
        }
    }
    released
}

/// Leaves each block argument with at most one use, an identity op that takes over the others.
///
/// pliron removes an argument twice, and panics, if its last user names it twice.
fn add_stand_ins(ctx: &mut Context, function: Ptr<Operation>) -> Vec<Ptr<Operation>> {
    let mut stand_ins = Vec::new();
    for block in walk::blocks(ctx, function) {
        let args: Vec<_> = block.deref(ctx).arguments().collect();
        for arg in args {
            let uses = arg.uses(ctx);
            if uses.len() < 2 {
                continue;
            }
            let stand_in = PhiOp::new(ctx, arg);
            stand_in.get_operation().insert_at_front(block, ctx);
            for used in uses {
                arg.replace_use_with(ctx, used, &stand_in.get_result(ctx));
            }
            stand_ins.push(stand_in.get_operation());
        }
    }
    stand_ins
}
