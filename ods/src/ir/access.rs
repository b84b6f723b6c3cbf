//! What generated getters and setters call.
#![allow(missing_docs, reason = "it has items that only generated code uses")]

use alloc::vec::Vec;
use core::cell::Ref;

use pliron::attribute::AttrObj;
use pliron::basic_block::BasicBlock;
use pliron::builtin::attributes::BoolAttr;
use pliron::context::{Context, Ptr};
use pliron::identifier::Identifier;
use pliron::operation::Operation;
use pliron::region::Region;
use pliron::r#type::{Type, TypeHandle, Typed, TypedHandle};
use pliron::value::Value;

use super::create::{add_entry_block, entry_arguments};
use super::layout::{List, Place, find_attr, place, segment_sizes, set_segment_sizes};
use super::view::View;
use crate::constraint::{Expected, Types};
use crate::{Arity, AttrKind, Kind, OpDef, Slot};

/// One field of one op.
#[derive(Clone, Copy)]
pub struct At(pub Ptr<Operation>, pub &'static OpDef, pub u8);

/// What a field can hold several of.
pub trait Item: Sized {
    fn all(at: At, ctx: &Context) -> Vec<Self>;
    fn first(at: At, ctx: &Context) -> Option<Self>;
}

/// Collects at most one item, without allocating.
struct First<T>(Option<T>);

impl<T> FromIterator<T> for First<T> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        First(items.into_iter().next())
    }
}

fn values<T, C: FromIterator<T>>(at: At, ctx: &Context, convert: impl Fn(Value) -> T) -> C {
    let op = at.0.deref(ctx);
    match at.1.at(at.2).kind {
        Kind::Operand(_) => at.place(&op).items.map(|index| convert(op.get_operand(index))).collect(),
        Kind::Result(_) => at.place(&op).items.map(|index| convert(op.get_result(index))).collect(),
        _ => at.view(ctx, &op).values(at.2).into_iter().flatten().map(convert).collect(),
    }
}

/// Both methods collect the same items.
macro_rules! items {
    ($($item:ty: |$at:ident, $ctx:ident| $collect:expr;)*) => {$(
        impl Item for $item {
            fn all($at: At, $ctx: &Context) -> Vec<Self> {
                $collect
            }

            fn first($at: At, $ctx: &Context) -> Option<Self> {
                let First(first) = $collect;
                first
            }
        }
    )*};
}
items! {
    Value: |at, ctx| values(at, ctx, |value| value);
    TypeHandle: |at, ctx| values(at, ctx, |value| type_of(ctx, value));
    Vec<Value>: |at, ctx| {
        let op = at.0.deref(ctx);
        let view = at.view(ctx, &op);
        (0..view.count(at.2)).map(|row| view.row(at.2, row).map(|index| op.get_operand(index)).collect()).collect()
    };
    Ptr<BasicBlock>: |at, ctx| {
        let op = at.0.deref(ctx);
        at.place(&op).items.map(|index| op.get_successor(index)).collect()
    };
    Ptr<Region>: |at, ctx| {
        let op = at.0.deref(ctx);
        at.place(&op).items.map(|index| op.get_region(index)).collect()
    };
}

/// `value.get_type(ctx)`, without pliron's search where the value is its op's only result.
#[inline]
pub fn type_of(ctx: &Context, value: Value) -> TypeHandle {
    match value.defining_op().map(|op| op.deref(ctx)) {
        Some(op) if op.get_num_results() == 1 => op.get_type(0),
        _ => value.get_type(ctx),
    }
}

#[inline]
pub fn operand(op: Ptr<Operation>, ctx: &Context, index: usize) -> Value {
    op.deref(ctx).get_operand(index)
}

#[inline]
pub fn result(op: Ptr<Operation>, ctx: &Context, index: usize) -> Value {
    op.deref(ctx).get_result(index)
}

pub fn stored_attr<'a, K: AttrKind>(
    op: Ptr<Operation>,
    ctx: &'a Context,
    key: &Identifier,
) -> Option<Ref<'a, K::Stored>> {
    Ref::filter_map(op.deref(ctx), |op| K::view(find_attr(&op.attributes, key)?)).ok()
}

pub fn store_attr(op: Ptr<Operation>, ctx: &Context, key: &Identifier, attr: AttrObj) {
    op.deref_mut(ctx).attributes.0.insert(key.clone(), attr);
}

#[inline]
pub fn flag(op: Ptr<Operation>, ctx: &Context, key: &Identifier) -> bool {
    let op = op.deref(ctx);
    find_attr(&op.attributes, key).and_then(|attr| BoolAttr::plain(ctx, BoolAttr::view(attr)?)).unwrap_or(false)
}

#[inline]
pub fn flag_slot(is_set: bool) -> Slot {
    if is_set { Slot::Attr(BoolAttr::new(true).into()) } else { Slot::Empty }
}

