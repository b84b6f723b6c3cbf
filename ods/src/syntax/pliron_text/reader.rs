//! Reads tokens from pliron's parser stream.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use pliron::attribute::AttrObj;
use pliron::basic_block::BasicBlock;
use pliron::combine::error::Commit;
use pliron::combine::stream::{ResetStream, StreamOnce, easy};
use pliron::context::{Context, Ptr};
use pliron::identifier::Identifier;
use pliron::input_error;
use pliron::irfmt::parsers::{attr_parse, block_opd_parse, ssa_opd_parse, type_parse};
use pliron::location::{Location, Source};
use pliron::operation::Operation;
use pliron::parsable::{Parsable, ParseResult, StateStream, StreamLocation};
use pliron::region::Region;
use pliron::result::{Error, StringError};
use pliron::r#type::TypeHandle;
use pliron::utils::table::IMap;
use pliron::value::Value;

use crate::attr_kind::{read_integer_attr, read_integer_type};
use crate::limits::MAX_NESTING;
use crate::registry::REGISTRY;
use crate::syntax::reader::PlironParser;
use crate::syntax::start::is_word_byte;
use crate::{Lookahead, PLIRON, Param, ReadResult, Reader, RecordDef, RecordKind, Start, Syntax};

/// pliron's stream can go back 100 characters.
const MAX_AHEAD: usize = 96;
const RING: usize = 128;
/// Stands for any character that is not ASCII.
const FOREIGN: u8 = 0xFF;

/// The error of one of pliron's parsers, as one line at its position.
#[cold]
pub fn located(errors: <StateStream as StreamOnce>::Error, src: Source) -> Error {
    let message = errors.to_string().lines().skip(1).collect::<Vec<_>>().join("; ");
    input_error!(Location::SrcPos { src, pos: errors.position }, StringError(message))
}

pub struct PlironReader<'s, 'a> {
    stream: &'s mut StateStream<'a>,
    /// The characters that were taken from the stream but not yet read, from `head` on.
    ahead: [u8; RING],
    head: usize,
    pending: usize,
    looked_too_far: bool,
    token: String,
    depth: usize,
}

impl Lookahead for PlironReader<'_, '_> {
    #[inline]
    fn byte(&mut self, at: usize) -> u8 {
        if at >= self.pending && !self.fill(at) {
            return 0;
        }
        self.ahead[(self.head + at) % RING]
    }

    #[inline]
    fn skip_blanks(&mut self, mut at: usize) -> usize {
        while self.byte(at).is_ascii_whitespace() {
            at += 1;
        }
        at
    }
}

