//! Locations, errors and the limit on nesting.

use std::fmt::Display;

use pliron::{
    combine::stream::position::SourcePosition,
    input_error,
    location::{Location, Source},
    result::{Error, Result},
};

use super::Reader;
use crate::limits::MAX_NESTING;

/// The last position that was located. The next costs only the distance to it.
pub(super) struct Lines {
    source: Source,
    /// Whether bytes are characters.
    is_ascii: bool,
    pos: usize,
    line: usize,
    column: usize,
}

impl Lines {
    pub(super) fn new(source: Source, src: &[u8]) -> Self {
        Self { source, is_ascii: src.is_ascii(), pos: 0, line: 1, column: 1 }
    }

    fn move_to(&mut self, src: &[u8], pos: usize) {
        let characters = |bytes: &[u8]| match self.is_ascii {
            true => bytes.len(),
            false => count_where(bytes, |byte| byte & 0xC0 != 0x80),
        };
        let between = &src[pos.min(self.pos)..pos.max(self.pos)];
        let breaks = count_where(between, |byte| byte == b'\n');
        let moved = |from: usize, by: usize| if pos < self.pos { from - by } else { from + by };
        self.line = moved(self.line, breaks);
        self.column = match breaks {
            0 => moved(self.column, characters(between)),
            _ => 1 + characters(src[..pos].rsplit(|&byte| byte == b'\n').next().unwrap_or_default()),
        };
        self.pos = pos;
    }
}

/// A sum of bytes is quick for the short stretch between two instructions, and vectorises too.
fn count_where(bytes: &[u8], test: impl Fn(u8) -> bool) -> usize {
    bytes
        .chunks(u8::MAX.into())
        .map(|chunk| usize::from(chunk.iter().map(|&byte| u8::from(test(byte))).sum::<u8>()))
        .sum()
}

impl Reader<'_> {
    /// The line and column of the byte at `pos`.
    pub fn loc(&mut self, pos: usize) -> Location {
        self.lines.move_to(self.src, pos.min(self.src.len()));
        let [line, column] = [self.lines.line, self.lines.column].map(|n| n.try_into().unwrap_or(i32::MAX));
        Location::SrcPos { src: self.lines.source, pos: SourcePosition { line, column } }
    }

    #[cold]
    pub fn error(&mut self, pos: usize, message: impl Display) -> Error {
        input_error!(self.loc(pos), "{message}")
    }

    /// Says what should come next, and what does.
    #[cold]
    pub fn expected(&mut self, what: impl Display) -> Error {
        let found = self.describe_token();
        self.error(self.pos, format_args!("expected {what}, found {found}"))
    }

    pub(super) fn describe_token(&self) -> String {
        const SHOWN: usize = 40;
        let rest = String::from_utf8_lossy(&self.src[self.pos..self.src.len().min(self.pos + SHOWN)]);
        let ends_token = |c: char| c.is_ascii_whitespace() || "()[]{}<>,=".contains(c);
        let token = &rest[..rest.find(ends_token).map_or(rest.len(), |end| end.max(1))];
        match token {
            "" => "the end of the text".into(),
            _ => format!("`{}`", token.replace(char::is_control, "\u{FFFD}")),
        }
    }

    /// Gives an error that has no location that of `pos`.
    pub fn locate<T>(&mut self, pos: usize, result: Result<T>) -> Result<T> {
        result.map_err(|error| ods::locate_error(error, &self.loc(pos)))
    }

    /// Runs `read` one level deeper.
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.descend()?;
        let result = read(self);
        self.depth -= 1;
        result
    }

    pub(super) fn descend(&mut self) -> Result<()> {
        if self.depth == MAX_NESTING {
            return Err(self.error(self.pos, format_args!("this nests deeper than the limit of {MAX_NESTING}")));
        }
        self.depth += 1;
        Ok(())
    }
}
