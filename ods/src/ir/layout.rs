//! Which operands, results, regions and successors belong to which field.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use pliron::attribute::{AttrObj, AttributeDict};
use pliron::builtin::attributes::OperandSegmentSizesAttr;
use pliron::builtin::op_interfaces::ATTR_KEY_OPERAND_SEGMENT_SIZES;
use pliron::context::{Context, Ptr};
use pliron::ident;
use pliron::identifier::Identifier;
use pliron::operation::Operation;

use crate::{Arity, Field, Kind, OpDef, def_of};

/// One of the lists that an op stores. The numbers are the bits of `OpDef::segmented`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum List {
    Operands = 0,
    Results = 1,
    Regions = 2,
    Successors = 3,
}

static RESULT_SIZES: Identifier = ident!("ods_result_segment_sizes");
static REGION_SIZES: Identifier = ident!("ods_region_segment_sizes");
static SUCCESSOR_SIZES: Identifier = ident!("ods_successor_segment_sizes");

impl List {
    pub const ALL: [List; 4] = [List::Operands, List::Results, List::Regions, List::Successors];

    #[inline]
    pub fn of(field: &Field) -> Option<List> {
        match field.kind {
            Kind::Operand(_) => Some(List::Operands),
            Kind::Result(_) => Some(List::Results),
            Kind::Region(_) => Some(List::Regions),
            Kind::Successor(..) => Some(List::Successors),
            _ => None,
        }
    }

    #[inline]
    pub fn is_segmented(self, def: &OpDef) -> bool {
        def.segmented & 1 << self as u8 != 0
    }

    #[inline]
    pub fn len(self, op: &Operation) -> usize {
        match self {
            List::Operands => op.get_num_operands(),
            List::Results => op.get_num_results(),
            List::Regions => op.num_regions(),
            List::Successors => op.get_num_successors(),
        }
    }

    pub fn key(self) -> &'static Identifier {
        [&ATTR_KEY_OPERAND_SEGMENT_SIZES, &RESULT_SIZES, &REGION_SIZES, &SUCCESSOR_SIZES][self as usize]
    }

    fn noun(self) -> &'static str {
        ["operand", "result", "region", "successor"][self as usize]
    }
}

/// Whether `key` holds segment sizes of such an op, which text never spells out.
pub fn is_segment_key(def: &OpDef, key: &Identifier) -> bool {
    def.segmented != 0 && List::ALL.iter().any(|list| list.is_segmented(def) && list.key() == key)
}

/// Dictionaries are short, so comparing keys beats hashing one.
#[inline]
pub fn find_attr<'a>(attributes: &'a AttributeDict, key: &Identifier) -> Option<&'a AttrObj> {
    attributes.0.iter().find(|entry| entry.0 == key).map(|entry| entry.1)
}

pub fn segment_sizes(op: &Operation, list: List) -> Option<&[u32]> {
    Some(&find_attr(&op.attributes, list.key())?.downcast_ref::<OperandSegmentSizesAttr>()?.0)
}

pub fn set_segment_sizes(op: &mut Operation, list: List, sizes: Vec<u32>) {
    op.attributes.set(list.key().clone(), OperandSegmentSizesAttr(sizes));
}

/// Where a field is: its items in the op's list, and its entries in the segment sizes.
#[derive(Clone, Default)]
pub struct Place {
    pub items: Range<usize>,
    pub segments: Range<usize>,
}

/// Gives the place of each field of one list, or says why the op's shape is wrong.
#[inline]
pub fn split(def: &OpDef, op: &Operation, list: List, mut visit: impl FnMut(u8, Place)) -> Result<(), String> {
    let fields = || def.indexed().filter(|(_, field)| List::of(field) == Some(list));
    if list.is_segmented(def) {
        return split_segments(&fields().collect::<smallvec::SmallVec<[_; 8]>>(), op, list, &mut visit);
    }
    split_evenly(fields, list.len(op), list.noun(), visit)
}

