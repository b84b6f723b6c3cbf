//! The form that any declared op has, even one that breaks its declaration:
//! `ods.generic "dialect.op" (operands) [successors] [attributes]: <(types) -> (types)> regions`.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt;

use pliron::attribute::AttributeDict;
use pliron::context::{Context, Ptr};
use pliron::derive::pliron_op;
use pliron::identifier::Identifier;
use pliron::irfmt::parsers::process_parsed_ssa_defs;
use pliron::irfmt::printers::printable_from_fn;
use pliron::location::Location;
use pliron::op::{Op, OpObj};
use pliron::operation::Operation;
use pliron::parsable::{Parsable, ParseResult, StateStream};
use pliron::printable::{Printable, State};
use pliron::r#type::TypeHandle;

use super::{parse, print};
use crate::param::{read_list, write_list};
use crate::{Param, ReadResult, Reader, Start, Writer, op_named};

/// Shows `op` in the generic form, which spells out all that it stores and uses none of its formats.
pub fn generic_form(op: Ptr<Operation>) -> impl Printable {
    printable_from_fn(move |ctx, state, out| print(ctx, state, out, &|writer| write(writer, op)))
}

fn write_each<T>(writer: &mut dyn Writer, [open, close]: [&str; 2], items: &[T], write: fn(&mut dyn Writer, &T)) {
    writer.text(open);
    write_list(writer, items.len(), &mut |writer, index| write(writer, &items[index]));
    writer.text(close);
}

fn write(writer: &mut dyn Writer, op: Ptr<Operation>) {
    let ctx = writer.ctx();
    let (name, op) = (format!("{}", Operation::get_opid(op, ctx)), op.deref(ctx));
    if op.get_num_results() > 0 {
        write_each(writer, ["", "="], &Vec::from_iter(op.results()), |writer, result| writer.value(*result));
    }
    writer.text("ods.generic");
    name.write(writer);
    write_each(writer, [" (", ")"], &Vec::from_iter(op.operands()), |writer, operand| writer.value(*operand));
    write_each(writer, ["[", "] "], &Vec::from_iter(op.successors()), |writer, block| writer.block(*block));
    writer.pliron(&op.attributes.clone_skip_outlined(ctx));
    write_each(writer, [": <(", ")"], &Vec::from_iter(op.operand_types(ctx)), |writer, ty| writer.ty(*ty));
    write_each(writer, ["-> (", ")>"], &Vec::from_iter(op.result_types()), |writer, ty| writer.ty(*ty));
    op.regions().for_each(|region| writer.pliron(&region));
}

fn read_each<T>(
    reader: &mut dyn Reader,
    [open, close]: [&str; 2],
    read: fn(&mut dyn Reader) -> ReadResult<T>,
) -> ReadResult<Vec<T>> {
    let mut items = vec![];
    read_list(reader, open, close, &mut |reader| read(reader).map(|item| items.push(item))).map(|()| items)
}

fn read(reader: &mut dyn Reader) -> ReadResult<Ptr<Operation>> {
    let name = String::read(reader)?;
    let def = op_named(&name).ok_or_else(|| reader.error(format!("no op is declared as {name:?}")))?;
    let operands = read_each(reader, ["(", ")"], |reader| reader.value(None))?;
    let successors = read_each(reader, ["[", "]"], |reader| reader.block())?;
    let mut attributes = AttributeDict::default();
    reader.pliron(&mut |stream| AttributeDict::parse(stream, ()).map(|(read, commit)| (attributes = read, commit)))?;
    if read_each(reader, [": <(", ")"], TypeHandle::read)?.len() != operands.len() {
        return Err(reader.error(format!("expected a type for each of the {} operand(s)", operands.len())));
    }
    let results = read_each(reader, ["-> (", ")"], TypeHandle::read)?;
    reader.expect(">")?;
    let op = Operation::new(reader.ctx(), def.concrete, results, operands, successors, 0);
    op.deref_mut(reader.ctx()).attributes = attributes;
    while reader.sees(&Start::Text("{")) {
        reader.region(op)?;
    }
    Ok(op)
}

/// Exists only in text: its parser gives the op that it names.
#[pliron_op(name = "ods.generic", verifier = "succ")]
struct GenericOp;

impl Printable for GenericOp {
    fn fmt(&self, ctx: &Context, state: &State, out: &mut fmt::Formatter) -> fmt::Result {
        generic_form(self.get_operation()).fmt(ctx, state, out)
    }
}

impl Parsable for GenericOp {
    type Arg = Vec<(Identifier, Location)>;
    type Parsed = OpObj;

    fn parse<'a>(stream: &mut StateStream<'a>, names: Self::Arg) -> ParseResult<'a, OpObj> {
        let location = pliron::parsable::StreamLocation::loc(stream);
        let (op, commit) = parse(stream, read)?;
        let results = op.deref(stream.state.ctx).get_num_results();
        if results != names.len() {
            Err(pliron::input_error!(
                location,
                "the op has {results} result(s), but {} name(s) before `=`",
                names.len()
            ))?;
        }
        process_parsed_ssa_defs(stream, &names, op)?;
        Ok((Operation::get_op_dyn(op, stream.state.ctx), commit))
    }
}
