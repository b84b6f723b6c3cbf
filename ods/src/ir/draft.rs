//! An op that is being put together, by a builder or a parser.

use alloc::vec::Vec;
use core::mem::take;

use pliron::attribute::AttrObj;
use pliron::context::{Context, Ptr};
use pliron::identifier::Identifier;
use pliron::operation::Operation;
use pliron::r#type::TypeHandle;
use smallvec::SmallVec;

use super::create::create;
use super::known::Known;
use crate::constraint::Fields;
use crate::{Kind, OpDef, Slot};

const INLINE_SLOTS: usize = 6;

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
    pub(crate) fn add_attr(&mut self, key: Identifier, attr: AttrObj) {
        self.dictionary.push((key, attr));
    }

    /// The types of a field, as far as the fields so far tell.
    pub fn types(&self, ctx: &Context, field: u8) -> Option<Vec<TypeHandle>> {
        self.known(ctx).types(field).map(|types| types.into_vec())
    }

    pub(crate) fn known<'a>(&'a self, ctx: &'a Context) -> Known<'a> {
        let mut known = Known::new(ctx, self.def, &self.slots);
        (known.written, known.trusts_values, known.dictionary) = (&self.written, self.trusts_values, &self.dictionary);
        known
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
