//! An existing op, whose shape is known to be right, field by field for the verifier or the printer.

use alloc::format;
use alloc::string::String;
use core::ops::Range;

use pliron::attribute::{AttrObj, Attribute};
use pliron::basic_block::BasicBlock;
use pliron::context::{Context, Ptr};
use pliron::identifier::Identifier;
use pliron::linked_list::ContainsLinkedList;
use pliron::operation::Operation;
use pliron::r#type::{TypeHandle, Typed};
use pliron::value::Value;
use smallvec::SmallVec;

use super::layout::{List, check_list, find_attr, place, segment_sizes};
use super::shape::Shape;
use crate::constraint::{Fields, Types, type_of_attr};
use crate::{Arity, Kind, OpDef, type_of};

pub type Values = SmallVec<[Value; 4]>;

pub struct View<'a> {
    pub ctx: &'a Context,
    pub def: &'static OpDef,
    pub op: &'a Operation,
    /// Where each operand segment starts, and where the last one ends.
    bounds: SmallVec<[u32; 6]>,
    /// A bit for the length of each key that the op has, which tells at once that most others are absent.
    key_lengths: u64,
}

#[inline]
fn length_bit(key: &Identifier) -> u64 {
    1 << (AsRef::<str>::as_ref(key).len() % 64)
}

impl<'a> View<'a> {
    /// Fails if the op has the wrong number of anything.
    #[inline(always)]
    pub fn new(ctx: &'a Context, def: &'static OpDef, op: &'a Operation) -> Result<Self, String> {
        let key_lengths = op.attributes.0.keys().fold(0, |lengths, key| lengths | length_bit(key));
        let mut view = View { ctx, def, op, bounds: SmallVec::new(), key_lengths };
        let is_plain = |list: List| !list.is_segmented(def) && list.shape(def).fits(list.len(op));
        if !List::ALL.into_iter().all(is_plain) {
            view.find_segments()?;
        }
        Ok(view)
    }

    fn find_segments(&mut self) -> Result<(), String> {
        List::ALL.into_iter().try_for_each(|list| check_list(self.def, self.op, list))?;
        if List::Operands.is_segmented(self.def) {
            let mut end = 0;
            self.bounds.push(end);
            for size in segment_sizes(self.op, List::Operands).unwrap_or_default() {
                end += size;
                self.bounds.push(end);
            }
        }
        Ok(())
    }

    /// The segments of an operand field, if there are any.
    #[inline]
    fn segments(&self, field: u8) -> Option<Range<usize>> {
        let field = self.def.at(field);
        let count = self.bounds.len().checked_sub(1).filter(|_| matches!(field.kind, Kind::Operand(_)))?;
        Some(List::Operands.shape(self.def).range(field.position, count))
    }

    #[inline]
    fn items(&self, segments: Range<usize>) -> Range<usize> {
        self.bounds[segments.start] as usize..self.bounds[segments.end] as usize
    }

    #[inline(always)]
    pub fn range(&self, field: u8) -> Range<usize> {
        let declared = self.def.at(field);
        let (shape, total) = match declared.kind {
            Kind::Operand(_) => (List::Operands.shape(self.def), self.op.get_num_operands()),
            Kind::Result(_) => (List::Results.shape(self.def), self.op.get_num_results()),
            _ => return self.any_range(field),
        };
        if shape.is_segmented { self.any_range(field) } else { shape.range(declared.position, total) }
    }

    fn any_range(&self, field: u8) -> Range<usize> {
        match self.segments(field) {
            Some(segments) => self.items(segments),
            None => place(self.def, self.op, field).items,
        }
    }

    /// The operands of one list of a list of lists; none past its end.
    pub fn row(&self, field: u8, row: usize) -> Range<usize> {
        let segment = self.segments(field).and_then(|mut segments| segments.nth(row));
        segment.map_or(0..0, |segment| self.items(segment..segment + 1))
    }

    /// The operands that item `item` of a successor field forwards.
    pub fn forwarded(&self, successor: u8, item: usize) -> Range<usize> {
        match self.def.at(successor).kind {
            Kind::Successor(Some(rows), _) if self.def.at(rows).arity == Arity::Nested => self.row(rows, item),
            Kind::Successor(Some(operands), _) => self.range(operands),
            _ => 0..0,
        }
    }

