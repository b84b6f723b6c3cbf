//! pliron text: the engine behind pliron's `Parsable` and `Printable`.
#![allow(missing_docs, reason = "it has items that only generated code uses")]

mod generic;
mod module;
mod reader;
mod screen;
mod writer;

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use pliron::context::{Context, Ptr};
use pliron::identifier::Identifier;
use pliron::input_error;
use pliron::irfmt::parsers::process_parsed_ssa_defs;
use pliron::irfmt::printers::printable_from_fn;
use pliron::location::Location;
use pliron::op::OpObj;
use pliron::operation::Operation;
use pliron::parsable::{ParseResult, StateStream};
use pliron::printable::{Printable, State};

use super::write_op::{is_printable, write_view};
use crate::ir::view::View;
use crate::param::write_list;
use crate::{Draft, OpDef, ReadResult, Reader, Start, Syntax, Writer, read_op};
pub use generic::generic_form;
pub use module::read_module;
use reader::PlironReader;
use writer::PlironWriter;

/// pliron's own text, in which `format(..)` is written.
pub const PLIRON: Syntax = Syntax {
    name: "pliron",
    value: Start::Word,
    ty: Start::Dotted,
    typed_value: Start::Word,
    block: Start::Text("^"),
    attr: Start::Dotted,
    end: Start::OneOf(&[Start::Then("!", &Start::Integer), Start::Text(";"), Start::Text("^"), Start::Text("}")]),
    values_need_types: false,
    forwards_operands: true,
};

/// Runs a reader as one of pliron's parsers.
pub fn parse<'a, T>(stream: &mut StateStream<'a>, read: fn(&mut dyn Reader) -> ReadResult<T>) -> ParseResult<'a, T> {
    let mut value = None;
    let ((), commit) = PlironReader::run(stream, &mut |reader| read(reader).map(|read| value = Some(read)))?;
    Ok((value.expect("the reader succeeded"), commit))
}

pub fn parse_op<'a>(
    stream: &mut StateStream<'a>,
    def: &'static OpDef,
    names: Vec<(Identifier, Location)>,
) -> ParseResult<'a, OpObj> {
    use pliron::parsable::StreamLocation;
    let location = stream.loc();
    let mut draft = Draft::new(def);
    PlironReader::run(stream, &mut |reader| read_op(reader, &def.formats[0], &mut draft))?;
    let op = draft.build(stream.state.ctx);
    let results = op.deref(stream.state.ctx).get_num_results();
    if results != names.len() {
        Err(input_error!(location, "`{}` has {results} result(s), but {} name(s) before `=`", def.name, names.len()))?;
    }
    process_parsed_ssa_defs(stream, &names, op)?;
    Ok(((def.concrete.0)(op), pliron::combine::error::Commit::Commit(())))
}

/// Runs a writer as one of pliron's printers.
pub fn print(ctx: &Context, state: &State, out: &mut fmt::Formatter, write: &dyn Fn(&mut dyn Writer)) -> fmt::Result {
    let mut writer = PlironWriter::new(ctx, state, out);
    write(&mut writer);
    writer.finish()
}

/// What `write` prints in pliron text.
pub fn show(ctx: &Context, write: &dyn Fn(&mut dyn Writer)) -> String {
    printable_from_fn(|ctx, state, out| print(ctx, state, out, write)).disp(ctx).to_string()
}

pub fn print_op(
    def: &'static OpDef,
    op: Ptr<Operation>,
    ctx: &Context,
    state: &State,
    out: &mut fmt::Formatter,
) -> fmt::Result {
    let operation = op.deref(ctx);
    // An op that breaks its declaration is still shown whole, in the generic form.
    let Some(view) = View::new(ctx, def, &operation).ok().filter(is_printable) else {
        return generic_form(op).fmt(ctx, state, out);
    };
    let mut writer = PlironWriter::new(ctx, state, out);
    let results = operation.get_num_results();
    if results > 0 {
        write_list(&mut writer, results, &mut |writer, index| writer.value(operation.get_result(index)));
        writer.raw(" = ");
    }
    writer.raw(def.name);
    writer.text(" ");
    write_view(&mut writer, &view, &def.formats[0], op);
    writer.finish()
}
