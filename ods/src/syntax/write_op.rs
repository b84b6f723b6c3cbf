//! Writes the fields of an op.

use alloc::vec::Vec;

use pliron::attribute::attr_should_outline;
use pliron::context::Ptr;
use pliron::identifier::Identifier;
use pliron::irfmt::outlined::OUTLINED_ATTR_MARKER;
use pliron::operation::Operation;

use super::engine::{self, AnyWriter, Source};
use super::format::{Part, Show};
use crate::ir::layout::is_segment_key;
use crate::ir::view::View;
use crate::param::write_list;
use crate::{Arity, Format, Gap, Kind, OpDef, Param, Writer, type_of};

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
