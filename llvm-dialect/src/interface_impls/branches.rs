//! Branch folding, and the removal of unused block arguments.

use alloc::{vec, vec::Vec};
use pliron::{
    attribute::AttrObj,
    basic_block::BasicBlock,
    builtin::op_interfaces::BranchOpInterface,
    context::{Context, Ptr},
    derive::op_interface_impl,
    irbuild::{IRStatus, rewriter::Rewriter},
    op::Op,
    opts::{constants::BranchOpFoldInterface, dce::BlockArgRemoval},
    utils::apint::APInt,
};

use super::values::is_undefined;
use crate::{
    folds::as_int,
    metadata,
    ops::{BrOp, CondBrOp, FuncOp, SwitchOp, UnreachableOp},
};

#[op_interface_impl]
impl BlockArgRemoval for FuncOp {
    fn can_remove_block_args(&self, ctx: &Context, block: Ptr<BasicBlock>) -> bool {
        self.get_entry_block(ctx) != Some(block)
    }
}

/// Where a branch can go, given what is known of its condition.
enum Outcome {
    Anywhere,
    Successor(usize),
    /// To branch on `undef` or `poison` is undefined behaviour.
    Nowhere,
}

impl Outcome {
    fn of(condition: &Option<AttrObj>, successor_for: impl FnOnce(APInt) -> usize) -> Self {
        match as_int(condition.as_deref()) {
            Some(value) => Self::Successor(successor_for(value)),
            None if is_undefined(condition) => Self::Nowhere,
            None => Self::Anywhere,
        }
    }

    fn blocks(self, ctx: &Context, branch: &dyn Op) -> Vec<Ptr<BasicBlock>> {
        let branch = branch.get_operation().deref(ctx);
        match self {
            Self::Anywhere => branch.successors().collect(),
            Self::Successor(index) => vec![branch.get_successor(index)],
            Self::Nowhere => Vec::new(),
        }
    }

    fn rewrite(self, ctx: &mut Context, branch: &dyn BranchOpInterface, rewriter: &mut dyn Rewriter) -> IRStatus {
        let old = branch.get_operation();
        let (new, kept): (_, &[&str]) = match self {
            Self::Anywhere => return IRStatus::Unchanged,
            Self::Nowhere => (UnreachableOp::new(ctx).get_operation(), &["dbg"]),
            Self::Successor(index) => {
                let dest = old.deref(ctx).get_successor(index);
                let operands = branch.successor_operands(ctx, index);
                // Branch weights would no longer match the successors.
                (BrOp::new(ctx, dest, operands).get_operation(), &["dbg", "llvm.loop"])
            }
        };
        for kind in kept {
            if let Some(node) = metadata::get_attachments(ctx, old).and_then(|all| all.get(kind)) {
                metadata::attach_metadata(ctx, new, *kind, node);
            }
        }
        rewriter.insert_operation(ctx, new);
        rewriter.replace_operation(ctx, old, new);
        IRStatus::Changed
    }
}

fn cond_br_outcome(operands: &[Option<AttrObj>]) -> Outcome {
    Outcome::of(&operands[0], |value| usize::from(value.is_zero()))
}

impl BranchOpFoldInterface for CondBrOp {
    fn check_fold(&self, ctx: &Context, operands: &[Option<AttrObj>]) -> Vec<Ptr<BasicBlock>> {
        cond_br_outcome(operands).blocks(ctx, self)
    }

    fn fold_in_place(&self, ctx: &mut Context, operands: &[Option<AttrObj>], rewriter: &mut dyn Rewriter) -> IRStatus {
        cond_br_outcome(operands).rewrite(ctx, self, rewriter)
    }
}

fn switch_outcome(ctx: &Context, switch: &SwitchOp, operands: &[Option<AttrObj>]) -> Outcome {
    Outcome::of(&operands[0], |value| {
        let case = switch.case_values(ctx).iter().position(|case| case.value() == value);
        // The default is the first successor.
        case.map_or(0, |case| case + 1)
    })
}

impl BranchOpFoldInterface for SwitchOp {
    fn check_fold(&self, ctx: &Context, operands: &[Option<AttrObj>]) -> Vec<Ptr<BasicBlock>> {
        switch_outcome(ctx, self, operands).blocks(ctx, self)
    }

    fn fold_in_place(&self, ctx: &mut Context, operands: &[Option<AttrObj>], rewriter: &mut dyn Rewriter) -> IRStatus {
        switch_outcome(ctx, self, operands).rewrite(ctx, self, rewriter)
    }
}

// pliron's passes assume this of any branch, but log each one that does not say so.
impl BranchOpFoldInterface for BrOp {
    fn check_fold(&self, ctx: &Context, _: &[Option<AttrObj>]) -> Vec<Ptr<BasicBlock>> {
        Outcome::Anywhere.blocks(ctx, self)
    }

    fn fold_in_place(&self, _: &mut Context, _: &[Option<AttrObj>], _: &mut dyn Rewriter) -> IRStatus {
        IRStatus::Unchanged
    }
}
