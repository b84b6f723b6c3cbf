//! Reads a whole text of pliron IR.

use alloc::format;
use alloc::string::{String, ToString};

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
use crate::syntax::start::is_word_byte;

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
    let (op, _) = (spaces().with(module).skip(spaces()).skip(eof()).parse(stream))
        .map_err(|errors| at_first_use(text, located(errors, source)))?;
    if let Err(error) = crate::verify(op, ctx) {
        Operation::erase(op, ctx);
        return Err(error);
    }
    Ok(Operation::get_op(op, ctx).expect("the text starts with `builtin.module`"))
}

/// pliron reports an undefined name at the start of its scope. This moves the error to where the name next stands.
fn at_first_use(text: &str, error: Error) -> Error {
    let message = error.err.to_string();
    let name = message.split_once("Identifier ").and_then(|(_, rest)| rest.split_once(" was not resolved"));
    let (Some((name, _)), Location::SrcPos { src, pos }) = (name, &error.loc) else { return error };
    let start: usize = text.split_inclusive('\n').take(pos.line.max(1) as usize - 1).map(str::len).sum();
    let is_name_byte = |at: Option<usize>| {
        at.and_then(|at| text.as_bytes().get(at))
            .is_some_and(|&byte| is_word_byte(byte) || matches!(byte, b'.' | b'@' | b'"'))
    };
    let mut uses = text[start..].match_indices(name).map(|(at, _)| start + at);
    match uses.find(|at| !is_name_byte(at.checked_sub(1)) && !is_name_byte(Some(at + name.len()))) {
        Some(at) => error_at(&text.as_bytes()[..at], *src, format!("`{name}` is not defined")),
        None => error,
    }
}

/// An error at the end of `before`, which is valid UTF-8.
fn error_at(before: &[u8], src: Source, message: String) -> Error {
    let lines = String::from_utf8_lossy(before);
    let line = lines.split('\n').count();
    let column = 1 + lines.rsplit('\n').next().map_or(0, |last| last.chars().count());
    let [line, column] = [line, column].map(|number| number.try_into().unwrap_or(i32::MAX));
    input_error!(Location::SrcPos { src, pos: SourcePosition { line, column } }, StringError(message))
}
