//! Turns the operands on edges back into phi entries.

use llvm_dialect::{op_interfaces::TerminatorValue, ops::IndirectBrOp};
use pliron::{basic_block::BasicBlock, context::Ptr, ident, operation::Operation, utils::table::HMap, value::Value};

use super::plan::{Line, Plan, Span};
use crate::write::Writer;

/// One edge into a block that has phis.
pub(super) struct Incoming {
    pub from: Span,
    branch: Ptr<Operation>,
    first_operand: usize,
}

/// A block of one `br`, for an edge that passes other values than an earlier edge between the same blocks.
/// A phi cannot tell such edges apart.
pub(super) struct Detour {
    pub label: Span,
    pub dest: Ptr<BasicBlock>,
    /// How many of the terminator's earlier successors are `dest` too.
    pub repeat: usize,
}

#[derive(Default)]
pub(super) struct Edges {
    pub incoming: HMap<Ptr<BasicBlock>, Vec<Incoming>>,
    /// By terminator.
    pub detours: HMap<Ptr<Operation>, Vec<Detour>>,
}

impl Incoming {
    pub(super) fn value(&self, writer: &Writer, phi: usize) -> Value {
        self.branch.deref(writer.ctx).get_operand(self.first_operand + phi)
    }
}

impl Edges {
    pub(super) fn new(writer: &mut Writer, plan: &mut Plan) -> Edges {
        let mut edges = Edges::default();
        for index in 0..plan.blocks.len() {
            let block = &plan.blocks[index];
            let Some(&Line::Instruction { op, .. }) = plan.lines[block.lines.clone()].last() else { continue };
            let from = plan.labels[&block.block].clone();
            let first = op.deref(writer.ctx).successors().next();
            if let Some(&branch) = first.and_then(|first| plan.folded.get(&first)) {
                edges.add(writer, plan, branch, &from);
            }
            edges.add(writer, plan, op, &from);
        }
        edges
    }

    fn add(&mut self, writer: &mut Writer, plan: &mut Plan, branch: Ptr<Operation>, from: &Span) {
        let ctx = writer.ctx;
        let operation = branch.deref(ctx);
        if operation.successors().all(|dest| dest.deref(ctx).get_num_arguments() == 0) {
            return;
        }
        let Some(def) = ods::def_of(ctx, branch) else { return };
        // For each destination: where its first edge's operands start, and how many edges it has had.
        let mut seen = HMap::default();
        for (dest, operands) in operation.successors().zip(ods::forwarded_operands(ctx, def, branch)) {
            if operands.is_empty() {
                continue;
            }
            let mut from = from.clone();
            if operation.get_num_successors() > 1 {
                let (first, count) = seen.entry(dest).or_insert((operands.start, 0));
                if operands
                    .clone()
                    .zip(*first..)
                    .any(|(own, first)| operation.get_operand(own) != operation.get_operand(first))
                {
                    if Operation::is_op::<IndirectBrOp>(branch, ctx) || def.data::<TerminatorValue>().is_some() {
                        writer.op = Some(branch);
                        writer.fail("this op's edges to one block must pass the same values");
                    }
                    from = plan.claim(writer, Some(&ident!("edge")));
                    self.detours.entry(branch).or_default().push(Detour { label: from.clone(), dest, repeat: *count });
                }
                *count += 1;
            }
            self.incoming.entry(dest).or_default().push(Incoming { from, branch, first_operand: operands.start });
        }
    }
}
