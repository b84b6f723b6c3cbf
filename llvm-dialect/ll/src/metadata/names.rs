//! The names of attachments and named metadata, which take escapes instead of quotes.

use std::{borrow::Cow, fmt::Write as _};

use pliron::result::Result;

use crate::{
    read::{Reader, unescape},
    write::Writer,
};

fn is_plain(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'$' | b'.' | b'_')
}

/// The dialect's spelling of a name, which escapes only what a `str` cannot hold.
fn to_text(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text.push_str(&chunk.valid().replace('\\', "\\5C"));
        for byte in chunk.invalid() {
            write!(text, "\\{byte:02X}").expect("a string takes any text");
        }
    }
    text
}

impl<'a> Reader<'a> {
    /// Takes `!name`.
    pub(super) fn metadata_name(&mut self) -> Result<Cow<'a, str>> {
        let rest = self.src.get(self.pos + 1..).unwrap_or_default();
        let name = &rest[..rest.iter().position(|&byte| !is_plain(byte) && byte != b'\\').unwrap_or(rest.len())];
        if self.peek() != b'!' || name.first().is_none_or(u8::is_ascii_digit) {
            return Err(self.expected("`!` and the name of a kind of metadata"));
        }
        let text = self.ascii(1, name.len());
        self.advance(1 + name.len());
        Ok(if name.iter().all(|&byte| byte != b'\\') { text.into() } else { to_text(&unescape(name)).into() })
    }
}

impl Writer<'_> {
    /// Writes `!name`.
    pub(super) fn metadata_name(&mut self, name: &str) {
        if name.is_empty() {
            self.fail("metadata cannot have an empty name");
        }
        self.byte(b'!');
        if name.bytes().all(is_plain) && !name.starts_with(|first: char| first.is_ascii_digit()) {
            return self.text(name);
        }
        for (index, &byte) in unescape(name.as_bytes()).iter().enumerate() {
            if is_plain(byte) && !(index == 0 && byte.is_ascii_digit()) {
                self.byte(byte);
            } else {
                self.text(&format!("\\{byte:02X}"));
            }
        }
    }
}
