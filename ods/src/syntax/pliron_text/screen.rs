//! Refuses text on which pliron's parser would panic, overflow the stack or run out of memory.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::limits::{
    MAX_BRACKET_NESTING, MAX_INTEGER_WIDTH, MAX_LITERAL_LENGTH, MAX_LOCATION_NESTING, MAX_REGION_NESTING,
    MAX_WIDE_CONSTANT_BYTES, WIDE_BITS,
};
use crate::syntax::start::is_word_byte;

/// A byte offset, and what is wrong there.
type Refusal = (usize, String);

/// Stands for the `{` of a region among the open brackets.
const REGION: u8 = b'^';

/// The keys that pliron reads without a check, each with the attribute that it expects there.
const TRUSTED_KEYS: [(&str, &str); 3] = [
    ("builtin_given_names", "builtin.given_names"),
    ("builtin_func_type", "builtin.type"),
    ("builtin_sym_name", "builtin.identifier"),
];

#[derive(Default)]
struct Screen {
    open: Vec<u8>,
    regions: usize,
    /// Where among the open brackets the `@[` of a source location is.
    location: Option<usize>,
    wide_constant_bytes: usize,
}

pub fn screen(text: &str) -> Result<(), Refusal> {
    // Any other op could use a value or a block outside every scope.
    let after_name = text.trim_start().strip_prefix("builtin.module");
    if after_name.is_none_or(|rest| rest.bytes().next().is_some_and(is_word_byte)) {
        return Err((text.len() - text.trim_start().len(), "expected `builtin.module`".into()));
    }
    let (bytes, mut screen, mut at) = (text.as_bytes(), Screen::default(), 0);
    while let Some(&byte) = bytes.get(at) {
        let rest = &bytes[at + 1..];
        let checked = match byte {
            b' ' => Ok(1),
            b'"' => Ok(string_length(rest) + 1),
            _ if is_word_byte(byte) => {
                let length = 1 + rest.iter().take_while(|&&byte| is_word_byte(byte)).count();
                screen.key(text, at, at + length).and_then(|()| screen.word(text, at, at + length)).map(|()| length)
            }
            b'@' if text[at + 1..].trim_start().starts_with('[') => {
                screen.location.get_or_insert(screen.open.len());
                Ok(1)
            }
            b'-' if rest.starts_with(b">") => Ok(2),
            b'{' if text[at + 1..].trim_start().starts_with('^') => screen.enter(REGION).map(|()| 1),
            b'(' | b'[' | b'{' | b'<' => screen.enter(byte).map(|()| 1),
            b')' | b']' | b'}' | b'>' | b';' => {
                screen.leave(byte);
                Ok(1)
            }
            0x80.. => match text[at..].chars().next() {
                Some(character) if !character.is_alphanumeric() => Ok(character.len_utf8()),
                _ => Err("a name may only hold ASCII letters, digits and `_`".into()),
            },
            _ => Ok(1),
        };
        at += checked.map_err(|message| (at, message))?;
    }
    Ok(())
}

/// The length of what follows a string's opening quote, with the closing one.
fn string_length(rest: &[u8]) -> usize {
    let mut at = 0;
    while rest.get(at).is_some_and(|&byte| byte != b'"') {
        at += if rest[at] == b'\\' { 2 } else { 1 };
    }
    at + 1
}

impl Screen {
    fn enter(&mut self, bracket: u8) -> Result<(), String> {
        self.open.push(bracket);
        self.regions += usize::from(bracket == REGION);
        if self.regions > MAX_REGION_NESTING {
            return Err(format!("regions may nest at most {MAX_REGION_NESTING} deep"));
        }
        if self.location.is_some_and(|start| self.open.len() > start + 1 + MAX_LOCATION_NESTING) {
            return Err(format!("a source location may nest at most {MAX_LOCATION_NESTING} deep"));
        }
        if self.open.len() > MAX_BRACKET_NESTING {
            return Err(format!("brackets may nest at most {MAX_BRACKET_NESTING} deep"));
        }
        Ok(())
    }

    /// A `<` need not be a bracket, so it also ends with its op or with the bracket around it.
    fn leave(&mut self, closer: u8) {
        if closer == b'>' {
            self.open.pop_if(|open| *open == b'<');
            return;
        }
        while self.open.pop_if(|open| *open == b'<').is_some() {}
        if closer != b';' && self.open.pop() == Some(REGION) {
            self.regions -= 1;
        }
        self.location.take_if(|start| self.open.len() <= *start);
    }

    #[inline]
    fn key(&self, text: &str, start: usize, end: usize) -> Result<(), String> {
        let Some((key, kind)) = TRUSTED_KEYS.iter().find(|trusted| trusted.0 == &text[start..end]) else {
            return Ok(());
        };
        match text[end..].trim_start().strip_prefix([':', '=']) {
            Some(value) if self.open.last() == Some(&b'[') && !value.trim_start().starts_with(kind) => {
                Err(format!("`{key}` must hold a `{kind}`"))
            }
            _ => Ok(()),
        }
    }

    fn word(&mut self, text: &str, start: usize, end: usize) -> Result<(), String> {
        let width = match &text.as_bytes()[start..end] {
            number @ [b'0'..=b'9', ..] if number.len() > MAX_LITERAL_LENGTH => {
                return Err(format!("a number may have at most {MAX_LITERAL_LENGTH} digits"));
            }
            [b'i', digits @ ..] | [b's' | b'u', b'i', digits @ ..]
                if digits.first().is_some_and(u8::is_ascii_digit) =>
            {
                let digits = digits.iter().take_while(|byte| byte.is_ascii_digit());
                digits.fold(0u32, |width, digit| width.saturating_mul(10).saturating_add((digit - b'0').into()))
            }
            _ => return Ok(()),
        };
        if (1..=WIDE_BITS).contains(&width) {
            return Ok(());
        }
        // The same word can name a value.
        let before = text[..start].trim_end();
        let is_constant = before.ends_with(':') && self.open.last() == Some(&b'<');
        if (is_constant || before.ends_with("builtin.integer")) && !(1..=MAX_INTEGER_WIDTH).contains(&width) {
            return Err(format!("an integer type must have 1 to {MAX_INTEGER_WIDTH} bits"));
        }
        self.wide_constant_bytes += if is_constant { width as usize / 8 } else { 0 };
        if self.wide_constant_bytes > MAX_WIDE_CONSTANT_BYTES {
            return Err(format!("wide integer constants may take at most {MAX_WIDE_CONSTANT_BYTES} bytes together"));
        }
        Ok(())
    }
}