/// The plain value of `stored`, or else of the field's default.
pub fn plain_value<K: AttrKind>(ctx: &Context, def: &OpDef, field: u8, stored: Option<&AttrObj>) -> Option<K::Plain> {
    match stored {
        Some(stored) => K::plain(ctx, K::view(stored)?),
        None => K::plain(ctx, K::view(&def.at(field).attr()?.default?(ctx))?),
    }
}

impl At {
    #[inline]
    fn place(self, op: &Operation) -> Place {
        place(self.1, op, self.2)
    }

    fn view<'a>(self, ctx: &'a Context, op: &'a Operation) -> View<'a> {
        View::new(ctx, self.1, op).unwrap_or_else(|problem| panic!("`{}`: {problem}", self.1.name))
    }

    #[cold]
    fn missing(self) -> ! {
        let field = self.1.at(self.2);
        panic!("`{}`: {} `{}` is missing or of the wrong kind", self.1.name, field.kind.noun(), field.name)
    }

    pub fn all<T: Item>(self, ctx: &Context) -> Vec<T> {
        T::all(self, ctx)
    }

    pub fn optional<T: Item>(self, ctx: &Context) -> Option<T> {
        T::first(self, ctx)
    }

    pub fn one<T: Item>(self, ctx: &Context) -> T {
        self.optional(ctx).unwrap_or_else(|| self.missing())
    }

    pub fn typed<T: Type>(self, ctx: &Context) -> TypedHandle<T> {
        TypedHandle::from_handle(self.one(ctx), ctx).unwrap_or_else(|_| self.missing())
    }

    /// Calls `with` on the stored attribute.
    #[inline]
    fn with_stored<T>(self, ctx: &Context, with: impl FnOnce(&AttrObj) -> T) -> Option<T> {
        find_attr(&self.0.deref(ctx).attributes, self.1.at(self.2).attr()?.key).map(with)
    }

    #[inline]
    pub fn optional_attr<K: AttrKind>(self, ctx: &Context) -> Option<K::Plain> {
        self.with_stored(ctx, |stored| K::plain(ctx, K::view(stored)?))?
    }

    #[inline]
    pub fn attr<K: AttrKind>(self, ctx: &Context) -> K::Plain {
        self.optional_attr::<K>(ctx).unwrap_or_else(|| self.missing())
    }

    #[inline]
    pub fn attr_or<K: AttrKind>(self, ctx: &Context, default: fn(&Context) -> K::Plain) -> K::Plain {
        let plain = |stored: &AttrObj| K::view(stored).and_then(|stored| K::plain(ctx, stored));
        self.with_stored(ctx, plain).map_or_else(|| default(ctx), |plain| plain.unwrap_or_else(|| self.missing()))
    }

    /// Replaces the field's contents, and keeps segment sizes right.
    pub fn set(self, ctx: &Context, slot: Slot) {
        let At(op, def, field) = self;
        match def.at(field).kind {
            Kind::Attribute(declared) => match slot {
                Slot::Attr(attr) if !declared.is_default(ctx, &*attr) => store_attr(op, ctx, declared.key, attr),
                _ => _ = op.deref_mut(ctx).attributes.0.remove(declared.key),
            },
            Kind::Operand(_) => self.set_operands(ctx, &slot),
            Kind::Result(_) => self.set_results(ctx, slot.types()),
            Kind::Successor(forwarded, _) => self.set_successors(ctx, slot.blocks(), forwarded),
            _ => {}
        }
    }

    /// Sets an optional field, and infers again the results that follow from other fields.
    pub fn with(self, ctx: &Context, slot: Slot) {
        self.set(ctx, slot);
        let At(op, def, changed) = self;
        for (index, field) in def.indexed().filter(|(index, _)| *index != changed) {
            let Kind::Result(constraint) = field.kind else { continue };
            let expected = constraint.expected(&self.view(ctx, &op.deref(ctx)));
            match (expected, field.arity) {
                (Expected::Each(ty), Arity::One) => At(op, def, index).set_results(ctx, &[ty]),
                (Expected::List(types, false), Arity::Optional | Arity::Variadic) => {
                    At(op, def, index).set_results(ctx, &types)
                }
                _ => {}
            }
        }
    }

    fn set_operands(self, ctx: &Context, slot: &Slot) {
        let place = self.place(&self.0.deref(ctx));
        let values: Vec<Value> = slot.all_values().collect();
        replace_operands(ctx, self.0, place.items, &values);
        match self.1.at(self.2).arity {
            Arity::Nested => self.resize(ctx, place.segments, slot.rows().iter().map(Vec::len)),
            _ => self.resize(ctx, place.segments, [values.len()]),
        }
    }

