//! Where exceptions go when they leave a funclet.

use alloc::vec::Vec;

use pliron::{
    context::{Context, Ptr},
    operation::Operation,
    result::Result,
    utils::table::{HMap, IMap},
};

use super::{
    pads::{Pads, funclet_of_call, pad_operand},
    require,
};
use crate::ops::{CatchSwitchOp, CleanupRetOp};

/// For each pad, the pad that its exceptions go on to, or `None` for the caller.
type Exits = IMap<Ptr<Operation>, Option<Ptr<Operation>>>;

/// Checks that all ways out of a pad agree, and that pads do not hand exceptions round in a circle.
pub(super) fn check(ctx: &Context, mut terminators: Vec<Ptr<Operation>>, pads: &Pads) -> Result<()> {
    let parent = |pad| pad_operand(ctx, pad).map(|parent| parent.1);
    // A catchswitch sets where its handlers must unwind to.
    terminators.sort_by_key(|&op| !Operation::is_op::<CatchSwitchOp>(op, ctx));
    let mut exits = Exits::default();
    for op in terminators {
        let (mut source, unwind) = if let Some(switch) = Operation::get_op::<CatchSwitchOp>(op, ctx) {
            (Some(op), switch.unwind_dest(ctx))
        } else if let Some(cleanup) = Operation::get_op::<CleanupRetOp>(op, ctx) {
            (parent(op), cleanup.unwind_dest(ctx))
        } else {
            let unwind = op.deref(ctx).successors().nth(1).filter(|block| pads.contains_key(block));
            (unwind.and_then(|_| funclet_of_call(ctx, op)), unwind)
        };
        let dest = unwind.and_then(|block| pads.get(&block)).map(|pad| pad.1);
        let stays_in = dest.and_then(parent);
        while let Some(pad) = source.filter(|_| source != stays_in) {
            if let Some(earlier) = exits.insert(pad, dest) {
                require!(at op, ctx, earlier == dest, "all unwind edges out of one pad must have one destination");
                break;
            }
            // A catchswitch cannot say that it never unwinds, so `to caller` does not bind the pads around it.
            source = parent(pad).filter(|_| dest.is_some() || pad != op);
        }
    }
    let mut reached_from = HMap::default();
    for &start in exits.keys() {
        for pad in core::iter::successors(Some(start), |pad| exits.get(pad).copied().flatten()) {
            if let Some(earlier) = reached_from.insert(pad, start) {
                require!(at pad, ctx, earlier != start, "pads cannot handle each other's exceptions");
                break;
            }
        }
    }
    Ok(())
}
