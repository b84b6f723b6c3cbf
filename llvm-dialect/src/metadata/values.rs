//! Values as metadata: what debug records and `metadata` arguments share.

use alloc::{vec, vec::Vec};

use ods::{Directive, Param, ReadResult, Reader, Start, Writer};
use pliron::{
    context::{Context, Ptr},
    operation::Operation,
    result::Result,
    r#type::Typed,
    value::Value,
};

use super::{MdOperandAttr, MdValueAttr};
use crate::{require, types::TypeKind};

/// In the data of each op that is a debug record.
pub(crate) struct RecordMarker;

/// Whether `op` is a debug record, which takes no part in what the program does.
pub fn is_debug_record(ctx: &Context, op: Ptr<Operation>) -> bool {
    ods::def_of(ctx, op).is_some_and(|def| def.data::<RecordMarker>().is_some())
}

pub(crate) fn fit_values(ctx: &Context, values: &[Value], form: &MdValueAttr) -> Result<()> {
    let is_plain =
        |value: &Value| !matches!(TypeKind::of(ctx, value.get_type(ctx)), TypeKind::Metadata | TypeKind::Void);
    require(values.iter().all(is_plain), "metadata cannot wrap a value of type `metadata` or `void`")?;
    match form {
        MdValueAttr::Value => require(values.len() == 1, "it needs one value, or the form `arg_list`"),
        MdValueAttr::ArgList => Ok(()),
        MdValueAttr::Metadata(operand) => require(
            values.is_empty() && *operand != MdOperandAttr::Null,
            "metadata in place of values takes no value, and is not null",
        ),
    }
}

/// In `.ll`: `i32 %x`, `!DIArgList(i32 %x, i32 %y)`, a node or a string.
pub(crate) struct MdValues;

impl Directive for MdValues {
    type Fields = (Vec<Value>, MdValueAttr);
    const START: Start = Start::OneOf(&[Start::Text("!"), Start::TypedValue]);

    fn read(reader: &mut dyn Reader, (): ()) -> ReadResult<Self::Fields> {
        if !reader.sees(&Start::Text("!")) {
            return Ok((vec![reader.typed_value()?.0], MdValueAttr::Value));
        }
        if !reader.sees(&Start::Text("!DIArgList(")) {
            return Ok((Vec::new(), MdValueAttr::Metadata(MdOperandAttr::read(reader)?)));
        }
        let mut values = Vec::new();
        ods::read_list(reader, "!DIArgList(", ")", &mut |reader| {
            reader.typed_value().map(|(value, _)| values.push(value))
        })?;
        Ok((values, MdValueAttr::ArgList))
    }

    fn write(writer: &mut dyn Writer, (values, form): Self::Fields, (): ()) {
        match &form {
            MdValueAttr::Metadata(operand) => return operand.write(writer),
            MdValueAttr::ArgList => writer.text("!DIArgList("),
            MdValueAttr::Value => {}
        }
        ods::write_list(writer, values.len(), &mut |writer, index| writer.typed_value(values[index]));
        if form == MdValueAttr::ArgList {
            writer.text(")");
        }
    }
}
