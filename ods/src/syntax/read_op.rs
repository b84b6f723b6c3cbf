//! Reads the fields of an op.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use pliron::builtin::attributes::BoolAttr;
use pliron::builtin::ops::ForwardRefOp;
use pliron::context::Context;
use pliron::identifier::Identifier;
use pliron::input_error;
use pliron::irfmt::outlined::OUTLINED_ATTR_MARKER;
use pliron::operation::Operation;
use pliron::result::StringError;
use pliron::r#type::Typed;
use pliron::value::Value;

use super::engine::{self, AnyReader, Sink};
use super::format::{Part, Show};
use crate::ir::layout::is_segment_key;
use crate::param::read_list;
use crate::{Arity, Draft, Format, Kind, Param, ReadResult, Reader, Slot, Start, show_type};

/// Reads an op's text in one of its formats into `draft`, for [`Draft::build`] to create.
pub fn read_op(reader: &mut impl Reader, format: &Format, draft: &mut Draft) -> ReadResult<()> {
    draft.trusts_values = reader.syntax().values_need_types;
    let start = (!draft.trusts_values).then(|| reader.location());
    if format.listed != 0 {
        for (index, field) in draft.def.indexed().filter(|(index, _)| format.listed & 1 << index != 0) {
            *draft.slot(index) = field.attr().and_then(|attr| attr.def.list).map(|list| (list.empty)()).into();
        }
    }
    engine::read(reader, format.elements, draft)?;
    if draft.written.is_empty() {
        return Ok(());
    }
    check_written_types(reader.ctx(), draft).map_err(|problem| {
        let location = start.unwrap_or_else(|| reader.location());
        Box::new(input_error!(location, StringError(format!("`{}`: {problem}", draft.def.name))))
    })
}

fn check_written_types(ctx: &Context, draft: &Draft) -> Result<(), String> {
    for ((written, slot), field) in draft.written.iter().zip(&draft.slots).zip(draft.def.fields) {
        if matches!(written, Slot::Empty) {
            continue;
        }
        let (types, count) = (written.types(), slot.all_values().count());
        if types.len() != count {
            return Err(format!("`{}` has {count} value(s), but {} type(s)", field.name, types.len()));
        }
        let is_forward = |value: Value| value.defining_op().is_some_and(|op| Operation::is_op::<ForwardRefOp>(op, ctx));
        if let Some((value, ty)) =
            slot.all_values().zip(types).find(|(value, ty)| value.get_type(ctx) != **ty && !is_forward(*value))
        {
            let (written, found) = (show_type(ctx, *ty), show_type(ctx, value.get_type(ctx)));
            return Err(format!("operand `{}` is written with type {written}, but has type {found}", field.name));
        }
    }
    Ok(())
}

impl Draft {
    /// Reads the value that comes after `item` others of its field, or its type, or both.
    #[inline]
    fn read_value(
        &mut self,
        reader: &mut (impl AnyReader + ?Sized),
        field: u8,
        show: Show,
        item: usize,
    ) -> ReadResult<Option<Value>> {
        let (value, ty) = match show {
            Show::Value => {
                let ty = if self.trusts_values { self.known(reader.ctx()).operand_type(field, item) } else { None };
                (Some(reader.value(ty)?), None)
            }
            Show::Type => (None, Some(reader.ty()?)),
            Show::Both => reader.typed_value().map(|(value, ty)| (Some(value), (!self.trusts_values).then_some(ty)))?,
        };
        if let Some(ty) = ty {
            self.type_slot(field).push_type(ty);
        }
        Ok(value)
    }

