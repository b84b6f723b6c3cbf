//! What a syntax supplies so that formats can be read in it.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::Any;

use pliron::attribute::AttrObj;
use pliron::basic_block::BasicBlock;
use pliron::context::{Context, Ptr};
use pliron::identifier::Identifier;
use pliron::input_error;
use pliron::location::Location;
use pliron::operation::Operation;
use pliron::parsable::{ParseResult, StateStream};
use pliron::result::{Error, StringError};
use pliron::r#type::TypeHandle;
use pliron::value::Value;

use super::start::{is_word_byte, next_token};
use crate::{Start, Syntax, Variant};

/// A located error, boxed so that results stay small.
pub type ReadError = Box<Error>;

/// The result of reading text.
pub type ReadResult<T> = Result<T, ReadError>;

/// One of pliron's own parsers, which stores what it reads.
pub type PlironParser<'p> = dyn for<'a> FnMut(&mut StateStream<'a>) -> ParseResult<'a, ()> + 'p;

/// Reads the tokens of one syntax. Every method first skips blanks and comments.
pub trait Reader {
    /// The syntax that it reads.
    fn syntax(&self) -> &'static Syntax;

    /// The context that the IR is built in.
    fn ctx(&mut self) -> &mut Context;

    /// Where the next token is.
    fn location(&mut self) -> Location;

    /// The next token, for an error message.
    fn found(&mut self) -> String;

    /// Whether the text goes on in one of these ways. See [`Lookahead::starts`].
    fn sees(&mut self, start: &Start) -> bool;

    /// Reads the tokens of `text` if they are next. See [`Lookahead::literal`].
    fn eat(&mut self, text: &str) -> bool;

    /// Reads an identifier or keyword.
    fn word(&mut self) -> ReadResult<&str>;

    /// Reads an integer.
    fn integer(&mut self) -> ReadResult<i128>;

    /// Reads a quoted string.
    fn string(&mut self) -> ReadResult<Vec<u8>>;

    /// Reads `@name`.
    fn symbol(&mut self) -> ReadResult<Identifier>;

    /// Reads a type.
    fn ty(&mut self) -> ReadResult<TypeHandle>;

    /// Reads a value. It gets the type if [`Syntax::values_need_types`].
    fn value(&mut self, ty: Option<TypeHandle>) -> ReadResult<Value>;

    /// Reads a value with its type.
    fn typed_value(&mut self) -> ReadResult<(Value, TypeHandle)>;

    /// Reads a reference to a block.
    fn block(&mut self) -> ReadResult<Ptr<BasicBlock>>;

    /// Reads an attribute of any kind.
    fn attr(&mut self) -> ReadResult<AttrObj>;

    /// Reads a region, and appends it to `parent`.
    fn region(&mut self, _parent: Ptr<Operation>) -> ReadResult<()> {
        Err(self.error("this syntax has no regions".into()))
    }

    /// Reads a `T` that the syntax itself supplies into `slot`, which is an `Option<T>`.
    fn supply(&mut self, _slot: &mut dyn Any) -> ReadResult<()> {
        Ok(())
    }

    /// Reads the sign and digits of an integer of any size, for pliron's `<1: i32>`.
    #[doc(hidden)]
    fn digits(&mut self) -> ReadResult<&str> {
        Err(self.expected("pliron text"))
    }

    /// Runs one of pliron's own parsers, which only pliron text can do.
    fn pliron(&mut self, _parser: &mut PlironParser) -> ReadResult<()> {
        Err(self.error("this attribute has no form in this syntax".into()))
    }

    /// Enters one more level of nesting, or refuses to. [`leave`](Self::leave) undoes it.
    fn enter(&mut self) -> ReadResult<()>;

    /// Leaves a level of nesting.
    fn leave(&mut self);

    /// The first byte of the next token, if that is quick to tell. It only speeds up [`choose`](Self::choose).
    #[inline]
    fn first_byte(&mut self) -> Option<u8> {
        None
    }

    /// The index of the variant that the text goes on with.
    fn choose(&mut self, variants: &[Variant]) -> Option<usize> {
        let syntax = self.syntax();
        let start = |variant: &Variant| &variant.format(syntax).start;
        let first = self.first_byte();
        let seen = variants
            .iter()
            .map(start)
            .position(|start| first.is_none_or(|first| start.may_start_with(first)) && self.sees(start));
        seen.or_else(|| variants.iter().position(|variant| start(variant).may_be_empty(syntax)))
    }

    /// Reads the key of a `struct(..)` that follows entry `last`, if there is one, and gives its index.
    #[doc(hidden)]
    fn key(&mut self, entries: &[(&str, u8)], last: Option<usize>) -> ReadResult<Option<usize>> {
        if !if last.is_some() { self.eat(",") } else { self.sees(&Start::Word) } {
            return Ok(None);
        }
        let key = self.word()?;
        // Keys usually come in the declared order, so the search starts after the last one.
        let next = last.map_or(0, |last| last + 1);
        if let Some(index) = (next..entries.len()).chain(0..next).find(|&index| entries[index].0 == key) {
            return Ok(Some(index));
        }
        let keys: Vec<&str> = entries.iter().map(|entry| entry.0).collect();
        let message = format!("unknown field `{key}`; the fields are {}", keys.join(", "));
        Err(self.error(message))
    }

    /// Reads the tokens of `text`.
    #[inline]
    fn expect(&mut self, text: &str) -> ReadResult<()> {
        if self.eat(text) { Ok(()) } else { self.expect_each(text) }
    }

    /// Reads one token at a time, so that an error lands on the one at fault.
    #[cold]
    #[doc(hidden)]
    fn expect_each(&mut self, text: &str) -> ReadResult<()> {
        let mut at = 0;
        loop {
            let (from, to) = next_token(text.as_bytes(), at);
            if from == to {
                return Ok(());
            }
            if !self.eat(&text[from..to]) {
                return Err(self.expected(&format!("`{}`", text[from..].trim_end())));
            }
            at = to;
        }
    }

    /// An error at the next token.
    #[cold]
    fn error(&mut self, message: String) -> ReadError {
        Box::new(input_error!(self.location(), StringError(message)))
    }

    /// The error "expected `what`, found ..".
    #[cold]
    fn expected(&mut self, what: &str) -> ReadError {
        let found = self.found();
        self.error(format!("expected {what}, found {found}"))
    }
}

impl dyn Reader + '_ {
    /// Reads a `T` through [`Reader::supply`].
    pub fn supplied<T: Any>(&mut self) -> ReadResult<T> {
        let mut slot: Option<T> = None;
        self.supply(&mut slot)?;
        slot.ok_or_else(|| self.error(format!("this syntax cannot read a `{}`", core::any::type_name::<T>())))
    }
}

