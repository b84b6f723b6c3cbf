//! Writes tokens to pliron's printer.

use alloc::boxed::Box;
use alloc::string::String;
use core::fmt::{self, Formatter, Write};
use core::hash::{BuildHasher, BuildHasherDefault};

use arrayvec::ArrayString;
use pliron::attribute::{Attribute, fmt_attr_obj};
use pliron::basic_block::BasicBlock;
use pliron::common_traits::Named;
use pliron::context::{Context, Ptr};
use pliron::ident;
use pliron::identifier::Identifier;
use pliron::printable::{Printable, State, fmt_indented_newline};
use pliron::r#type::{TypeHandle, Typed};
use pliron::utils::table::FxHasher;
use pliron::value::Value;

use crate::attr_kind::wide_integer_text;
use crate::{Gap, PLIRON, Syntax, Writer};

/// The ids of values that were printed lately. pliron formats one anew on every call.
struct RecentIds([Option<(Value, Identifier)>; 64]);

const RECENT_IDS: Identifier = ident!("ods_recent_ids");

pub struct PlironWriter<'c, 'f> {
    ctx: &'c Context,
    state: &'c State,
    out: &'c mut Formatter<'f>,
    /// Short pieces gather here, since each write to `out` takes two indirect calls.
    pending: ArrayString<128>,
    gap: Gap,
    result: fmt::Result,
}

impl<'c, 'f> PlironWriter<'c, 'f> {
    pub fn new(ctx: &'c Context, state: &'c State, out: &'c mut Formatter<'f>) -> Self {
        PlironWriter { ctx, state, out, pending: ArrayString::new(), gap: Gap::Tight, result: Ok(()) }
    }

    pub fn finish(&mut self) -> fmt::Result {
        self.emit(|_| Ok(()));
        self.result
    }

    fn emit(&mut self, write: impl FnOnce(&mut Formatter) -> fmt::Result) {
        if !self.pending.is_empty() {
            self.result = self.result.and_then(|()| self.out.write_str(&self.pending));
            self.pending.clear();
        }
        self.result = self.result.and_then(|()| write(self.out));
    }
}

impl<'c> Writer<'c> for PlironWriter<'c, '_> {
    fn syntax(&self) -> &'static Syntax {
        &PLIRON
    }

    fn ctx(&self) -> &'c Context {
        self.ctx
    }

    fn gap(&mut self) -> &mut Gap {
        &mut self.gap
    }

    #[inline]
    fn raw(&mut self, text: &str) {
        if self.pending.try_push_str(text).is_err() {
            self.emit(|out| out.write_str(text));
        }
    }

    fn newline(&mut self) {
        let state = self.state;
        self.emit(|out| fmt_indented_newline(state, out));
        self.gap = Gap::Tight;
    }

    fn indented(&mut self, body: &mut dyn FnMut(&mut dyn Writer<'c>)) {
        let _indent = self.state.indent();
        body(self);
    }

    fn integer(&mut self, value: i128) {
        self.begin();
        self.raw(itoa::Buffer::new().format(value));
    }

    fn string(&mut self, bytes: &[u8]) {
        self.begin();
        self.emit(|out| {
            out.write_char('"')?;
            for chunk in bytes.utf8_chunks() {
                for character in chunk.valid().chars() {
                    match character {
                        '\'' => out.write_char(character)?,
                        _ => fmt::Display::fmt(&character.escape_debug(), out)?,
                    }
                }
                chunk.invalid().iter().try_for_each(|byte| write!(out, "\\x{byte:02X}"))?;
            }
            out.write_char('"')
        });
    }

    fn symbol(&mut self, name: &Identifier) {
        self.begin();
        self.raw("@");
        self.raw(name.as_ref());
    }

    fn ty(&mut self, ty: TypeHandle) {
        self.begin();
        // What a `TypeHandle` prints, without the cost of formatting its name.
        let ty = ty.deref(self.ctx);
        let id = ty.get_type_id();
        for piece in [id.dialect.as_ref(), ".", AsRef::<str>::as_ref(&id.name), " "] {
            self.raw(piece);
        }
        self.pliron(&*ty);
    }

    fn value(&mut self, value: Value) {
        self.begin();
        if let Some(name) = value.given_name(self.ctx) {
            self.raw(name.as_ref());
            self.raw("_");
        }
        let (ctx, state) = (self.ctx, self.state);
        let mut shared = state.aux_data_mut();
        let recent = shared.entry(RECENT_IDS).or_insert_with(|| Box::new(RecentIds([const { None }; _])));
        let RecentIds(recent) = recent.downcast_mut().expect("only this writer uses the key");
        let slot = &mut recent[BuildHasherDefault::<FxHasher>::new().hash_one(value) as usize % recent.len()];
        slot.take_if(|(known, _)| *known != value);
        self.raw(slot.get_or_insert_with(|| (value, value.id(ctx))).1.as_ref());
    }

    fn typed_value(&mut self, value: Value) {
        self.value(value);
        self.raw(":");
        self.ty(value.get_type(self.ctx));
    }

    fn block(&mut self, block: Ptr<BasicBlock>) {
        self.begin();
        self.raw("^");
        self.raw(block.unique_name(self.ctx).as_ref());
    }

    fn attr(&mut self, attr: &dyn Attribute) {
        self.begin();
        let (ctx, state) = (self.ctx, self.state);
        match wide_integer_text(ctx, attr) {
            Some(text) => self.emit(|out| write!(out, "{} {text}", attr.get_attr_id())),
            None => self.emit(|out| fmt_attr_obj(attr, ctx, state, out)),
        }
    }

    fn fail(&mut self, message: String) {
        // pliron's callers panic on a formatting error, so the text itself says what is wrong.
        self.emit(|out| write!(out, "<<{message}>>"));
    }

    fn pliron(&mut self, item: &dyn Printable) {
        let (ctx, state) = (self.ctx, self.state);
        self.emit(|out| item.fmt(ctx, state, out));
    }

    fn pliron_state(&self) -> Option<&'c State> {
        Some(self.state)
    }
}