    fn read_row(&mut self, reader: &mut dyn Reader, field: u8, show: Show) -> ReadResult<()> {
        let (start, again): (&Start, &Start) = match show {
            Show::Value => (&Start::Value, &Start::Then(",", &Start::Value)),
            Show::Type => (&Start::Type, &Start::Then(",", &Start::Type)),
            Show::Both => (&Start::TypedValue, &Start::Then(",", &Start::TypedValue)),
        };
        let before = if self.trusts_values && show == Show::Value { self.get(field).all_values().count() } else { 0 };
        let mut row = Vec::new();
        let mut more = reader.sees(start);
        while more {
            row.extend(self.read_value(reader, field, show, before + row.len())?);
            more = reader.sees(again) && reader.eat(",");
        }
        if show != Show::Type {
            self.slot(field).push_row(row);
        }
        Ok(())
    }

    fn read_field(&mut self, reader: &mut (impl AnyReader + ?Sized), field: u8) -> ReadResult<()> {
        match self.def.at(field).kind {
            Kind::Attribute(attr) => *self.slot(field) = Slot::Attr((attr.def.read)(reader.erased())?),
            Kind::Successor(forwarded, _) => {
                let block = reader.block()?;
                self.slot(field).push_block(block);
                if let Some(operands) = forwarded.filter(|_| reader.syntax().forwards_operands) {
                    let mut row = Vec::new();
                    read_list(reader.erased(), "(", ")", &mut |reader| {
                        reader.value(None).map(|value| row.push(value))
                    })?;
                    match self.def.at(operands).arity {
                        Arity::Nested => self.slot(operands).push_row(row),
                        _ => *self.slot(operands) = Slot::Values(row),
                    }
                }
            }
            _ => {
                let concrete = self.def.concrete;
                let create = || Operation::new(reader.ctx(), concrete, Vec::new(), Vec::new(), Vec::new(), 0);
                let shell = *self.shell.get_or_insert_with(create);
                reader.region(shell)?;
                let before = if let Slot::Regions(count) = self.get(field) { *count } else { 0 };
                *self.slot(field) = Slot::Regions(before + 1);
            }
        }
        Ok(())
    }

    fn read_dictionary(&mut self, reader: &mut dyn Reader, prefix: &str, always: bool) -> ReadResult<()> {
        if !always && !reader.eat(prefix) {
            return Ok(());
        }
        let mut seen = pliron::utils::table::HSet::default();
        read_list(reader, "[", "]", &mut |reader| {
            let key = Identifier::read(reader)?;
            let mut fields = self.def.fields.iter().zip(&self.slots);
            let is_read =
                fields.any(|(field, slot)| slot.attr().is_some() && field.attr().is_some_and(|attr| *attr.key == key));
            if is_read || is_segment_key(self.def, &key) || !seen.insert(key.clone()) {
                return Err(reader.error(format!("attribute `{key}` is given twice")));
            }
            reader.expect(":")?;
            self.add_attr(key, reader.attr()?);
            Ok(())
        })
    }
}

impl Sink for Draft {
    #[inline]
    fn read(&mut self, reader: &mut (impl AnyReader + ?Sized), part: Part) -> ReadResult<()> {
        match part {
            Part::Value(field, show) => {
                if let Some(value) = self.read_value(reader, field, show, self.get(field).values().len())? {
                    self.slot(field).push_value(value);
                }
            }
            Part::Outlinable(_) if reader.eat(OUTLINED_ATTR_MARKER) => {}
            Part::Field(field) | Part::Outlinable(field) => self.read_field(reader, field)?,
            Part::Row(field, show) => self.read_row(reader.erased(), field, show)?,
            Part::Item(field) => {
                let list = self.def.at(field).attr().and_then(|attr| attr.def.list);
                if let (Some(list), Slot::Attr(attr)) = (list, self.slot(field)) {
                    (list.read)(&mut **attr, reader.erased())?;
                }
            }
            Part::Qualified(field) => *self.slot(field) = Slot::Attr(reader.attr()?),
            Part::Flag(field) => *self.slot(field) = Slot::Attr(Box::new(BoolAttr::new(true))),
            Part::Custom(directive) => (directive.read)(reader.erased(), self)?,
            Part::Dict(prefix, always) => self.read_dictionary(reader.erased(), prefix, always)?,
        }
        Ok(())
    }
}
