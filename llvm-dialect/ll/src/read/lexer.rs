//! Tokens. Each method that takes one also takes the blanks and comments after it.

use std::{
    borrow::Cow,
    fmt,
    hash::{Hash, Hasher},
};

use pliron::result::Result;

use super::Reader;

/// What follows a sigil: `%7`, `%x.addr` or `%"any bytes"`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Name<'a> {
    Number(u32),
    Text(Cow<'a, [u8]>),
}

/// One step, where the derived one takes three.
impl Hash for Name<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Number(number) => state.write_u32(*number),
            Self::Text(text) => state.write(text),
        }
    }
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) if is_bare_name(text) => write!(f, "{}", text.escape_ascii()),
            Self::Text(text) => write!(f, "\"{}\"", String::from_utf8_lossy(text).escape_debug()),
        }
    }
}

const BLANK: u8 = 1;
const WORD: u8 = 2;
const NAME: u8 = 4;
/// May start a comment.
const COMMENT: u8 = 8;

static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < classes.len() {
        classes[byte] = match byte as u8 {
            b' ' | b'\t' | b'\n' | b'\r' | 0 => BLANK,
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' => WORD | NAME,
            b'-' | b'$' | b'.' => NAME,
            b';' | b'/' => COMMENT,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

#[inline]
fn is(class: u8, byte: u8) -> bool {
    CLASSES[usize::from(byte)] & class != 0
}

/// Whether `name` needs no quotes.
pub(crate) fn is_bare_name(name: &[u8]) -> bool {
    name.first().is_some_and(|first| !first.is_ascii_digit()) && name.iter().all(|&byte| is(NAME, byte))
}

impl<'a> Reader<'a> {
    /// The next byte, or 0 at the end.
    #[inline]
    pub fn peek(&self) -> u8 {
        self.peek_at(0)
    }

    #[inline]
    pub fn peek_at(&self, offset: usize) -> u8 {
        self.src.get(self.pos + offset).copied().unwrap_or(0)
    }

    /// Takes `length` bytes.
    #[inline]
    pub fn advance(&mut self, length: usize) {
        self.pos = self.next_token(self.pos + length);
    }

    /// Where the first token from `pos` on starts.
    #[inline]
    pub(super) fn next_token(&self, mut pos: usize) -> usize {
        while let Some(&byte) = self.src.get(pos) {
            if is(BLANK, byte) {
                pos += 1;
            } else if is(COMMENT, byte)
                && let Some(end) = self.comment_end(pos)
            {
                pos = end;
            } else {
                break;
            }
        }
        pos
    }

    fn comment_end(&self, start: usize) -> Option<usize> {
        match &self.src[start..] {
            [b';', rest @ ..] => Some(start + 1 + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())),
            [b'/', b'*', rest @ ..] => memchr::memmem::find(rest, b"*/").map(|length| start + length + 4),
            _ => None,
        }
    }

    #[inline]
    pub fn eat(&mut self, punctuation: u8) -> bool {
        let found = self.peek() == punctuation;
        if found {
            self.advance(1);
        }
        found
    }

    #[inline]
    pub fn expect(&mut self, punctuation: u8) -> Result<()> {
        if self.eat(punctuation) { Ok(()) } else { Err(self.expected(format_args!("`{}`", char::from(punctuation)))) }
    }

    /// The bytes of `class` from `offset` on.
    #[inline]
    fn run(&self, offset: usize, class: u8) -> &'a [u8] {
        let rest = self.src.get(self.pos + offset..).unwrap_or_default();
        &rest[..rest.iter().position(|&byte| !is(class, byte)).unwrap_or(rest.len())]
    }

    /// The letters, digits and underscores that come next.
    #[inline]
    pub fn peek_word(&self) -> &'a [u8] {
        self.run(0, WORD)
    }

    /// The next `length` bytes from `offset` on, which are ASCII.
    #[inline]
    pub fn ascii(&self, offset: usize, length: usize) -> &'a str {
        let range = self.pos + offset..self.pos + offset + length;
        self.utf8.get(range.clone()).unwrap_or_else(|| str::from_utf8(&self.src[range]).unwrap_or_default())
    }

    /// [`peek_word`](Self::peek_word) as text.
    #[inline]
    pub fn peek_str(&self) -> &'a str {
        self.ascii(0, self.peek_word().len())
    }

    /// Whether `word`, which may also be punctuation, is the next token.
    #[inline]
    pub fn at_word(&self, word: &str) -> bool {
        let word = word.as_bytes();
        word.first() == Some(&self.peek())
            && self.src[self.pos..].starts_with(word)
            && !(is(WORD, self.peek_at(word.len())) && is(WORD, word[word.len() - 1]))
    }

    #[inline]
    pub fn eat_word(&mut self, word: &str) -> bool {
        let found = self.at_word(word);
        if found {
            self.advance(word.len());
        }
        found
    }

    pub fn expect_word(&mut self, word: &str) -> Result<()> {
        if self.eat_word(word) { Ok(()) } else { Err(self.expected(format_args!("`{word}`"))) }
    }

    /// Takes a quoted string, in which `\\` and `\` with two hexadecimal digits are escapes.
    pub fn string(&mut self) -> Result<Cow<'a, [u8]>> {
        if self.peek() != b'"' {
            return Err(self.expected("a string"));
        }
        let text = self.quoted()?;
        self.advance(text.len() + 2);
        Ok(unescape(text))
    }

    /// The text between the quote that comes next and its partner.
    fn quoted(&mut self) -> Result<&'a [u8]> {
        let rest = &self.src[self.pos + 1..];
        match memchr::memchr(b'"', rest) {
            Some(length) => Ok(&rest[..length]),
            None => Err(self.error(self.pos, "this string has no closing quote")),
        }
    }

    /// Takes a name with its `sigil`.
    pub fn name(&mut self, sigil: u8) -> Result<Name<'a>> {
        if self.peek() == sigil {
            if self.peek_at(1) == b'"' {
                self.pos += 1;
                return self.quoted_name();
            }
            let text = self.run(1, NAME);
            let name = match text.first() {
                Some(b'0'..=b'9') => number(text).map(Name::Number),
                Some(_) => Some(Name::Text(text.into())),
                None => None,
            };
            if let Some(name) = name {
                self.advance(1 + text.len());
                return Ok(name);
            }
        }
        Err(self.expected(format_args!("a name that starts with `{}`", char::from(sigil))))
    }

    fn quoted_name(&mut self) -> Result<Name<'a>> {
        let start = self.pos;
        let text = self.string()?;
        if text.contains(&0) {
            return Err(self.error(start, "a name cannot hold a zero byte"));
        }
        Ok(Name::Text(text))
    }

    /// Takes `name:`, if that comes next.
    pub fn label(&mut self) -> Result<Option<Name<'a>>> {
        if self.peek() == b'"' {
            let name = self.quoted_name()?;
            return self.expect(b':').map(|()| Some(name));
        }
        let text = self.run(0, NAME);
        if text.is_empty() || self.peek_at(text.len()) != b':' {
            return Ok(None);
        }
        self.advance(text.len() + 1);
        Ok(Some(number(text).map_or(Name::Text(text.into()), Name::Number)))
    }

    /// Takes a `{` and everything up to its partner, unread.
    pub(super) fn skip_braces(&mut self) -> Result<()> {
        let (src, start, mut depth) = (self.src, self.pos, 0usize);
        let mut bracket = start;
        loop {
            if bracket < self.pos {
                bracket = memchr::memchr3(b'{', b'}', b'"', &src[self.pos..]).map_or(src.len(), |at| self.pos + at);
            }
            self.pos = memchr::memchr2(b';', b'/', &src[self.pos..bracket]).map_or(bracket, |at| self.pos + at);
            if self.pos == src.len() {
                return Err(self.error(start, "this `{` has no closing `}`"));
            }
            match self.peek() {
                b'{' => depth += 1,
                b'}' if depth == 1 => return self.expect(b'}'),
                b'}' => depth -= 1,
                b'"' => self.pos += self.quoted()?.len() + 1,
                b'/' if self.peek_at(1) != b'*' => {}
                _ => self.pos = self.comment_end(self.pos).unwrap_or(self.src.len()) - 1,
            }
            self.pos += 1;
        }
    }

    /// Takes items with commas between them, and then `close`.
    pub fn list<T>(&mut self, close: u8, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        if self.peek() != close {
            items.push(item(self)?);
            while self.eat(b',') {
                items.push(item(self)?);
            }
        }
        self.expect(close).map(|()| items)
    }

    /// Takes `(`, what `inside` takes, and `)`.
    pub fn parenthesized<T>(&mut self, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect(b'(')?;
        let value = inside(self)?;
        self.expect(b')').map(|()| value)
    }
}

fn number(digits: &[u8]) -> Option<u32> {
    digits.iter().try_fold(0u32, |number, &digit| number.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?))
}

/// Replaces the escapes in `text`.
pub(crate) fn unescape(mut text: &[u8]) -> Cow<'_, [u8]> {
    if !text.contains(&b'\\') {
        return text.into();
    }
    let hex = |digit: &u8| char::from(*digit).to_digit(16);
    let mut bytes = Vec::with_capacity(text.len());
    while let [first, rest @ ..] = text {
        let (byte, rest) = match text {
            [b'\\', b'\\', rest @ ..] => (b'\\', rest),
            [b'\\', high, low, rest @ ..] if let (Some(high), Some(low)) = (hex(high), hex(low)) => {
                ((high << 4 | low) as u8, rest)
            }
            _ => (*first, rest),
        };
        bytes.push(byte);
        text = rest;
    }
    bytes.into()
}
