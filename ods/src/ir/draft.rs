//! An op that is being put together, by a builder or a parser.

use alloc::vec;
use alloc::vec::Vec;
use core::cell::Cell;
use core::mem::take;

use pliron::attribute::{AttrObj, Attribute};
use pliron::basic_block::BasicBlock;
use pliron::builtin::types::UnitType;
use pliron::context::{Context, Ptr};
use pliron::identifier::Identifier;
use pliron::operation::Operation;
use pliron::region::Region;
use pliron::r#type::{TypeHandle, Typed};
use pliron::value::Value;
use smallvec::SmallVec;

use super::layout::{List, set_segment_sizes};
use crate::constraint::{Expected, Fields, Types, type_of_attr};
use crate::{Arity, Constraint, Kind, OpDef};

/// What one field of a [`Draft`] holds. Results and region arguments hold types.
#[derive(Default)]
#[allow(missing_docs)]
pub enum Slot {
    #[default]
    Empty,
    Value(Value),
    Values(Vec<Value>),
    Rows(Vec<Vec<Value>>),
    Type(TypeHandle),
    Types(Vec<TypeHandle>),
    Block(Ptr<BasicBlock>),
    Blocks(Vec<Ptr<BasicBlock>>),
    Attr(AttrObj),
    Regions(usize),
}

macro_rules! slot_lists {
    ($($item:ty: $one:ident $many:ident $get:ident $push:ident;)*) => {$(
        impl Slot {
            #[doc = concat!("The `", stringify!($item), "`s that it holds.")]
            #[inline]
            pub fn $get(&self) -> &[$item] {
                match self {
                    Slot::$one(item) => core::slice::from_ref(item),
                    Slot::$many(items) => items,
                    _ => &[],
                }
            }

            #[doc = concat!("Adds a `", stringify!($item), "`.")]
            #[inline]
            pub fn $push(&mut self, item: $item) {
                match self {
                    Slot::$many(items) => items.push(item),
                    Slot::$one(first) => *self = Slot::$many(vec![*first, item]),
                    _ => *self = Slot::$one(item),
                }
            }
        }

        impl From<$item> for Slot {
            #[inline]
            fn from(item: $item) -> Slot {
                Slot::$one(item)
            }
        }

        impl From<Option<$item>> for Slot {
            fn from(item: Option<$item>) -> Slot {
                item.map_or(Slot::Empty, Slot::$one)
            }
        }

        impl From<Vec<$item>> for Slot {
            fn from(items: Vec<$item>) -> Slot {
                Slot::$many(items)
            }
        }
    )*};
}
slot_lists! {
    Value: Value Values values push_value;
    TypeHandle: Type Types types push_type;
    Ptr<BasicBlock>: Block Blocks blocks push_block;
}

impl From<Vec<Vec<Value>>> for Slot {
    fn from(rows: Vec<Vec<Value>>) -> Slot {
        Slot::Rows(rows)
    }
}

impl From<Option<AttrObj>> for Slot {
    fn from(attr: Option<AttrObj>) -> Slot {
        attr.map_or(Slot::Empty, Slot::Attr)
    }
}

impl Slot {
    /// The lists of values that it holds.
    pub fn rows(&self) -> &[Vec<Value>] {
        if let Slot::Rows(rows) = self { rows } else { &[] }
    }

    /// Adds a list of values.
    pub fn push_row(&mut self, row: Vec<Value>) {
        match self {
            Slot::Rows(rows) => rows.push(row),
            _ => *self = Slot::Rows(vec![row]),
        }
    }

    /// The attribute that it holds.
    pub fn attr(&self) -> Option<&AttrObj> {
        if let Slot::Attr(attr) = self { Some(attr) } else { None }
    }

    pub(crate) fn all_values(&self) -> impl Iterator<Item = Value> {
        self.values().iter().chain(self.rows().iter().flatten()).copied()
    }
}

const INLINE_SLOTS: usize = 16;

/// Any declared op, filled in field by field and then built. Fields go by their index in
/// [`OpDef::fields`].
pub struct Draft {
    pub(crate) def: &'static OpDef,
    pub(crate) slots: SmallVec<[Slot; INLINE_SLOTS]>,
    /// The types that text gave to operands, by field.
    pub(crate) written: SmallVec<[Slot; 3]>,
    /// Whether a value's own type is right. It is not while pliron text is parsed.
    pub(crate) trusts_values: bool,
    /// Attributes that are stored as they are, in this order.
    pub(crate) dictionary: Vec<(Identifier, AttrObj)>,
    /// The op, where a parser had to create it early to hold its regions.
    pub(crate) shell: Option<Ptr<Operation>>,
}

