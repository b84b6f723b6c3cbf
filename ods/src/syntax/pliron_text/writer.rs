//! Writes tokens to pliron's printer.

use alloc::string::String;
use core::fmt::{self, Formatter, Write};

use pliron::attribute::{Attribute, fmt_attr_obj};
use pliron::basic_block::BasicBlock;
use pliron::common_traits::Named;
use pliron::context::{Context, Ptr};
use pliron::identifier::Identifier;
use pliron::printable::{Printable, State, fmt_indented_newline};
use pliron::r#type::{TypeHandle, Typed};
use pliron::value::Value;

use crate::{Gap, PLIRON, Syntax, Writer};

pub struct PlironWriter<'c, 'f> {
    ctx: &'c Context,
    state: &'c State,
    out: &'c mut Formatter<'f>,
    gap: Gap,
    result: fmt::Result,
}

impl<'c, 'f> PlironWriter<'c, 'f> {
    pub fn new(ctx: &'c Context, state: &'c State, out: &'c mut Formatter<'f>) -> Self {
        PlironWriter { ctx, state, out, gap: Gap::Tight, result: Ok(()) }
    }

    pub fn finish(self) -> fmt::Result {
        self.result
    }

    fn emit(&mut self, write: impl FnOnce(&mut Formatter) -> fmt::Result) {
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

    fn raw(&mut self, text: &str) {
        self.emit(|out| out.write_str(text));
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
        self.emit(|out| write!(out, "{value}"));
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
        self.pliron(&ty);
    }

    fn value(&mut self, value: Value) {
        self.begin();
        if let Some(name) = value.given_name(self.ctx) {
            self.raw(name.as_ref());
            self.raw("_");
        }
        self.raw(value.id(self.ctx).as_ref());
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
        self.emit(|out| fmt_attr_obj(attr, ctx, state, out));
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
