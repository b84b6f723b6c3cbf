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

use super::shape::Shape;
use crate::{Arity, Field, Kind, OpDef, def_of};

/// One of the lists that an op stores. The numbers index `OpDef::lists`.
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
        self.shape(def).is_segmented
    }

    #[inline]
    pub fn shape(self, def: &OpDef) -> Shape {
        def.lists[self as usize]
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
    List::ALL.iter().any(|list| list.is_segmented(def) && list.key() == key)
}

/// Dictionaries are short, so comparing keys beats hashing one.
#[inline]
pub fn find_attr<'a>(attributes: &'a AttributeDict, key: &Identifier) -> Option<&'a AttrObj> {
    let key: &str = key.as_ref();
    // A stored key is most often a copy of the static one.
    let is_key = |stored: &str| stored.len() == key.len() && (stored.as_ptr() == key.as_ptr() || stored == key);
    attributes.0.iter().find(|entry| is_key(entry.0.as_ref())).map(|entry| entry.1)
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

/// Says why the fields of a list cannot share what the op has in it.
#[inline]
pub fn check_list(def: &OpDef, op: &Operation, list: List) -> Result<(), String> {
    let (shape, total) = (list.shape(def), list.len(op));
    match shape.is_segmented {
        true => check_segments(def, op, list),
        false if shape.fits(total) => Ok(()),
        false => Err(shape.misfit(total, list.noun())),
    }
}

fn check_segments(def: &OpDef, op: &Operation, list: List) -> Result<(), String> {
    let (shape, noun, total) = (list.shape(def), list.noun(), list.len(op));
    let sizes =
        segment_sizes(op, list).ok_or_else(|| format!("the {noun} segment sizes (`{}`) are missing", list.key()))?;
    if !shape.fits(sizes.len()) {
        return Err(shape.misfit(sizes.len(), &format!("{noun} segment")));
    }
    for field in def.fields.iter().filter(|field| matches!(field.arity, Arity::One | Arity::Optional)) {
        if List::of(field) == Some(list) {
            let size = sizes[shape.range(field.position, sizes.len()).start];
            if size > 1 || (size == 0 && field.arity == Arity::One) {
                let bound = if field.arity == Arity::One { "" } else { "at most " };
                return Err(format!("{noun} `{}` must be {bound}one {noun}, found {size}", field.name));
            }
        }
    }
    match sum(sizes) {
        items if items == total => Ok(()),
        items => Err(format!("the segment sizes add up to {items} {noun}s, found {total}")),
    }
}

#[inline]
fn sum(sizes: &[u32]) -> usize {
    sizes.iter().map(|&size| size as usize).sum()
}

/// The place of one field, for accessors.
///
/// # Panics
/// If the op's shape is wrong, which the verifier reports before it calls any accessor.
#[inline]
pub fn place(def: &OpDef, op: &Operation, field: u8) -> Place {
    let field = def.at(field);
    let Some(list) = List::of(field) else { return Place::default() };
    let (shape, total) = (list.shape(def), list.len(op));
    if !shape.is_segmented && shape.fits(total) {
        return Place { items: shape.range(field.position, total), segments: 0..0 };
    }
    place_by_segments(def, op, list, field.position)
}

fn place_by_segments(def: &OpDef, op: &Operation, list: List, position: u8) -> Place {
    let shape = list.shape(def);
    let Some(sizes) = segment_sizes(op, list).filter(|sizes| shape.is_segmented && shape.fits(sizes.len())) else {
        panic!("`{}`: {}", def.name, check_list(def, op, list).err().unwrap_or_default());
    };
    let segments = shape.range(position, sizes.len());
    let start = sum(&sizes[..segments.start]);
    Place { items: start..start + sum(&sizes[segments.clone()]), segments }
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
    let op = op.deref(ctx);
    check_list(def, &op, List::Operands).ok()?;
    def.indexed().filter(|(_, field)| matches!(field.kind, Kind::Operand(_))).find_map(|(number, field)| {
        let items = place(def, &op, number).items;
        items.contains(&index).then(|| (field, index - items.start))
    })
}
