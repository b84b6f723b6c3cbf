//! The three steps of pliron's simplify-cfg, with a guard before the second and the third.

use alloc::{vec, vec::Vec};
use pliron::{
    attribute::AttrObj,
    basic_block::BasicBlock,
    common_traits::Named,
    context::{Context, Ptr},
    irbuild::{IRStatus, inserter::Inserter, listener::DummyListener, rewriter::IRRewriter},
    linked_list::ContainsLinkedList,
    op::{Op, op_cast},
    operation::Operation,
    opts::{
        constants::{BranchOpFoldInterface, ConstFoldInterface},
        simplify_cfg::merge_inside_op,
    },
    value::Value,
};

use super::{unreachable, walk};
use crate::ops::{BlockTagOp, BrOp, InvokeResultOp, PhiOp, UnreachableOp};

pub(super) fn run(ctx: &mut Context, function: Ptr<Operation>) -> IRStatus {
    let mut status = fold_branches(ctx, function);
    status |= unreachable::remove(ctx, function);
    status |= merge_blocks(ctx, function);
    status
}

fn constant_of(ctx: &Context, value: Value) -> Option<AttrObj> {
    let op = value.defining_op()?;
    let unknown = vec![None; op.deref(ctx).get_num_operands()];
    let op = Operation::get_op_dyn(op, ctx);
    let results = op_cast::<dyn ConstFoldInterface>(&*op)?.check_fold(ctx, &unknown);
    results.into_iter().nth(value.find_index(ctx))?
}

fn fold_branches(ctx: &mut Context, function: Ptr<Operation>) -> IRStatus {
    let mut rewriter = IRRewriter::<DummyListener>::default();
    let mut status = IRStatus::Unchanged;
    for block in walk::blocks(ctx, function) {
        let Some(terminator) = block.deref(ctx).get_terminator(ctx) else {
            continue;
        };
        let op = Operation::get_op_dyn(terminator, ctx);
        if let Some(branch) = op_cast::<dyn BranchOpFoldInterface>(&*op) {
            let operands: Vec<_> = terminator.deref(ctx).operands().map(|value| constant_of(ctx, value)).collect();
            rewriter.set_insertion_point_before_operation(terminator);
            status |= branch.fold_in_place(ctx, &operands, &mut rewriter);
        }
    }
    status
}

/// Whether `block`, which has one predecessor, can become the end of it.
///
/// Only a plain branch can just be deleted: a `catchret`, for one, also ends a handler. A block
/// that starts a convergence region must stay one of its own.
fn can_merge(ctx: &Context, block: Ptr<BasicBlock>, ops: &[Ptr<Operation>]) -> bool {
    let is_plain = block.uses(ctx).iter().all(|edge| Operation::is_op::<BrOp>(edge.user_op(), ctx));
    let pins_block = |&op: &Ptr<Operation>| {
        Operation::is_op::<BlockTagOp>(op, ctx) || crate::intrinsics::calls(ctx, op, "llvm.experimental.convergence")
    };
    is_plain && !ops.iter().any(pins_block)
}

/// Passes the label of `block` to its predecessor, if that is the nameless block on an invoke's edge.
fn keep_label(ctx: &Context, block: Ptr<BasicBlock>) {
    let pred = block.preds(ctx)[0];
    let head = pred.deref(ctx).get_head();
    if pred.given_name(ctx).is_none() && head.is_some_and(|op| Operation::is_op::<InvokeResultOp>(op, ctx)) {
        let label = block.given_name(ctx);
        pred.deref_mut(ctx).set_label(label);
    }
}

fn merge_blocks(ctx: &mut Context, function: Ptr<Operation>) -> IRStatus {
    // An edge from this unlinked op is a second predecessor, so pliron keeps the block.
    let keeper = UnreachableOp::new(ctx).get_operation();
    for block in walk::blocks(ctx, function) {
        if block.num_preds(ctx) != 1 {
            continue;
        }
        let ops = walk::ops_in(ctx, &[block]);
        if !can_merge(ctx, block, &ops) {
            Operation::push_successor(keeper, ctx, block);
            continue;
        }
        keep_label(ctx, block);
        // The flags of a phi must not pass to the value that replaces it.
        for op in ops {
            if Operation::is_op::<PhiOp>(op, ctx) {
                walk::bypass(ctx, op);
            }
        }
    }
    let status = merge_inside_op(function, ctx, &mut IRRewriter::<DummyListener>::default());
    Operation::erase(keeper, ctx);
    status
}
