//! The writer as the syntax that declared forms are written in.

use std::any::Any;

use llvm_dialect::ll;
use ods::{Gap, Param, Syntax};
use pliron::{
    attribute::{Attribute, attr_cast},
    basic_block::BasicBlock,
    context::{Context, Ptr},
    identifier::Identifier,
    r#type::TypeHandle,
    value::Value,
};

use super::Writer;

impl Writer<'_> {
    /// Writes the `.ll` form of a declared attribute or enum.
    pub fn param(&mut self, param: &impl Param) {
        let gap = std::mem::replace(&mut self.gap, Gap::Tight);
        param.write(self);
        self.gap = gap;
    }

    /// Writes that form, and then a space unless it is empty.
    pub(super) fn words(&mut self, param: &impl Param) {
        let start = self.out.len();
        self.param(param);
        if self.out.len() > start {
            self.byte(b' ');
        }
    }
}

impl<'a> ods::Writer<'a> for Writer<'a> {
    fn syntax(&self) -> &'static Syntax {
        &ll::SYNTAX
    }

    fn ctx(&self) -> &'a Context {
        self.ctx
    }

    fn gap(&mut self) -> &mut Gap {
        &mut self.gap
    }

    fn raw(&mut self, text: &str) {
        self.text(text);
    }

    fn newline(&mut self) {
        self.text("\n  ");
        self.gap = Gap::Tight;
        self.out.extend(std::iter::repeat_n(b' ', self.indent));
    }

    fn indented(&mut self, body: &mut dyn FnMut(&mut dyn ods::Writer<'a>)) {
        self.indent += 2;
        body(self);
        self.indent -= 2;
    }

    fn integer(&mut self, value: i128) {
        self.begin();
        match i64::try_from(value) {
            Ok(value) => self.signed(value),
            Err(_) => self.text(itoa::Buffer::new().format(value)),
        }
    }

    fn string(&mut self, bytes: &[u8]) {
        self.begin();
        self.string(bytes);
    }

    fn symbol(&mut self, name: &Identifier) {
        self.begin();
        self.symbol(name);
    }

    fn ty(&mut self, ty: TypeHandle) {
        self.begin();
        self.ty(ty);
    }

    fn value(&mut self, value: Value) {
        self.begin();
        self.operand(value);
    }

    fn typed_value(&mut self, value: Value) {
        self.begin();
        self.typed_operand(value);
    }

    fn block(&mut self, block: Ptr<BasicBlock>) {
        self.begin();
        self.block_operand(block);
    }

    fn attr(&mut self, attr: &dyn Attribute) {
        self.begin();
        match attr_cast(attr) {
            Some(constant) => self.typed_constant(constant),
            None => self.constant(attr),
        }
    }

    fn fail(&mut self, message: String) {
        self.fail(message);
    }

    fn supply(&mut self, value: &dyn Any) {
        if !self.supply_metadata(value) && !self.supply_instruction(value) {
            self.fail("one of this op's attributes has no `.ll` form");
        }
    }
}
