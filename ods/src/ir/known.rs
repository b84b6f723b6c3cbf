//! Infers types from the fields that a builder or a parser has so far.

use alloc::vec::Vec;
use core::cell::Cell;

use pliron::attribute::{AttrObj, Attribute};
use pliron::builtin::types::UnitType;
use pliron::context::Context;
use pliron::identifier::Identifier;
use pliron::r#type::TypeHandle;

use super::layout::List;
use crate::constraint::{Expected, Fields, Types, type_of_attr};
use crate::{Arity, Constraint, Kind, OpDef, Slot, type_of};

/// The fields of a draft, as constraints see them.
pub(crate) struct Known<'a> {
    ctx: &'a Context,
    def: &'static OpDef,
    slots: &'a [Slot],
    pub written: &'a [Slot],
    pub trusts_values: bool,
    pub dictionary: &'a [(Identifier, AttrObj)],
    /// The fields whose inference is under way, which must not be asked again.
    asking: Cell<u64>,
}

/// The types of an op's results, and how many each field has.
pub(super) struct Results {
    pub types: Vec<TypeHandle>,
    /// Empty unless they are segmented.
    pub sizes: Vec<u32>,
}

impl<'a> Known<'a> {
    #[inline]
    pub fn new(ctx: &'a Context, def: &'static OpDef, slots: &'a [Slot]) -> Self {
        Known { ctx, def, slots, written: &[], trusts_values: true, dictionary: &[], asking: Cell::new(0) }
    }

    #[inline]
    pub(super) fn results(&self) -> Results {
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
                Some(type_of(self.ctx, *value))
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
            (Slot::Value(value), _) if self.trusts_values => Some(type_of(self.ctx, *value)),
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
            return Some(slot.all_values().map(|value| type_of(self.ctx, value)).collect());
        }
        match self.infer(field) {
            Expected::List(types, _) => Some(types),
            Expected::Each(ty) => Some(Types::from_elem(ty, count)),
            _ => (!is_operand).then(Types::new),
        }
    }
}
