//! Writes `.ll` text into one buffer.

mod attrs;
mod constants;
mod module;
mod symbols;
mod syntax;
mod types;

use std::fmt::Display;

use llvm_dialect::data_layout::DataLayout;
use ods::Gap;
use pliron::{
    context::{Context, Ptr},
    location::Location,
    operation::Operation,
    result::Error,
    verify_error,
};

pub(crate) use module::module;
pub(crate) use types::type_text;

use crate::{WriteOptions, read::is_bare_name};

/// The state of writing one module. Its methods add no spaces of their own.
pub(crate) struct Writer<'a> {
    pub ctx: &'a Context,
    pub out: Vec<u8>,
    pub options: WriteOptions,
    pub layout: DataLayout,
    /// The op that is being written, where errors are located.
    pub op: Option<Ptr<Operation>>,
    /// Whether a declared form puts a space before its next item.
    pub gap: Gap,
    pub body: crate::body::WriteState,
    pub metadata: crate::metadata::WriteState,
    indent: usize,
    error: Option<Error>,
    types: types::Types,
    attr_groups: attrs::Groups,
    symbols: symbols::Symbols,
}

impl<'a> Writer<'a> {
    fn new(ctx: &'a Context, options: WriteOptions) -> Self {
        Self {
            ctx,
            out: Vec::new(),
            options,
            layout: Default::default(),
            op: None,
            gap: Gap::Tight,
            body: Default::default(),
            metadata: Default::default(),
            indent: 0,
            error: None,
            types: Default::default(),
            attr_groups: Default::default(),
            symbols: Default::default(),
        }
    }

    /// Records that the module cannot be written. The first such error is the one reported.
    #[cold]
    pub fn fail(&mut self, message: impl Display) {
        let loc = self.op.map_or(Location::Unknown, |op| op.deref(self.ctx).loc().clone());
        self.error.get_or_insert_with(|| verify_error!(loc, "{message}"));
    }

    #[inline]
    pub fn text(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    #[inline]
    pub fn byte(&mut self, byte: u8) {
        self.out.push(byte);
    }

    pub fn unsigned(&mut self, number: u64) {
        self.text(itoa::Buffer::new().format(number));
    }

    pub fn signed(&mut self, number: i64) {
        self.text(itoa::Buffer::new().format(number));
    }

    /// Writes quoted and escaped bytes.
    pub fn string(&mut self, mut bytes: &[u8]) {
        const HEX: &[u8; 16] = b"0123456789ABCDEF";
        self.byte(b'"');
        while let Some(at) = bytes.iter().position(|byte| !matches!(byte, b' '..=b'~') || matches!(byte, b'"' | b'\\'))
        {
            let byte = usize::from(bytes[at]);
            self.out.extend_from_slice(&bytes[..at]);
            self.out.extend_from_slice(&[b'\\', HEX[byte >> 4], HEX[byte & 15]]);
            bytes = &bytes[at + 1..];
        }
        self.out.extend_from_slice(bytes);
        self.byte(b'"');
    }

    /// Writes what follows a sigil, in quotes if it needs them.
    pub fn name(&mut self, name: &[u8]) {
        if is_bare_name(name) { self.out.extend_from_slice(name) } else { self.string(name) }
    }

    /// Writes items with commas between them.
    pub fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            write(self, item);
        }
    }

    /// Writes `open`, what `inside` writes, and `close`.
    pub fn between(&mut self, open: &str, close: &str, inside: impl FnOnce(&mut Self)) {
        self.text(open);
        inside(self);
        self.text(close);
    }

    /// What `write` writes, which is kept out of the output.
    pub fn capture(&mut self, write: impl FnOnce(&mut Self)) -> Vec<u8> {
        let start = self.out.len();
        write(self);
        self.out.split_off(start)
    }
}
