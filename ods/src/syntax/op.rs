//! Reads and writes the fields of an op.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use pliron::attribute::attr_should_outline;
use pliron::builtin::attributes::BoolAttr;
use pliron::builtin::ops::ForwardRefOp;
use pliron::context::{Context, Ptr};
use pliron::identifier::Identifier;
use pliron::irfmt::outlined::OUTLINED_ATTR_MARKER;
use pliron::operation::Operation;
use pliron::r#type::Typed;
use pliron::value::Value;

use super::engine::{self, AnyReader, AnyWriter, Sink, Source};
use super::format::{Part, Show};
use crate::ir::layout::is_segment_key;
use crate::ir::view::View;
use crate::param::{read_list, write_list};
use crate::{
    Arity, Draft, Format, Gap, Kind, OpDef, Param, ReadResult, Reader, Slot, Start, Writer, show_type, type_of,
};

/// Reads an op's text in one of its formats into `draft`, for [`Draft::build`] to create.
pub fn read_op(reader: &mut impl Reader, format: &Format, draft: &mut Draft) -> ReadResult<()> {
    draft.trusts_values = reader.syntax().values_need_types;
    if format.listed != 0 {
        for (index, field) in draft.def.indexed().filter(|(index, _)| format.listed & 1 << index != 0) {
            *draft.slot(index) = field.attr().and_then(|attr| attr.def.list).map(|list| (list.empty)()).into();
        }
    }
    engine::read(reader, format.elements, draft)?;
    if draft.written.is_empty() {
        return Ok(());
    }
    check_written_types(reader.ctx(), draft).map_err(|problem| reader.error(format!("`{}`: {problem}", draft.def.name)))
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

/// Writes a verified op in one of its formats. An op with the wrong number of operands, results,
/// regions or successors writes nothing and gives `false`.
pub fn write_op<'c>(writer: &mut impl Writer<'c>, def: &'static OpDef, format: &Format, op: Ptr<Operation>) -> bool {
    let ctx = writer.ctx();
    View::new(ctx, def, &op.deref(ctx)).as_ref().map(|view| write_view(writer, view, format, op)).is_ok()
}

/// Whether the op has every attribute that its formats print, and keeps their rules.
pub(super) fn is_printable(view: &View) -> bool {
    let fits = view.def.indexed().all(|(index, field)| match (field.kind, view.stored(index)) {
        (Kind::Attribute(attr), Some(stored)) => (attr.def.accepts)(view.ctx, &**stored),
        (Kind::Attribute(_), None) => field.arity != Arity::One,
        (Kind::Successor(Some(operands), _), _) => view.forwards_evenly(index, operands),
        _ => true,
    });
    fits && view.def.traits.iter().all(|rule| view.check_rule(rule).is_ok())
}

pub(super) fn write_view<'c>(writer: &mut impl Writer<'c>, view: &View, format: &Format, op: Ptr<Operation>) {
    engine::write(writer, format.elements, &Printing { view, op, printed: format.printed }, 0);
}

struct Printing<'v, 'a> {
    view: &'v View<'a>,
    op: Ptr<Operation>,
    printed: u64,
}

impl Printing<'_, '_> {
    #[inline]
    fn write_value<'c>(&self, writer: &mut (impl AnyWriter<'c> + ?Sized), field: u8, show: Show, index: usize) {
        let op = self.view.op;
        match (self.view.def.at(field).kind, show) {
            (Kind::Result(_), _) => writer.ty(op.get_type(index)),
            (_, Show::Value) => writer.value(op.get_operand(index)),
            (_, Show::Type) => writer.ty(type_of(self.view.ctx, op.get_operand(index))),
            (_, Show::Both) => writer.typed_value(op.get_operand(index)),
        }
    }

    fn write_field<'c>(&self, writer: &mut (impl AnyWriter<'c> + ?Sized), field: u8, item: usize) {
        let view = self.view;
        if let Some(attr) = view.def.at(field).attr() {
            view.with_attr(field, |stored| (attr.def.write)(stored, writer.erased()));
            return;
        }
        match (view.def.at(field).kind, view.range(field).nth(item)) {
            (Kind::Successor(forwarded, _), Some(index)) => {
                writer.block(view.op.get_successor(index));
                if forwarded.is_some() && writer.syntax().forwards_operands {
                    let operands = view.forwarded(field, item);
                    writer.text("(");
                    write_list(writer.erased(), operands.len(), &mut |writer, index| {
                        writer.value(view.op.get_operand(operands.start + index))
                    });
                    writer.text(")");
                }
            }
            (Kind::Region(_), Some(index)) => {
                writer.begin();
                writer.pliron(&view.op.get_region(index));
                *writer.gap() = Gap::Loose;
            }
            _ => {}
        }
    }

    fn write_dictionary(&self, writer: &mut dyn Writer, prefix: &str, always: bool) {
        let View { ctx, def, op, .. } = *self.view;
        let is_printed = |key: &Identifier| {
            def.indexed().any(|(index, field)| {
                self.printed & 1 << index != 0 && field.attr().is_some_and(|attr| attr.key == key)
            })
        };
        let rest = op.attributes.0.iter().filter(|(key, attr)| {
            !is_printed(key)
                && !attr.is::<pliron::builtin::attributes::GivenNamesAttr>()
                && !is_segment_key(def, key)
                && !attr_should_outline(&***attr, ctx)
        });
        let rest: Vec<_> = rest.collect();
        if rest.is_empty() && !always {
            return;
        }
        if !always {
            writer.text(prefix);
        }
        if *writer.gap() == Gap::Word {
            *writer.gap() = Gap::Loose;
        }
        writer.text("[");
        write_list(writer, rest.len(), &mut |writer, index| {
            rest[index].0.write(writer);
            writer.raw(":");
            writer.attr(&**rest[index].1);
        });
        writer.text("]");
    }
}

impl Source for Printing<'_, '_> {
    #[inline]
    fn is_present(&self, field: u8) -> bool {
        self.view.is_present(field)
    }

    fn is_in_struct(&self, field: u8) -> bool {
        self.view.def.at(field).arity == Arity::One || self.is_present(field)
    }

    fn count(&self, field: u8) -> usize {
        self.view.count(field)
    }

    #[inline]
    fn write<'c>(&self, writer: &mut (impl AnyWriter<'c> + ?Sized), part: Part, item: usize) {
        let view = self.view;
        match part {
            Part::Value(field, show) => {
                if let Some(index) = view.range(field).nth(item) {
                    self.write_value(writer, field, show, index);
                }
            }
            Part::Outlinable(field)
                if view.stored(field).is_some_and(|attr| attr_should_outline(&**attr, view.ctx)) =>
            {
                writer.text(OUTLINED_ATTR_MARKER);
            }
            Part::Field(field) | Part::Outlinable(field) => self.write_field(writer, field, item),
            Part::Row(field, show) => {
                let row = view.row(field, item);
                write_list(writer.erased(), row.len(), &mut |writer, index| {
                    self.write_value(writer, field, show, row.start + index)
                });
            }
            Part::Item(field) => {
                if let Some(list) = view.def.at(field).attr().and_then(|attr| attr.def.list) {
                    view.with_attr(field, |attr| (list.write)(attr, item, writer.erased()));
                }
            }
            Part::Qualified(field) => _ = view.with_attr(field, |attr| writer.attr(attr)),
            Part::Flag(_) => {}
            Part::Custom(directive) => (directive.write)(writer.erased(), self.op),
            Part::Dict(prefix, always) => self.write_dictionary(writer.erased(), prefix, always),
        }
    }
}
