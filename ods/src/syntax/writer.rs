//! What a syntax supplies so that formats can be written in it.

use alloc::string::String;
use core::any::Any;

use pliron::attribute::Attribute;
use pliron::basic_block::BasicBlock;
use pliron::context::{Context, Ptr};
use pliron::identifier::Identifier;
use pliron::printable::{Printable, State};
use pliron::r#type::TypeHandle;
use pliron::value::Value;

use super::start::is_word_byte;
use crate::Syntax;

/// What was written last, which decides whether a space comes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// No space.
    Tight,
    /// A space, unless a bracket or separator is next.
    Word,
    /// A space, unless a closing bracket or separator is next.
    Loose,
}

/// Writes the tokens of one syntax. A method that writes an item first calls
/// [`begin`](Self::begin). Failures are kept by the writer, so that nothing returns one.
pub trait Writer<'c> {
    /// The syntax that it writes.
    fn syntax(&self) -> &'static Syntax;

    /// The context that holds the IR.
    fn ctx(&self) -> &'c Context;

    /// The spacing state.
    fn gap(&mut self) -> &mut Gap;

    /// Writes text as it is, and leaves the spacing state alone.
    fn raw(&mut self, text: &str);

    /// Starts a new line, and leaves the gap [`Gap::Tight`].
    fn newline(&mut self);

    /// Runs `body` with new lines one level deeper.
    fn indented(&mut self, body: &mut dyn FnMut(&mut dyn Writer<'c>));

    /// Writes an integer.
    fn integer(&mut self, value: i128);

    /// Writes a quoted and escaped string.
    fn string(&mut self, bytes: &[u8]);

    /// Writes `@name`.
    fn symbol(&mut self, name: &Identifier);

    /// Writes a type.
    fn ty(&mut self, ty: TypeHandle);

    /// Writes a value.
    fn value(&mut self, value: Value);

    /// Writes a value with its type.
    fn typed_value(&mut self, value: Value);

    /// Writes a reference to a block.
    fn block(&mut self, block: Ptr<BasicBlock>);

    /// Writes an attribute so that [`Reader::attr`](crate::Reader::attr) reads it.
    fn attr(&mut self, attr: &dyn Attribute);

    /// Records that the IR cannot be written.
    fn fail(&mut self, message: String);

    /// Writes a value that the syntax itself supplies.
    fn supply(&mut self, _value: &dyn Any) {
        self.fail("this syntax cannot write one of the op's attributes".into());
    }

    /// Runs one of pliron's own printers, with no space before it. Only pliron text can.
    fn pliron(&mut self, _item: &dyn Printable) {
        self.fail("a region or hand-written attribute has no form in this syntax".into());
    }

    /// pliron's printer state, in pliron text.
    fn pliron_state(&self) -> Option<&'c State> {
        None
    }

    /// Writes the space before an item.
    #[inline]
    fn begin(&mut self) {
        if core::mem::replace(self.gap(), Gap::Word) != Gap::Tight {
            self.raw(" ");
        }
    }

    /// Writes a literal with automatic spacing. An empty one takes the next space away.
    #[inline]
    fn text(&mut self, text: &str) {
        let bytes = text.as_bytes();
        let (Some(&first), Some(&last)) = (bytes.first(), bytes.last()) else {
            *self.gap() = Gap::Tight;
            return;
        };
        let next = match last {
            b' ' | b'\n' | b'(' | b'[' | b'<' | b'@' | b'^' | b'#' | b'!' | b'%' | b'*' => Gap::Tight,
            _ if is_word_byte(last) => Gap::Word,
            _ => Gap::Loose,
        };
        match (core::mem::replace(self.gap(), next), first) {
            (Gap::Tight, _) | (_, b' ' | b'\n' | b')' | b']' | b'>' | b',' | b';') => {}
            (Gap::Word, b'(' | b'[' | b'<') => {}
            _ => self.raw(" "),
        }
        self.raw(text);
    }
}