    /// Results that stay keep their uses.
    fn set_results(self, ctx: &Context, types: &[TypeHandle]) {
        let Place { items, segments } = self.place(&self.0.deref(ctx));
        for index in (items.start + types.len()..items.end).rev() {
            Operation::remove_result(self.0, ctx, index);
        }
        for (index, ty) in (items.start..).zip(types) {
            if index < items.end {
                result(self.0, ctx, index).set_type(ctx, *ty);
            } else {
                Operation::insert_result(self.0, ctx, index, *ty);
            }
        }
        self.resize(ctx, segments, [types.len()]);
    }

    /// Successors that stay keep their operands, and new ones have none.
    fn set_successors(self, ctx: &Context, blocks: &[Ptr<BasicBlock>], forwarded: Option<u8>) {
        let Place { items, segments } = self.place(&self.0.deref(ctx));
        for index in (items.start + blocks.len()..items.end).rev() {
            Operation::remove_successor(self.0, ctx, index);
        }
        for (index, block) in (items.start..).zip(blocks) {
            if index < items.end {
                Operation::replace_successor(self.0, ctx, index, *block);
            } else {
                Operation::insert_successor(self.0, ctx, index, *block);
            }
        }
        self.resize(ctx, segments, [blocks.len()]);
        let Some(operands) = forwarded.map(|field| At(self.0, self.1, field)) else { return };
        if self.1.at(self.2).arity == Arity::Variadic && blocks.len() != items.len() {
            let mut rows: Vec<Vec<Value>> = operands.all(ctx);
            rows.resize(blocks.len(), Vec::new());
            operands.set(ctx, rows.into());
        } else if blocks.is_empty() {
            operands.set(ctx, Slot::Empty);
        }
    }

    /// Creates an optional region, unless it is there.
    pub fn add_region(self, ctx: &mut Context) {
        let At(op, def, field) = self;
        let Place { items, segments } = self.place(&op.deref(ctx));
        if !items.is_empty() {
            return;
        }
        let arguments = entry_arguments(def, field, &|argument| match def
            .at(argument)
            .constraint()?
            .expected(&self.view(ctx, &op.deref(ctx)))
        {
            Expected::Each(ty) => Some(Types::from_elem(ty, usize::from(def.at(argument).arity == Arity::One))),
            Expected::List(types, _) => Some(types),
            _ => None,
        });
        // pliron only appends regions, so later ones wait in another op meanwhile.
        let later: Vec<Ptr<Region>> = op.deref(ctx).regions().skip(items.start).collect();
        let shelf =
            (!later.is_empty()).then(|| Operation::new(ctx, def.concrete, Vec::new(), Vec::new(), Vec::new(), 0));
        if let Some(shelf) = shelf {
            later.iter().rev().for_each(|region| Region::move_to_op(*region, shelf, ctx));
        }
        let region = Operation::add_region(op, ctx);
        if let Some(shelf) = shelf {
            later.iter().for_each(|region| Region::move_to_op(*region, op, ctx));
            Operation::erase(shelf, ctx);
        }
        self.resize(ctx, segments, [1]);
        add_entry_block(ctx, region, arguments);
        super::terminators::add_implicit_terminators(ctx, def, op);
    }

    fn resize(self, ctx: &Context, segments: core::ops::Range<usize>, new: impl IntoIterator<Item = usize>) {
        let Some(list) = List::of(self.1.at(self.2)).filter(|list| list.is_segmented(self.1)) else { return };
        let op = &mut self.0.deref_mut(ctx);
        let mut sizes = segment_sizes(op, list).unwrap_or_default().to_vec();
        sizes.splice(segments, new.into_iter().map(|size| size as u32));
        set_segment_sizes(op, list, sizes);
    }
}

/// Replaces a range of operands in linear time.
pub(crate) fn replace_operands(ctx: &Context, op: Ptr<Operation>, range: core::ops::Range<usize>, values: &[Value]) {
    if range.len() == values.len() {
        return range.zip(values).for_each(|(index, value)| Operation::replace_operand(op, ctx, index, *value));
    }
    let later: Vec<Value> = op.deref(ctx).operands().skip(range.end).collect();
    for _ in 0..range.len() + later.len() {
        Operation::pop_operand(op, ctx);
    }
    for value in values.iter().chain(&later) {
        Operation::push_operand(op, ctx, *value);
    }
}

/// Splits a list that parallels the operands, for an adaptor.
pub fn adapt<T: Clone>(at: At, ctx: &Context, items: &[T]) -> Vec<Vec<T>> {
    let op = at.0.deref(ctx);
    assert_eq!(items.len(), op.get_num_operands(), "`{}`: an adaptor takes one item for each operand", at.1.name);
    let view = at.view(ctx, &op);
    match at.1.at(at.2).arity {
        Arity::Nested => (0..view.count(at.2)).map(|row| items[view.row(at.2, row)].to_vec()).collect(),
        _ => alloc::vec![items[view.range(at.2)].to_vec()],
    }
}