impl Draft {
    /// A draft with every field empty.
    #[inline]
    pub fn new(def: &'static OpDef) -> Draft {
        Draft {
            def,
            slots: match def.fields.len() {
                count @ ..=INLINE_SLOTS => SmallVec::from_buf_and_len([const { Slot::Empty }; INLINE_SLOTS], count),
                _ => def.fields.iter().map(|_| Slot::Empty).collect(),
            },
            written: SmallVec::new(),
            trusts_values: true,
            dictionary: Vec::new(),
            shell: None,
        }
    }

    /// The op's description.
    pub fn def(&self) -> &'static OpDef {
        self.def
    }

    /// What a field holds.
    #[inline]
    pub fn get(&self, field: u8) -> &Slot {
        &self.slots[usize::from(field)]
    }

    /// What a field holds, to change.
    #[inline]
    pub fn slot(&mut self, field: u8) -> &mut Slot {
        &mut self.slots[usize::from(field)]
    }

    /// Where the types of a field go: its slot for a result, and beside it for an operand.
    pub fn type_slot(&mut self, field: u8) -> &mut Slot {
        if !matches!(self.def.at(field).kind, Kind::Operand(_)) {
            return self.slot(field);
        }
        let index = usize::from(field);
        if self.written.len() <= index {
            self.written.resize_with(index + 1, Slot::default);
        }
        &mut self.written[index]
    }

    /// Adds an attribute by its key, declared or not.
    pub fn add_attr(&mut self, key: Identifier, attr: AttrObj) {
        self.dictionary.push((key, attr));
    }

    /// The types of a field, as far as the fields so far tell.
    pub fn types(&self, ctx: &Context, field: u8) -> Option<Vec<TypeHandle>> {
        self.known(ctx).types(field).map(|types| types.into_vec())
    }

    pub(crate) fn known<'a>(&'a self, ctx: &'a Context) -> Known<'a> {
        Known {
            written: &self.written,
            trusts_values: self.trusts_values,
            dictionary: &self.dictionary,
            ..Known::new(ctx, self.def, &self.slots)
        }
    }

    /// Creates the op, with the result types that can be inferred. It may not verify: a result whose
    /// type is neither given nor inferable has `builtin.unit`.
    pub fn build(&mut self, ctx: &mut Context) -> Ptr<Operation> {
        let results = self.known(ctx).results();
        let op = create(ctx, self.def, &mut self.slots, results, self.shell);
        if !self.dictionary.is_empty() {
            op.deref_mut(ctx).attributes.0.extend(take(&mut self.dictionary));
        }
        op
    }
}

/// What generated constructors call.
pub fn build(ctx: &mut Context, def: &'static OpDef, slots: &mut [Slot]) -> Ptr<Operation> {
    let results = Known::new(ctx, def, slots).results();
    create(ctx, def, slots, results, None)
}

/// The fields of a draft, as constraints see them.
pub(crate) struct Known<'a> {
    ctx: &'a Context,
    def: &'static OpDef,
    slots: &'a [Slot],
    written: &'a [Slot],
    trusts_values: bool,
    dictionary: &'a [(Identifier, AttrObj)],
    /// The fields whose inference is under way, which must not be asked again.
    asking: Cell<u64>,
}

/// The types of an op's results, and how many each field has.
struct Results {
    types: Vec<TypeHandle>,
    /// Empty unless they are segmented.
    sizes: Vec<u32>,
}

impl<'a> Known<'a> {
    #[inline]
    fn new(ctx: &'a Context, def: &'static OpDef, slots: &'a [Slot]) -> Self {
        Known { ctx, def, slots, written: &[], trusts_values: true, dictionary: &[], asking: Cell::new(0) }
    }

    #[inline]
    fn results(&self) -> Results {
        let shape = List::Results.shape(self.def);
        let mut results = Results { types: Vec::with_capacity(shape.fields.into()), sizes: Vec::new() };
        let fields = self.def.indexed().filter(|(_, field)| matches!(field.kind, Kind::Result(_)));
        for (index, field) in fields.take(shape.fields.into()) {
            let before = results.types.len();
            if field.arity == Arity::One {
                results.types.push(self.ty(index).unwrap_or_else(|| UnitType::get(self.ctx).into()));
            } else {
                results.types.extend(self.types(index).unwrap_or_default());
            }
            if shape.is_segmented {
                results.sizes.push((results.types.len() - before) as u32);
            }
        }
        results
    }

