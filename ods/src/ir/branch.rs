//! The operands that successors forward, and pliron's `BranchOpInterface` on top of them.
#![allow(missing_docs, reason = "it has items that only generated code uses")]

use alloc::vec::Vec;
use core::ops::Range;

use pliron::builtin::attributes::OperandSegmentSizesAttr;
use pliron::context::{Context, Ptr};
use pliron::operation::Operation;
use pliron::result::Result;
use pliron::value::Value;
use smallvec::SmallVec;

use super::access::At;
use super::layout::{List, place, segment_sizes};
use super::view::View;
use crate::verify::located;
use crate::{Arity, Kind, OpDef, Slot};

/// The indices of the operands that each successor forwards, in time linear in their number.
/// It is empty if the op's shape is wrong.
pub fn forwarded_operands(ctx: &Context, def: &'static OpDef, op: Ptr<Operation>) -> SmallVec<[Range<usize>; 2]> {
    let op = op.deref(ctx);
    let Ok(view) = &View::new(ctx, def, &op) else { return SmallVec::new() };
    let successors = def.indexed().filter(|(_, field)| matches!(field.kind, Kind::Successor(..)));
    successors.flat_map(|(field, _)| (0..view.count(field)).map(move |item| view.forwarded(field, item))).collect()
}

/// Sets the forwarded operands of every successor at once, one list for each, in linear time.
pub fn set_forwarded_operands(ctx: &Context, def: &'static OpDef, op: Ptr<Operation>, lists: Vec<Vec<Value>>) {
    let mut lists = lists.into_iter();
    for (index, field) in def.indexed() {
        let Kind::Successor(forwarded, _) = field.kind else { continue };
        let count = place(def, &op.deref(ctx), index).items.len();
        let mut rows: Vec<Vec<Value>> = lists.by_ref().take(count).collect();
        if let Some(operands) = forwarded {
            let slot = if field.arity == Arity::Variadic {
                Slot::Rows(rows)
            } else {
                Slot::Values(rows.pop().unwrap_or_default())
            };
            At(op, def, operands).set(ctx, slot);
        }
    }
}

/// The operands that one successor forwards, and their segment if it can forward any.
fn locate(ctx: &Context, def: &OpDef, op: Ptr<Operation>, successor: usize) -> (Range<usize>, Option<usize>) {
    let op = &op.deref(ctx);
    for (index, field) in def.indexed() {
        let Kind::Successor(forwarded, _) = field.kind else { continue };
        let blocks = place(def, op, index).items;
        if !blocks.contains(&successor) {
            continue;
        }
        let Some(operands) = forwarded.map(|field| place(def, op, field)) else { return (0..0, None) };
        let segment = operands.segments.start + successor - blocks.start;
        if field.arity != Arity::Variadic {
            return (operands.items, Some(segment));
        }
        let sizes = segment_sizes(op, List::Operands).unwrap_or_default();
        let start = sizes[..segment].iter().sum::<u32>() as usize;
        return (start..start + sizes[segment] as usize, Some(segment));
    }
    panic!("`{}` has no successor {successor}", def.name)
}

fn grow_segment(ctx: &Context, op: Ptr<Operation>, segment: Option<usize>, by: i32) {
    let attributes = &mut op.deref_mut(ctx).attributes;
    if let (Some(sizes), Some(segment)) = (attributes.get_mut::<OperandSegmentSizesAttr>(List::Operands.key()), segment)
    {
        sizes.0[segment] = sizes.0[segment].saturating_add_signed(by);
    }
}

pub fn verify_layout(ctx: &Context, def: &'static OpDef, op: Ptr<Operation>) -> Result<()> {
    let op = op.deref(ctx);
    View::new(ctx, def, &op).map(drop).map_err(|problem| located(def, &op, problem))
}

pub fn successor_range(ctx: &Context, def: &OpDef, op: Ptr<Operation>, successor: usize) -> Range<usize> {
    locate(ctx, def, op, successor).0
}

pub fn add_forwarded(ctx: &Context, def: &OpDef, op: Ptr<Operation>, successor: usize, value: Value) -> usize {
    let (range, segment) = locate(ctx, def, op, successor);
    assert!(segment.is_some(), "successor {successor} of `{}` declares no operands", def.name);
    Operation::insert_operand(op, ctx, range.end, value);
    grow_segment(ctx, op, segment, 1);
    range.len()
}

pub fn remove_forwarded(ctx: &Context, def: &OpDef, op: Ptr<Operation>, successor: usize, index: usize) -> Value {
    let (range, segment) = locate(ctx, def, op, successor);
    assert!(index < range.len(), "successor {successor} of `{}` has no operand {index}", def.name);
    grow_segment(ctx, op, segment, -1);
    Operation::remove_operand(op, ctx, range.start + index)
}

/// The number of operand segments, unless a list of lists makes it vary.
pub fn segment_count(def: &OpDef) -> Option<usize> {
    let operands = def.fields.iter().filter(|field| List::of(field) == Some(List::Operands));
    operands.map(|field| (field.arity != Arity::Nested).then_some(1)).sum()
}