    #[inline]
    pub fn stored(&self, field: u8) -> Option<&'a AttrObj> {
        let key = self.def.at(field).attr()?.key;
        if self.key_lengths & length_bit(key) == 0 { None } else { find_attr(&self.op.attributes, key) }
    }

    /// Calls `with` on the stored attribute, or else on the default.
    pub fn with_attr<T>(&self, field: u8, with: impl FnOnce(&dyn Attribute) -> T) -> Option<T> {
        match self.stored(field) {
            Some(attr) => Some(with(&**attr)),
            None => Some(with(&*self.def.at(field).attr()?.default?(self.ctx))),
        }
    }

    /// The number of items, lists of a list of lists, or items of a list attribute.
    pub fn count(&self, field: u8) -> usize {
        let declared = self.def.at(field);
        match declared.kind {
            Kind::Attribute(attr) => match attr.def.list {
                Some(list) => self.with_attr(field, list.len).unwrap_or(0),
                None => usize::from(self.is_present(field)),
            },
            Kind::Argument(..) | Kind::Yield(..) => self.values(field).map_or(0, |values| values.len()),
            _ if declared.arity == Arity::Nested => self.segments(field).map_or(0, |rows| rows.len()),
            _ => self.range(field).len(),
        }
    }

    /// Whether the field is there, not empty and not its default.
    #[inline]
    pub fn is_present(&self, field: u8) -> bool {
        let declared = self.def.at(field);
        let Kind::Attribute(attr) = declared.kind else { return self.count(field) > 0 };
        self.stored(field).is_some_and(|stored| match (declared.arity, attr.def.list) {
            (Arity::One, Some(list)) => (list.len)(&**stored) > 0,
            _ => !attr.is_default(self.ctx, &**stored),
        })
    }

    /// The first and the last block of a region field.
    pub fn end_blocks(&self, region: u8) -> Option<(Ptr<BasicBlock>, Ptr<BasicBlock>)> {
        let region = self.op.get_region(self.range(region).next()?).deref(self.ctx);
        Some((region.get_head()?, region.get_tail()?))
    }

    /// The values of a field. There are none to tell while its region has no block or no terminator.
    pub fn values(&self, field: u8) -> Option<Values> {
        match self.def.at(field).kind {
            Kind::Operand(_) => Some(self.range(field).map(|index| self.op.get_operand(index)).collect()),
            Kind::Result(_) => Some(self.range(field).map(|index| self.op.get_result(index)).collect()),
            _ => self.region_values(field).ok()?,
        }
    }

    /// The values of a region argument or yield field, or why their number is wrong.
    pub fn region_values(&self, field: u8) -> Result<Option<Values>, String> {
        let side = |kind: Kind| match kind {
            Kind::Argument(region, _) => Some((region, true)),
            Kind::Yield(region, _) => Some((region, false)),
            _ => None,
        };
        let Some((region, is_argument)) = side(self.def.at(field).kind) else { return Ok(None) };
        let Some(all) = self.boundary_values(region, is_argument) else { return Ok(None) };
        let fields = || self.def.indexed().filter(|(_, other)| side(other.kind) == Some((region, is_argument)));
        let shape = Shape::of(fields().map(|(_, other)| other.arity));
        if !shape.fits(all.len()) {
            let noun = if is_argument { "entry argument" } else { "yielded value" };
            return Err(format!("region `{}`: {}", self.def.at(region).name, shape.misfit(all.len(), noun)));
        }
        let position = fields().take_while(|(index, _)| *index != field).count() as u8;
        Ok(Some(Values::from_slice(&all[shape.range(position, all.len())])))
    }

    /// A region's entry arguments, or the operands of its terminator.
    pub fn boundary_values(&self, region: u8, arguments: bool) -> Option<Values> {
        let (first, last) = self.end_blocks(region)?;
        if arguments {
            return Some(first.deref(self.ctx).arguments().collect());
        }
        Some(last.deref(self.ctx).get_terminator(self.ctx)?.deref(self.ctx).operands().collect())
    }
}

impl Fields for View<'_> {
    fn ctx(&self) -> &Context {
        self.ctx
    }

    fn def(&self) -> &'static OpDef {
        self.def
    }

    fn attr(&self, field: u8) -> Option<&dyn Attribute> {
        self.stored(field).map(|attr| &**attr)
    }

    #[inline(always)]
    fn ty(&self, field: u8) -> Option<TypeHandle> {
        match self.def.at(field).kind {
            Kind::Operand(_) => Some(type_of(self.ctx, self.op.get_operand(self.range(field).next()?))),
            Kind::Result(_) => Some(self.op.get_type(self.range(field).next()?)),
            Kind::Attribute(_) => type_of_attr(self, field),
            _ => self.types(field)?.first().copied(),
        }
    }

    fn types(&self, field: u8) -> Option<Types> {
        match self.def.at(field).kind {
            Kind::Operand(_) => {
                Some(self.range(field).map(|index| type_of(self.ctx, self.op.get_operand(index))).collect())
            }
            Kind::Result(_) => Some(self.range(field).map(|index| self.op.get_type(index)).collect()),
            Kind::Attribute(_) => Some(type_of_attr(self, field).into_iter().collect()),
            _ => Some(self.values(field)?.iter().map(|value| value.get_type(self.ctx)).collect()),
        }
    }
}