    /// The type that the text has given to item `item` of an operand, or that follows from it.
    pub fn operand_type(&self, field: u8, item: usize) -> Option<TypeHandle> {
        match self.written.get(usize::from(field)).and_then(|slot| slot.types().get(item)) {
            Some(ty) => Some(*ty),
            None => self.twin_type(field).or_else(|| self.infer(field).item(item)),
        }
    }

    /// The commonest inference, in short: a field has the type of one operand that is there.
    #[inline]
    fn twin_type(&self, field: u8) -> Option<TypeHandle> {
        let &Constraint::Same(twin) = self.def.at(field).constraint()? else { return None };
        match &self.slots[usize::from(twin)] {
            Slot::Value(value) if self.trusts_values && self.def.at(twin).arity == Arity::One => {
                Some(value.get_type(self.ctx))
            }
            _ => None,
        }
    }

    /// Infers from the field's own constraint, or else from a field that must have its type.
    fn infer(&self, field: u8) -> Expected {
        let asking = self.asking.get();
        let Some(constraint) = self.def.at(field).constraint().filter(|_| asking & 1 << field == 0) else {
            return Expected::Unknown;
        };
        self.asking.set(asking | 1 << field);
        let mut expected = constraint.expected(self);
        if let Expected::Unknown = expected {
            let arity = self.def.at(field).arity;
            let mut twins = self.def.indexed().filter(|(_, other)| {
                other.arity == arity && other.constraint().is_some_and(|constraint| constraint.is_type_of(field))
            });
            expected = match arity {
                Arity::One => twins.find_map(|(twin, _)| self.ty(twin)).map(Expected::Each),
                _ => twins.find_map(|(twin, _)| self.types(twin)).map(|types| Expected::List(types, false)),
            }
            .unwrap_or(Expected::Unknown);
        }
        self.asking.set(asking);
        expected
    }
}

impl Fields for Known<'_> {
    fn ctx(&self) -> &Context {
        self.ctx
    }

    fn def(&self) -> &'static OpDef {
        self.def
    }

    fn attr(&self, field: u8) -> Option<&dyn Attribute> {
        let attr = self.slots[usize::from(field)].attr().or_else(|| {
            let key = self.def.at(field).attr()?.key;
            self.dictionary.iter().find(|entry| entry.0 == *key).map(|entry| &entry.1)
        });
        attr.map(|attr| &**attr)
    }

    fn ty(&self, field: u8) -> Option<TypeHandle> {
        match (&self.slots[usize::from(field)], self.written.get(usize::from(field))) {
            (Slot::Type(ty), _) | (_, Some(Slot::Type(ty))) => Some(*ty),
            (Slot::Value(value), _) if self.trusts_values => Some(value.get_type(self.ctx)),
            _ if self.def.at(field).attr().is_some() => type_of_attr(self, field),
            _ => self.twin_type(field).or_else(|| self.infer(field).item(0)),
        }
    }

    fn types(&self, field: u8) -> Option<Types> {
        let declared = self.def.at(field);
        if declared.arity == Arity::One || declared.attr().is_some() {
            return self.ty(field).map(|ty| Types::from_slice(&[ty]));
        }
        let slot = &self.slots[usize::from(field)];
        let is_operand = matches!(declared.kind, Kind::Operand(_));
        let given = if is_operand { self.written.get(usize::from(field)).unwrap_or(&Slot::Empty) } else { slot };
        if !given.types().is_empty() {
            return Some(Types::from_slice(given.types()));
        }
        let count = slot.all_values().count();
        if is_operand && (self.trusts_values || count == 0) {
            return Some(slot.all_values().map(|value| value.get_type(self.ctx)).collect());
        }
        match self.infer(field) {
            Expected::List(types, _) => Some(types),
            Expected::Each(ty) => Some(Types::from_elem(ty, count)),
            _ => (!is_operand).then(Types::new),
        }
    }
}

fn create(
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
        if let (Kind::Attribute(declared), Slot::Attr(_)) = (field.kind, &slot)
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
