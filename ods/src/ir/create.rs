//! Makes an operation of the contents of its fields.

use alloc::vec::Vec;
use core::mem::take;

use pliron::basic_block::BasicBlock;
use pliron::context::{Context, Ptr};
use pliron::operation::Operation;
use pliron::region::Region;
use pliron::r#type::TypeHandle;

use super::known::{Known, Results};
use super::layout::{List, set_segment_sizes};
use crate::constraint::{Fields, Types};
use crate::{Arity, Kind, OpDef, Slot};

/// What generated constructors call.
pub fn build(ctx: &mut Context, def: &'static OpDef, slots: &mut [Slot]) -> Ptr<Operation> {
    let results = Known::new(ctx, def, slots).results();
    create(ctx, def, slots, results, None)
}

pub(super) fn create(
    ctx: &mut Context,
    def: &'static OpDef,
    slots: &mut [Slot],
    results: Results,
    shell: Option<Ptr<Operation>>,
) -> Ptr<Operation> {
    let (mut successors, mut regions) = (Vec::new(), 0);
    if List::Successors.shape(def).fields + List::Regions.shape(def).fields > 0 {
        (successors, regions) = successors_and_regions(def, slots);
    }
    let mut operands = Vec::with_capacity(slots.iter().map(|slot| slot.values().len()).sum());
    for slot in slots.iter() {
        match slot {
            Slot::Value(value) => operands.push(*value),
            Slot::Values(values) => operands.extend_from_slice(values),
            Slot::Rows(rows) => operands.extend(rows.iter().flatten()),
            _ => {}
        }
    }
    let op = match shell {
        None => Operation::new(ctx, def.concrete, results.types, operands, successors, regions),
        Some(op) => {
            results.types.into_iter().for_each(|ty| _ = Operation::push_result(op, ctx, ty));
            operands.into_iter().for_each(|value| _ = Operation::push_operand(op, ctx, value));
            successors.into_iter().for_each(|block| _ = Operation::push_successor(op, ctx, block));
            op
        }
    };
    if def.lists.iter().any(|list| list.is_segmented) {
        store_segments(ctx, def, op, slots, &results.sizes);
    }
    if regions > 0 && shell.is_none() {
        add_entry_blocks(ctx, def, op, slots);
    }
    for (field, slot) in def.fields.iter().zip(slots) {
        if let Slot::Attr(_) = slot
            && let Kind::Attribute(declared) = field.kind
            && let Slot::Attr(attr) = take(slot)
            && !declared.is_default(ctx, &*attr)
        {
            op.deref_mut(ctx).attributes.0.insert(declared.key.clone(), attr);
        }
    }
    if regions > 0 {
        super::terminators::add_implicit_terminators(ctx, def, op);
    }
    op
}

/// Also gives each of a list of successors its list of operands.
fn successors_and_regions(def: &OpDef, slots: &mut [Slot]) -> (Vec<Ptr<BasicBlock>>, usize) {
    let (mut successors, mut regions) = (Vec::with_capacity(List::Successors.shape(def).fields.into()), 0);
    for (index, field) in def.fields.iter().enumerate() {
        match field.kind {
            Kind::Region(_) => regions += region_count(field.arity, &slots[index]),
            Kind::Successor(forwarded, _) => {
                let count = slots[index].blocks().len();
                successors.extend_from_slice(slots[index].blocks());
                if let (Some(rows), Arity::Variadic) = (forwarded, field.arity) {
                    let rows = &mut slots[usize::from(rows)];
                    (rows.rows().len()..count).for_each(|_| rows.push_row(Vec::new()));
                }
            }
            _ => {}
        }
    }
    (successors, regions)
}

fn region_count(arity: Arity, slot: &Slot) -> usize {
    if let Slot::Regions(count) = slot { *count } else { usize::from(arity == Arity::One) }
}

fn store_segments(ctx: &Context, def: &OpDef, op: Ptr<Operation>, slots: &[Slot], results: &[u32]) {
    for list in List::ALL.into_iter().filter(|list| list.is_segmented(def)) {
        let mut sizes = Vec::with_capacity(list.shape(def).fields.into());
        for (field, slot) in def.fields.iter().zip(slots).filter(|(field, _)| List::of(field) == Some(list)) {
            match (list, field.arity) {
                (List::Results, _) => sizes.push(results[sizes.len()]),
                (List::Regions, arity) => sizes.push(region_count(arity, slot) as u32),
                (_, Arity::Nested) => sizes.extend(slot.rows().iter().map(|row| row.len() as u32)),
                _ => sizes.push((slot.values().len() + slot.blocks().len()) as u32),
            }
        }
        set_segment_sizes(&mut op.deref_mut(ctx), list, sizes);
    }
}

fn add_entry_blocks(ctx: &mut Context, def: &'static OpDef, op: Ptr<Operation>, slots: &[Slot]) {
    let mut next = 0;
    for (index, field) in def.indexed().filter(|(_, field)| matches!(field.kind, Kind::Region(_))) {
        let count = region_count(field.arity, &slots[usize::from(index)]);
        for region in next..next + count {
            let known = Known::new(ctx, def, slots);
            let arguments = entry_arguments(def, index, &|argument| known.types(argument));
            let region = op.deref(ctx).get_region(region);
            add_entry_block(ctx, region, arguments);
        }
        next += count;
    }
}

/// The argument types of the entry block that a new region of this field needs, if it needs one.
pub(crate) fn entry_arguments(def: &OpDef, field: u8, types: &dyn Fn(u8) -> Option<Types>) -> Option<Vec<TypeHandle>> {
    let Kind::Region(region) = def.at(field).kind else { return None };
    let arguments = def.indexed().filter(|(_, other)| matches!(other.kind, Kind::Argument(of, _) if of == field));
    (region.has_args || region.blocks.0 > 0)
        .then(|| arguments.filter_map(|(index, _)| types(index)).flatten().collect())
}

pub(crate) fn add_entry_block(ctx: &mut Context, region: Ptr<Region>, arguments: Option<Vec<TypeHandle>>) {
    if let Some(arguments) = arguments {
        BasicBlock::new(ctx, Some(pliron::ident!("entry")), arguments).insert_at_back(region, ctx);
    }
}
