//! A format, as the table that the macros emit.
#![allow(missing_docs, reason = "it has items that only generated code uses")]

use pliron::context::Ptr;
use pliron::operation::Operation;

use super::start::same_bytes;
use crate::{Draft, ReadResult, Reader, Start, Syntax, Writer};

/// The form of an op, type or attribute in one syntax.
pub struct Format {
    /// The name of the syntax.
    pub syntax: &'static str,
    /// The format as it was declared.
    pub source: &'static str,
    /// How its text starts.
    pub start: Start,
    #[doc(hidden)]
    pub elements: &'static [Element],
    /// One bit for each attribute field that it prints, and that the dictionary therefore skips.
    #[doc(hidden)]
    pub printed: u64,
    /// One bit for each attribute field that it reads item by item.
    #[doc(hidden)]
    pub listed: u64,
}

impl Format {
    #[inline]
    pub(crate) fn is_for(&self, syntax: &Syntax) -> bool {
        same_bytes(self.syntax.as_bytes(), syntax.name.as_bytes())
    }

    /// The literal that the format always starts with.
    #[inline]
    pub fn leading_text(&self) -> Option<&'static str> {
        match self.elements.first() {
            Some(Element::Text(text)) => Some(text),
            _ => None,
        }
    }
}

pub enum Element {
    Text(&'static str),
    Newline,
    Indent(&'static [Element]),
    Part(Part),
    Optional(&'static Group),
    /// The anchor is the list that gives the count, and the flag asks for commas.
    Repeat(&'static Group, bool),
    AnyOrder(&'static [Group]),
    /// What stands between key and value, then each key with its field.
    Struct(&'static str, &'static [(&'static str, u8)]),
}

pub struct Group {
    pub anchor: u8,
    pub start: Start,
    /// In a repeat group, how a further round starts.
    pub again: Start,
    pub body: &'static [Element],
    pub otherwise: &'static [Element],
}

/// One item of a field: the current one inside a repeat group, and else the only one.
#[derive(Clone, Copy)]
pub enum Part {
    Field(u8),
    Value(u8, Show),
    /// One comma-separated list of a list of lists.
    Row(u8, Show),
    /// An item of a list attribute.
    Item(u8),
    /// An attribute that pliron may print out of line.
    Outlinable(u8),
    Qualified(u8),
    /// Prints nothing, and sets the flag when read.
    Flag(u8),
    Custom(&'static OpDirective),
    /// The text before `[`, and whether an empty dictionary is printed.
    Dict(&'static str, bool),
}

/// What is printed of a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Show {
    Value,
    Type,
    Both,
}

pub struct OpDirective {
    pub read: fn(&mut dyn Reader, &mut Draft) -> ReadResult<()>,
    pub write: fn(&mut dyn Writer, Ptr<Operation>),
}