impl<'s, 'a> PlironReader<'s, 'a> {
    /// Runs `read` as a parser that has committed only if it got past a token.
    pub fn run(
        stream: &'s mut StateStream<'a>,
        read: &mut dyn FnMut(&mut Self) -> ReadResult<()>,
    ) -> ParseResult<'a, ()> {
        let mut reader = PlironReader {
            stream,
            ahead: [0; RING],
            head: 0,
            pending: 0,
            looked_too_far: false,
            token: String::new(),
            depth: 0,
        };
        reader.skip();
        let start = reader.stream.checkpoint() - reader.pending;
        let outcome = read(&mut reader);
        reader.give_back();
        let commit = if reader.stream.checkpoint() == start { Commit::Peek(()) } else { Commit::Commit(()) };
        match outcome {
            Ok(()) => Ok(((), commit)),
            Err(error) => Err(commit.map(|()| easy::Errors::from(*error).into())),
        }
    }

    fn fill(&mut self, at: usize) -> bool {
        if at >= MAX_AHEAD {
            self.looked_too_far = true;
            return false;
        }
        while self.pending <= at {
            let Ok(character) = self.stream.uncons() else { return false };
            let byte = if character.is_ascii() {
                character as u8
            } else if character.is_whitespace() {
                b' '
            } else {
                FOREIGN
            };
            self.ahead[(self.head + self.pending) % RING] = byte;
            self.pending += 1;
        }
        true
    }

    #[inline]
    fn advance(&mut self, count: usize) {
        self.head += count;
        self.pending -= count;
    }

    #[inline]
    fn skip(&mut self) -> u8 {
        while self.byte(0).is_ascii_whitespace() {
            self.advance(1);
        }
        self.byte(0)
    }

    /// Returns what was only looked at to the stream.
    #[inline]
    fn give_back(&mut self) {
        let position = self.stream.checkpoint() - core::mem::take(&mut self.pending);
        self.stream.reset(position).expect("the lookahead is within the stream's buffer");
    }

    /// The length of the run of bytes that pass `test`, as far as the lookahead goes.
    fn run_length(&mut self, test: impl Fn(u8) -> bool) -> usize {
        (0..).find(|&at| !test(self.byte(at))).unwrap_or_default()
    }

    fn take_while(&mut self, test: impl Fn(u8) -> bool) {
        while let byte = self.byte(0)
            && test(byte)
        {
            self.token.push(byte.into());
            self.advance(1);
        }
    }

    /// Runs one of pliron's parsers at the next token.
    fn delegate<T>(&mut self, parse: impl FnOnce(&mut StateStream<'a>) -> ParseResult<'a, T>) -> ReadResult<T> {
        self.skip();
        self.give_back();
        parse(self.stream)
            .map(|(value, _)| value)
            .map_err(|error| Box::new(located(error.into_inner().error, self.stream.state.src)))
    }

    /// Makes sure that a name starts after `offset` bytes.
    fn check_start(&mut self, offset: usize, what: &str) -> ReadResult<()> {
        if matches!(self.byte(offset), b'a'..=b'z' | b'A'..=b'Z' | b'_') { Ok(()) } else { Err(self.expected(what)) }
    }

    /// Makes sure that a name comes next, and is all ASCII.
    fn check_name(&mut self, what: &str) -> ReadResult<()> {
        self.check_start(0, what)?;
        let end = (0..).find(|&at| !is_word_byte(self.byte(at)) && self.byte(at) != b'.').unwrap_or_default();
        if self.byte(end) == FOREIGN {
            return Err(self.error("a name may only hold ASCII letters, digits and `_`".into()));
        }
        Ok(())
    }

    /// Reads a `dialect.name` if it is one of `names`, which spares pliron's slow dispatch.
    fn declared(&mut self, names: &IMap<&'static str, &'static RecordDef>) -> Option<RecordKind> {
        let length = self.run_length(|byte| is_word_byte(byte) || byte == b'.');
        let mut name = [0; MAX_AHEAD];
        (0..length).for_each(|at| name[at] = self.byte(at));
        let def = names.get(core::str::from_utf8(&name[..length]).ok()?)?;
        self.advance(length);
        Some(def.kind)
    }

    fn nested<T>(&mut self, read: fn(&mut dyn Reader) -> ReadResult<T>) -> ReadResult<T> {
        self.enter()?;
        let value = read(self);
        self.leave();
        value
    }

    fn next_char(&mut self) -> ReadResult<char> {
        self.stream.uncons().map_err(|_| self.error("the string is not closed".into()))
    }

    fn escape(&mut self, bytes: &mut Vec<u8>) -> ReadResult<()> {
        let character = match self.next_char()? {
            plain @ ('\\' | '"' | '\'') => Some(plain),
            '0' => Some('\0'),
            'n' => Some('\n'),
            'r' => Some('\r'),
            't' => Some('\t'),
            'x' => {
                let digits = self.next_char()?.to_digit(16).zip(self.next_char()?.to_digit(16));
                bytes.extend(digits.map(|(high, low)| (high * 16 + low) as u8));
                return digits.map(drop).ok_or_else(|| self.error("`\\x` needs two hexadecimal digits".into()));
            }
            'u' if self.next_char()? == '{' => {
                self.token.clear();
                self.take_while(|byte| byte.is_ascii_hexdigit());
                self.give_back();
                let is_closed = self.next_char()? == '}';
                u32::from_str_radix(&self.token, 16).ok().and_then(char::from_u32).filter(|_| is_closed)
            }
            _ => None,
        };
        let character = character.ok_or_else(|| self.error("unknown escape in a string".into()))?;
        bytes.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
        Ok(())
    }
}