/// Splits `total` items among fields of which at most one has no fixed length.
#[inline]
pub fn split_evenly<I: Iterator<Item = (u8, &'static Field)>>(
    fields: impl Fn() -> I,
    total: usize,
    noun: &str,
    mut visit: impl FnMut(u8, Place),
) -> Result<(), String> {
    let fixed = || fields().filter(|(_, field)| field.arity == Arity::One).count();
    let mut at = 0;
    let mut open = None;
    for (index, field) in fields() {
        let size = match field.arity {
            Arity::One => 1,
            Arity::Optional => total.saturating_sub(fixed()).min(1),
            _ => total.saturating_sub(fixed()),
        };
        if field.arity != Arity::One {
            open = Some(field.arity);
        }
        visit(index, Place { items: at..at + size, segments: 0..0 });
        at += size;
    }
    if at == total { Ok(()) } else { Err(wrong_count(fixed(), open, total, noun)) }
}

#[cold]
fn wrong_count(fixed: usize, open: Option<Arity>, total: usize, noun: &str) -> String {
    let plural = if fixed == 1 && open != Some(Arity::Optional) { "" } else { "s" };
    match open {
        None => format!("expected {fixed} {noun}{plural}, found {total}"),
        Some(Arity::Optional) => format!("expected {fixed} or {} {noun}s, found {total}", fixed + 1),
        Some(_) => format!("expected at least {fixed} {noun}{plural}, found {total}"),
    }
}

fn split_segments(
    fields: &[(u8, &Field)],
    op: &Operation,
    list: List,
    visit: &mut dyn FnMut(u8, Place),
) -> Result<(), String> {
    let (noun, total) = (list.noun(), list.len(op));
    let sizes =
        segment_sizes(op, list).ok_or_else(|| format!("the {noun} segment sizes (`{}`) are missing", list.key()))?;
    let single = fields.iter().filter(|(_, field)| field.arity != Arity::Nested).count();
    if sizes.len() < single || (sizes.len() > single && single == fields.len()) {
        return Err(format!("expected {single} {noun} segments, found {}", sizes.len()));
    }
    let (mut item, mut segment) = (0, 0);
    for (index, field) in fields {
        let segments = segment..segment + if field.arity == Arity::Nested { sizes.len() - single } else { 1 };
        let size: usize = sizes[segments.clone()].iter().map(|&size| size as usize).sum();
        match (field.arity, size) {
            (Arity::One, 0 | 2..) => return Err(format!("{noun} `{}` must be one {noun}, found {size}", field.name)),
            (Arity::Optional, 2..) => {
                return Err(format!("{noun} `{}` must be at most one {noun}, found {size}", field.name));
            }
            _ => {}
        }
        segment = segments.end;
        visit(*index, Place { items: item..item + size, segments });
        item += size;
    }
    if item == total { Ok(()) } else { Err(format!("the segment sizes add up to {item} {noun}s, found {total}")) }
}

/// The place of one field, for accessors.
///
/// # Panics
/// If the op's shape is wrong, which the verifier reports before it calls any accessor.
pub fn place(def: &OpDef, op: &Operation, field: u8) -> Place {
    let mut found = Place::default();
    if let Some(list) = List::of(def.at(field))
        && let Err(problem) = split(def, op, list, |index, place| {
            if index == field {
                found = place;
            }
        })
    {
        panic!("`{}`: {problem}", def.name);
    }
    found
}

/// The indices that a field takes among the op's operands, results, regions or successors.
///
/// # Panics
/// If the op has the wrong number of them.
pub fn field_range(ctx: &Context, def: &OpDef, op: Ptr<Operation>, field: u8) -> Range<usize> {
    place(def, &op.deref(ctx), field).items
}

/// The declared field that operand `index` of `op` belongs to, and its position in that field.
pub fn operand_field(ctx: &Context, op: Ptr<Operation>, index: usize) -> Option<(&'static Field, usize)> {
    let def = def_of(ctx, op)?;
    let mut found = None;
    let visit = |field, place: Place| {
        if place.items.contains(&index) {
            found = Some((def.at(field), index - place.items.start));
        }
    };
    split(def, &op.deref(ctx), List::Operands, visit).ok()?;
    found
}
