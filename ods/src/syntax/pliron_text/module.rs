//! Reads a whole text of pliron IR.

use alloc::format;
use alloc::string::String;

use pliron::builtin::ops::ModuleOp;
use pliron::combine::parser::char::spaces;
use pliron::combine::stream::position::SourcePosition;
use pliron::combine::{Parser, eof};
use pliron::context::Context;
use pliron::input_error;
use pliron::location::{Location, Source};
use pliron::operation::{Operation, OperationParserConfig};
use pliron::parsable::{Parsable, State, state_stream_from_iterator};
use pliron::result::{Error, Result, StringError};

use super::reader::located;
use super::screen::screen;

/// Reads one `builtin.module` in pliron text with pliron's parser, and [verifies](crate::verify()) it.
/// Errors and ops are located in `source`.
///
/// # Errors
/// If `text` is anything else, or passes one of the [`limits`](crate::limits). Unlike pliron's
/// parser alone, it does not panic on bad text or ignore what follows the module.
pub fn read_module(ctx: &mut Context, text: &[u8], source: Source) -> Result<ModuleOp> {
    let text = text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(text);
    let refuse = |at: usize, message: String| error_at(&text[..at], source, message);
    let text = str::from_utf8(text).map_err(|error| {
        let at = error.valid_up_to();
        refuse(at, format!("pliron text must be UTF-8; in a string, write this byte as `\\x{:02X}`", text[at]))
    })?;
    screen(text).map_err(|(at, message)| refuse(at, message))?;

    let stream = state_stream_from_iterator(text.chars(), State::new(ctx, source));
    let module = Operation::parser(OperationParserConfig { look_for_outlined_attrs: true });
    let (op, _) =
        (spaces().with(module).skip(spaces()).skip(eof()).parse(stream)).map_err(|errors| located(errors, source))?;
    if let Err(error) = crate::verify(op, ctx) {
        Operation::erase(op, ctx);
        return Err(error);
    }
    Ok(Operation::get_op(op, ctx).expect("the text starts with `builtin.module`"))
}

/// An error at the end of `before`, which is valid UTF-8.
fn error_at(before: &[u8], src: Source, message: String) -> Error {
    let lines = String::from_utf8_lossy(before);
    let line = lines.split('\n').count();
    let column = 1 + lines.rsplit('\n').next().map_or(0, |last| last.chars().count());
    let [line, column] = [line, column].map(|number| number.try_into().unwrap_or(i32::MAX));
    input_error!(Location::SrcPos { src, pos: SourcePosition { line, column } }, StringError(message))
}