impl Reader for PlironReader<'_, '_> {
    fn syntax(&self) -> &'static Syntax {
        &PLIRON
    }

    fn ctx(&mut self) -> &mut Context {
        self.stream.state.ctx
    }

    fn location(&mut self) -> Location {
        self.skip();
        self.give_back();
        self.stream.loc()
    }

    fn found(&mut self) -> String {
        match self.skip() {
            0 => "the end of the text".into(),
            FOREIGN => "a character that is not ASCII".into(),
            _ => {
                let length = self.run_length(is_word_byte).max(1);
                format!("`{}`", (0..length).map(|at| char::from(self.byte(at))).collect::<String>())
            }
        }
    }

    fn sees(&mut self, start: &Start) -> bool {
        self.skip();
        self.looked_too_far = false;
        // Only a long run of blanks after tokens that match takes the lookahead that far.
        self.starts(start, &PLIRON, 0) || self.looked_too_far
    }

    fn first_byte(&mut self) -> Option<u8> {
        Some(self.skip())
    }

    fn eat(&mut self, text: &str) -> bool {
        self.skip();
        self.literal(text, 0).map(|end| self.advance(end)).is_some()
    }

    fn word(&mut self) -> ReadResult<&str> {
        self.skip();
        self.check_name("a name")?;
        self.token.clear();
        self.take_while(is_word_byte);
        Ok(&self.token)
    }

    fn digits(&mut self) -> ReadResult<&str> {
        let sign = usize::from(matches!(self.skip(), b'-' | b'+'));
        if !self.byte(sign).is_ascii_digit() {
            return Err(self.expected("an integer"));
        }
        self.token.clear();
        if self.byte(0) == b'-' {
            self.token.push('-');
        }
        self.advance(sign);
        self.take_while(|byte| byte.is_ascii_digit());
        Ok(&self.token)
    }

    fn integer(&mut self) -> ReadResult<i128> {
        self.digits()?.parse().map_err(|_| self.error("the integer before this is too large".into()))
    }

    fn string(&mut self) -> ReadResult<Vec<u8>> {
        if !self.eat("\"") {
            return Err(self.expected("a string"));
        }
        self.give_back();
        let mut bytes = Vec::new();
        loop {
            match self.next_char()? {
                '"' => return Ok(bytes),
                '\\' => self.escape(&mut bytes)?,
                character => bytes.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
            }
        }
    }

    fn symbol(&mut self) -> ReadResult<Identifier> {
        self.expect("@")?;
        Identifier::read(self)
    }

    fn ty(&mut self) -> ReadResult<TypeHandle> {
        if self.eat("builtin.integer") {
            return read_integer_type(self).map(Into::into);
        }
        self.check_name("a type")?;
        match self.declared(&REGISTRY.type_names) {
            Some(RecordKind::Type { read, .. }) => self.nested(read),
            _ => self.delegate(type_parse),
        }
    }

    fn value(&mut self, _ty: Option<TypeHandle>) -> ReadResult<Value> {
        self.skip();
        self.check_start(0, "a value")?;
        self.delegate(|stream| ssa_opd_parse(stream, ()))
    }

    fn typed_value(&mut self) -> ReadResult<(Value, TypeHandle)> {
        let value = self.value(None)?;
        self.expect(":")?;
        Ok((value, self.ty()?))
    }

    fn block(&mut self) -> ReadResult<Ptr<BasicBlock>> {
        if self.skip() != b'^' {
            return Err(self.expected("a block such as `^next`"));
        }
        self.check_start(1, "a block's name after `^`")?;
        self.delegate(|stream| block_opd_parse(stream, ()))
    }

    fn attr(&mut self) -> ReadResult<AttrObj> {
        if self.eat("builtin.integer") {
            return read_integer_attr(self).map(Into::into);
        }
        self.check_name("an attribute")?;
        match self.declared(&REGISTRY.attr_names) {
            Some(RecordKind::Attribute { read, .. }) => self.nested(read),
            _ => self.delegate(attr_parse),
        }
    }

    fn region(&mut self, parent: Ptr<Operation>) -> ReadResult<()> {
        if self.skip() != b'{' {
            return Err(self.expected("a region in `{ }`"));
        }
        self.delegate(|stream| Region::parse(stream, parent)).map(drop)
    }

    fn pliron(&mut self, parser: &mut PlironParser) -> ReadResult<()> {
        self.delegate(parser)
    }

    fn enter(&mut self) -> ReadResult<()> {
        if self.depth == MAX_NESTING {
            return Err(self.error(format!("types and attributes may nest at most {MAX_NESTING} deep")));
        }
        self.depth += 1;
        Ok(())
    }

    fn leave(&mut self) {
        self.depth -= 1;
    }
}
