//! LLVM's names, which are any bytes, as pliron's identifiers.
//!
//! A name that is an identifier already stays as it is. Any other is escaped and ends in `_LL`:
//!
//! | In the name | In the identifier |
//! |---|---|
//! | `_` | `__` |
//! | `.` before a letter or digit | `_` |
//! | Any other byte, and a first digit | `_X` and two hexadecimal digits |
//!
//! ```
//! use llvm_dialect::names;
//!
//! let id = names::encode(b"struct.lua_State");
//! assert_eq!(id.as_ref(), "struct_lua__State_LL");
//! assert_eq!(*names::decode(&id), *b"struct.lua_State");
//! ```

use alloc::{borrow::Cow, string::String, vec::Vec};
use core::fmt::Write;

use pliron::identifier::Identifier;

const MARKER: &str = "_LL";

/// The identifier for a symbol or a type.
pub fn encode(name: &[u8]) -> Identifier {
    identifier(plain(name).map_or_else(|| escape(name), String::from))
}

/// One of many identifiers that all [`decode`] to `name`. LLVM's numbered symbols and types have
/// the empty name.
pub fn encode_numbered(name: &[u8], number: usize) -> Identifier {
    let mut text = escape(name);
    let _ = write!(text, "{number}");
    identifier(text)
}

/// Another identifier that decodes as `id` does.
pub(crate) fn synonym(id: &Identifier, number: usize) -> Identifier {
    match strip_marker(id.as_ref()).and_then(unescape) {
        Some(_) => identifier(alloc::format!("{id}{number}")),
        None => encode_numbered(&decode(id), number),
    }
}

/// The identifier for a value or a block. It differs from [`encode`] only for a name that ends
/// like the suffixes that pliron's printer adds.
pub fn encode_local(name: &[u8]) -> Identifier {
    let plain = plain(name).filter(|text| strip_printer_suffix(text).is_none());
    identifier(plain.map_or_else(|| escape(name), String::from))
}

/// The LLVM name of a symbol or a type.
pub fn decode(id: &Identifier) -> Cow<'_, [u8]> {
    decode_text(id.as_ref())
}

/// The LLVM name of a value or a block. It is empty if only pliron's printer named it.
pub fn decode_local(id: &Identifier) -> Cow<'_, [u8]> {
    let mut text: &str = id.as_ref();
    while let Some(stem) = strip_printer_suffix(text) {
        text = stem;
    }
    decode_text(text)
}

/// The first of the private-use characters that stand for the bytes 0x80 to 0xFF.
const FIRST_STRAY: u32 = 0x10FF80;

fn stray_byte(character: char) -> Option<u8> {
    (u32::from(character) >= FIRST_STRAY).then_some(character as u8)
}

/// Any bytes as the `String` that holds assembly, a sync scope or an attribute's name. A byte that is not
/// UTF-8 becomes one of U+10FF80 to U+10FFFF, and so does each byte of such a character.
pub fn to_text(bytes: &[u8]) -> String {
    let stand_in = |byte: u8| char::from_u32(FIRST_STRAY | u32::from(byte));
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match stray_byte(character) {
                Some(_) => text.extend(character.encode_utf8(&mut [0; 4]).bytes().filter_map(stand_in)),
                None => text.push(character),
            }
        }
        text.extend(chunk.invalid().iter().copied().filter_map(stand_in));
    }
    text
}

/// The bytes that [`to_text`] took.
pub fn to_bytes(text: &str) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    for character in text.chars() {
        match stray_byte(character) {
            Some(byte) => bytes.push(byte),
            None => bytes.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
    bytes
}

fn identifier(text: String) -> Identifier {
    Identifier::try_new(text).expect("escaping leaves only identifier characters")
}

fn plain(name: &[u8]) -> Option<&str> {
    let is_word = name.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let text = (is_word && !name.first()?.is_ascii_digit()).then(|| str::from_utf8(name))?.ok()?;
    strip_marker(text).is_none().then_some(text)
}

fn strip_digits(text: &str) -> &str {
    &text[..text.len() - text.bytes().rev().take_while(u8::is_ascii_digit).count()]
}

fn strip_marker(text: &str) -> Option<&str> {
    strip_digits(text).strip_suffix(MARKER)
}

/// Takes `v7` or `block2v1`, and the `_` before it, off the end.
fn strip_printer_suffix(text: &str) -> Option<&str> {
    fn strip_numbered<'a>(text: &'a str, word: &str) -> Option<&'a str> {
        let stem = strip_digits(text);
        stem.strip_suffix(word).filter(|_| stem.len() < text.len())
    }
    let stem = strip_numbered(text, "v")?;
    let stem = strip_numbered(stem, "block").unwrap_or(stem);
    stem.strip_suffix('_').or(stem.is_empty().then_some(stem))
}

fn escape(name: &[u8]) -> String {
    let mut text = String::with_capacity(name.len() + 8);
    for (index, &byte) in name.iter().enumerate() {
        let starts_word = |next: &u8| next.is_ascii_alphanumeric() && *next != b'X';
        match byte {
            b'_' => text.push_str("__"),
            b'.' if name.get(index + 1).is_some_and(starts_word) => text.push('_'),
            b'a'..=b'z' | b'A'..=b'Z' => text.push(byte.into()),
            b'0'..=b'9' if index > 0 => text.push(byte.into()),
            _ => _ = write!(text, "_X{byte:02X}"),
        }
    }
    text + MARKER
}

fn decode_text(text: &str) -> Cow<'_, [u8]> {
    let unescaped = strip_marker(text).and_then(unescape);
    unescaped.map_or(Cow::Borrowed(text.as_bytes()), Cow::Owned)
}

fn unescape(text: &str) -> Option<Vec<u8>> {
    let (mut name, mut rest) = (Vec::with_capacity(text.len()), text.as_bytes());
    while let [first, after @ ..] = rest {
        let (byte, length) = match (first, after) {
            (b'_', [b'_', ..]) => (b'_', 2),
            (b'_', [b'X', digits @ ..]) => (u8::from_str_radix(str::from_utf8(digits.get(..2)?).ok()?, 16).ok()?, 4),
            (b'_', []) => return None,
            (b'_', _) => (b'.', 1),
            _ => (*first, 1),
        };
        name.push(byte);
        rest = &rest[length..];
    }
    Some(name)
}

#[cfg(test)]
mod tests {
    use alloc::format;

    use super::*;

    #[test]
    fn every_short_name_survives_the_printer() {
        let pieces: [&[u8]; 10] = [b"", b"_", b".", b"X", b"v1", b"7", b"LL", b"block2", b"\xFF", b"a"];
        for code in 0..pieces.len().pow(4) {
            let digits = [1, 10, 100, 1000].map(|unit| pieces[code / unit % 10]);
            let name = digits.concat();
            assert_eq!(decode(&encode(&name)), name);
            assert_eq!(decode(&encode_numbered(&name, 3)), name);
            let printed = format!("{}_v3_block4v1_v12", encode_local(&name));
            assert_eq!(decode_local(&identifier(printed)), name);
        }
    }

    #[test]
    fn identifiers_stay_and_printed_numbers_go() {
        assert_eq!(encode(b"open_v2").as_ref(), "open_v2");
        assert_eq!(encode_local(b"x.addr").as_ref(), "x_addr_LL");
        assert!(decode_local(&Identifier::new("v12_v3")).is_empty());
        assert!(decode_local(&Identifier::new("block3v1")).is_empty());
    }
}
