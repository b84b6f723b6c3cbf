//! Takes the forwarded operands off branches with many successors, and puts them back.
//!
//! pliron's SCCP goes over every edge of a branch once for each of its operands, which takes cubic
//! time on a large `switch`.

use alloc::{vec, vec::Vec};
use ods::OpDef;
use pliron::{
    basic_block::BasicBlock,
    context::{Context, Ptr},
    linked_list::ContainsLinkedList,
    op::Op,
    operation::Operation,
};

use super::walk;
use crate::ops::BrOp;

/// With fewer successors, pliron's way is the quicker one.
const MIN_SUCCESSORS: usize = 8;

/// A branch whose successors are new blocks, each with a `br` that forwards the operands.
pub(super) struct SplitBranch(Ptr<Operation>, &'static OpDef);

pub(super) fn split(ctx: &mut Context, function: Ptr<Operation>) -> Vec<SplitBranch> {
    walk::blocks(ctx, function).into_iter().filter_map(|block| SplitBranch::new(ctx, block)).collect()
}

impl SplitBranch {
    fn new(ctx: &mut Context, block: Ptr<BasicBlock>) -> Option<Self> {
        let branch = block.deref(ctx).get_tail().filter(|op| op.deref(ctx).get_num_successors() >= MIN_SUCCESSORS)?;
        let def = ods::def_of(ctx, branch)?;
        let edges = ods::forwarded_operands(ctx, def, branch);
        if edges.iter().all(|operands| operands.is_empty()) {
            return None;
        }
        for (index, operands) in edges.iter().cloned().enumerate() {
            let dest = branch.deref(ctx).get_successor(index);
            let operands = operands.map(|operand| branch.deref(ctx).get_operand(operand)).collect();
            let step = BasicBlock::new(ctx, None, vec![]);
            step.insert_after(ctx, block);
            BrOp::new(ctx, dest, operands).get_operation().insert_at_back(step, ctx);
            Operation::replace_successor(branch, ctx, index, step);
        }
        ods::set_forwarded_operands(ctx, def, branch, vec![Vec::new(); edges.len()]);
        Some(Self(branch, def))
    }

    pub(super) fn join(self, ctx: &mut Context) {
        let Self(branch, def) = self;
        let steps: Vec<_> = branch.deref(ctx).successors().collect();
        let mut lists = Vec::new();
        for (index, step) in steps.into_iter().enumerate() {
            let jump = step.deref(ctx).get_tail().expect("the block was made with a branch");
            lists.push(jump.deref(ctx).operands().collect());
            let dest = jump.deref(ctx).get_successor(0);
            Operation::replace_successor(branch, ctx, index, dest);
            BasicBlock::erase(step, ctx);
        }
        ods::set_forwarded_operands(ctx, def, branch, lists);
    }
}
