//! Implicit terminators.

use alloc::vec::Vec;

use pliron::context::{Context, Ptr};
use pliron::operation::Operation;

use super::view::View;
use crate::constraint::Expected;
use crate::{Arity, Draft, Kind, OpDef};

/// Ends each region of `op` that lacks its implicit terminator and needs to yield nothing.
pub fn add_implicit_terminators(ctx: &mut Context, def: &'static OpDef, op: Ptr<Operation>) {
    let mut open = Vec::new();
    if let Ok(view) = View::new(ctx, def, &op.deref(ctx)) {
        for (index, field) in def.indexed() {
            let Kind::Region(region) = field.kind else { continue };
            let terminator = region.terminator.filter(|_| region.is_terminator_implicit).and_then(|kind| kind.def());
            let yields_nothing = def.fields.iter().all(|field| match field.kind {
                Kind::Yield(of, constraint) if of == index => match constraint.expected(&view) {
                    Expected::List(types, _) => types.is_empty(),
                    _ => field.arity != Arity::One,
                },
                _ => true,
            });
            let last = view.end_blocks(index).map(|(_, last)| last);
            open.extend(
                terminator
                    .zip(last)
                    .filter(|(_, last)| yields_nothing && last.deref(ctx).get_terminator(ctx).is_none()),
            );
        }
    }
    for (terminator, block) in open {
        let end = Draft::new(terminator).build(ctx);
        end.deref_mut(ctx).set_loc(block.deref(ctx).loc().clone());
        end.insert_at_back(block, ctx);
    }
}