/// Matches [`Start`]s and literals against the text ahead, for a [`Reader`] to build on.
/// Positions mean whatever [`byte`](Self::byte) takes them to.
pub trait Lookahead {
    /// The byte at a position, or 0 past the end.
    fn byte(&mut self, at: usize) -> u8;

    /// The first position from `at` on that is no blank or comment.
    fn skip_blanks(&mut self, at: usize) -> usize;

    /// The position after the tokens of `text`, if they are at `at`.
    #[inline]
    fn literal(&mut self, text: &str, at: usize) -> Option<usize> {
        // Text that is spaced as the literal is, or that differs from it in a token, needs no splitting.
        let text = text.as_bytes();
        let same = text.iter().zip(at..).take_while(|&(&byte, at)| self.byte(at) == byte).count();
        match (text.get(same), text.last()) {
            (Some(&next), _) if next > b' ' && self.skip_blanks(at + same) == at + same => None,
            (None, Some(&last)) if last > b' ' && last != b'.' => {
                (!is_word_byte(last) || !goes_on(self.byte(at + same))).then_some(at + same)
            }
            _ => token_by_token(self, text, at),
        }
    }

    /// Whether the text at `at` starts in one of these ways.
    #[inline]
    fn starts(&mut self, start: &Start, syntax: &Syntax, at: usize) -> bool {
        let at = self.skip_blanks(at);
        let first = self.byte(at);
        start.may_start_with(first) && starts_at(self, start, syntax, at, first)
    }
}

fn token_by_token<L: Lookahead + ?Sized>(text: &mut L, literal: &[u8], mut at: usize) -> Option<usize> {
    let mut in_word = false;
    for &byte in literal {
        let continues = is_word_byte(byte) || (in_word && byte == b'.');
        if !(in_word && continues) {
            if in_word && goes_on(text.byte(at)) {
                return None;
            }
            in_word = continues;
            if byte <= b' ' {
                continue;
            }
            at = text.skip_blanks(at);
        }
        if text.byte(at) != byte {
            return None;
        }
        at += 1;
    }
    (!in_word || !goes_on(text.byte(at))).then_some(at)
}

/// Whether `byte` after a keyword makes it a longer word.
#[inline]
fn goes_on(byte: u8) -> bool {
    is_word_byte(byte) || byte == b'.'
}

/// `at` is the position of a token, and `first` its first byte.
fn starts_at<L: Lookahead + ?Sized>(text: &mut L, start: &Start, syntax: &Syntax, at: usize, first: u8) -> bool {
    let mut starts = |start: &Start| start.may_start_with(first) && starts_at(text, start, syntax, at, first);
    match start {
        Start::Never | Start::Empty => false,
        Start::Anything => true,
        Start::Word => first.is_ascii_alphabetic() || first == b'_',
        Start::Dotted => {
            starts(&Start::Word) && (at..).map(|at| text.byte(at)).find(|&byte| !is_word_byte(byte)) == Some(b'.')
        }
        Start::Integer => matches!(first, b'0'..=b'9' | b'-'),
        Start::Numbered(prefix) => {
            prefix.bytes().enumerate().all(|(index, byte)| text.byte(at + index) == byte)
                && text.byte(at + prefix.len()).is_ascii_digit()
        }
        Start::Text(literal) => text.literal(literal, at).is_some(),
        Start::Then(literal, rest) => {
            text.literal(literal, at).is_some_and(|at| text.starts(rest, syntax, at) || rest.may_be_empty(syntax))
        }
        Start::OneOf(choices) => choices.iter().any(starts),
        Start::Sequence(first, rest) => starts(first) || (starts(rest) && first.may_be_empty(syntax)),
        class => starts(class.resolve(syntax)),
    }
}
