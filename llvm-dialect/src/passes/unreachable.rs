//! Removes unreachable blocks, but keeps every block address and debug record valid.

use alloc::{vec, vec::Vec};
use pliron::{
    basic_block::BasicBlock,
    common_traits::Named,
    context::{Context, Ptr},
    irbuild::{IRStatus, listener::DummyListener, rewriter::IRRewriter},
    linked_list::ContainsLinkedList,
    op::Op,
    operation::Operation,
    opts::simplify_cfg::remove_blocks_inside_op,
    utils::table::HSet,
};

use super::walk;
use crate::ops::{BlockTagOp, UnreachableOp};

fn unreachable_blocks(ctx: &Context, function: Ptr<Operation>) -> Vec<Ptr<BasicBlock>> {
    let mut blocks = walk::blocks(ctx, function);
    let is_entry = |block: &Ptr<BasicBlock>| {
        let region = block.deref(ctx).get_parent_region();
        region.is_some_and(|region| region.deref(ctx).get_head() == Some(*block))
    };
    let mut pending: Vec<_> = blocks.iter().copied().filter(is_entry).collect();
    let mut reached = HSet::default();
    while let Some(block) = pending.pop() {
        if reached.insert(block) {
            pending.extend(block.deref(ctx).succs(ctx));
        }
    }
    blocks.retain(|block| !reached.contains(block));
    blocks
}

/// Cuts the weak uses of what `block` defines, since they may be in blocks that stay.
fn release_values(ctx: &mut Context, block: Ptr<BasicBlock>) {
    let mut values: Vec<_> = block.deref(ctx).arguments().collect();
    for op in walk::ops_in(ctx, &[block]) {
        values.extend(op.deref(ctx).results());
    }
    for value in values {
        for used in value.uses(ctx) {
            if walk::has_weak_uses(ctx, used.user_op()) {
                walk::release(ctx, used);
            }
        }
    }
}

/// If the address of `block` is taken, an unlinked block that has that address and does nothing.
fn take_address(ctx: &mut Context, block: Ptr<BasicBlock>) -> Option<Ptr<BasicBlock>> {
    let (tags, others): (Vec<_>, Vec<_>) =
        walk::ops_in(ctx, &[block]).into_iter().partition(|op| Operation::is_op::<BlockTagOp>(*op, ctx));
    if tags.is_empty() {
        return None;
    }
    let does_nothing = matches!(others[..], [only] if Operation::is_op::<UnreachableOp>(only, ctx));
    if does_nothing && !block.has_pred(ctx) && block.deref(ctx).get_num_arguments() == 0 {
        block.unlink(ctx);
        return Some(block);
    }
    let label = block.deref(ctx).given_name(ctx);
    let stub = BasicBlock::new(ctx, label, vec![]);
    for tag in tags {
        tag.unlink(ctx);
        tag.insert_at_back(stub, ctx);
    }
    UnreachableOp::new(ctx).get_operation().insert_at_back(stub, ctx);
    Some(stub)
}

/// Afterwards, an unreachable block holds only its tags and `llvm.unreachable`.
pub(super) fn remove(ctx: &mut Context, function: Ptr<Operation>) -> IRStatus {
    let dead = unreachable_blocks(ctx, function);
    if dead.is_empty() {
        return IRStatus::Unchanged;
    }
    let mut stubs = Vec::new();
    for block in dead {
        release_values(ctx, block);
        stubs.extend(take_address(ctx, block));
    }
    let status = remove_blocks_inside_op(function, ctx, &mut IRRewriter::<DummyListener>::default());
    let body = function.deref(ctx).get_region(0);
    for stub in stubs {
        stub.insert_at_back(body, ctx);
    }
    status
}
