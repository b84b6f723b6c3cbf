//! Global variables, aliases and ifuncs.

use llvm_dialect::{
    attributes::{AlignmentAttr, LinkageAttr, SanitizerFlags, ThreadLocalAttr},
    metadata::{self, MdAttachmentsAttr},
    module::GlobalValue,
    op_interfaces::AlignableOpInterface,
    ops::{AliasOp, GlobalOp, IFuncOp},
};
use pliron::{identifier::Identifier, result::Result};

use super::{Reader, module::Deferred};

impl Reader<'_> {
    /// Takes a global variable, an alias or an ifunc.
    pub(super) fn data_symbol(&mut self, deferred: &mut Deferred) -> Result<()> {
        let start = self.pos;
        let name = self.new_symbol()?;
        self.expect(b'=')?;
        let (mut properties, has_linkage) = self.linking()?;
        if self.eat_word("thread_local") {
            let model = (self.peek() == b'(').then(|| self.parenthesized(Self::param)).transpose()?;
            properties.thread_local = Some(model.unwrap_or(ThreadLocalAttr::GeneralDynamic));
        }
        properties.unnamed_addr = self.optional()?;
        let symbol = if self.at_word("alias") || self.at_word("ifunc") {
            self.indirect_symbol(name)?
        } else {
            let is_external =
                matches!(properties.linkage, LinkageAttr::ExternalLinkage | LinkageAttr::ExternalWeakLinkage);
            GlobalValue::Variable(self.variable(name, !(has_linkage && is_external))?)
        };
        self.define(symbol, start);

        let mut attachments = MdAttachmentsAttr::default();
        while self.eat(b',') {
            match symbol {
                _ if self.at_word("partition") => properties.partition = self.keyword_string("partition")?,
                GlobalValue::Variable(_) | GlobalValue::IFunc(_) if self.peek() == b'!' => {
                    self.attachment(&mut attachments)?
                }
                GlobalValue::Variable(variable) => self.variable_property(variable)?,
                _ => return Err(self.expected("`partition`")),
            }
        }
        symbol.set_properties(self.ctx, properties);
        if !attachments.is_empty() {
            metadata::set_attachments(self.ctx, symbol.operation(), attachments);
        }
        if let GlobalValue::Variable(_) = symbol { self.defer_attrs(symbol, deferred) } else { Ok(()) }
    }

    fn indirect_symbol(&mut self, name: Identifier) -> Result<GlobalValue> {
        let is_alias = self.eat_word("alias") || !self.eat_word("ifunc");
        let ty = self.ty()?;
        self.expect(b',')?;
        let target = match self.constant_expression()? {
            Some(expression) => expression,
            None => self.typed_constant()?,
        };
        Ok(match is_alias {
            true => GlobalValue::Alias(AliasOp::new(self.ctx, name, ty, target)),
            false => GlobalValue::IFunc(IFuncOp::new(self.ctx, name, ty, target)),
        })
    }

    fn variable(&mut self, name: Identifier, has_initializer: bool) -> Result<GlobalOp> {
        let space = self.address_space()?.unwrap_or(0);
        let is_externally_initialized = self.eat_word("externally_initialized");
        let is_constant = self.eat_word("constant");
        if !is_constant && !self.eat_word("global") {
            return Err(self.expected("`global`, `constant`, `alias` or `ifunc`"));
        }
        let ty = self.ty()?;
        let initializer = has_initializer.then(|| self.constant(ty)).transpose()?;
        let variable = GlobalOp::new(self.ctx, name, ty);
        variable.set_address_space(self.ctx, space);
        variable.set_externally_initialized(self.ctx, is_externally_initialized);
        variable.set_constant(self.ctx, is_constant);
        variable.set_initializer(self.ctx, initializer.map(|value| value as _));
        Ok(variable)
    }

    fn variable_property(&mut self, variable: GlobalOp) -> Result<()> {
        if self.eat_word("align") {
            let alignment = self.param::<AlignmentAttr>()?;
            variable.set_alignment(self.ctx, alignment.0);
        } else if let section @ Some(_) = self.keyword_string("section")? {
            variable.set_section(self.ctx, section);
        } else if self.eat_word("comdat") {
            self.comdat_member(GlobalValue::Variable(variable))?;
        } else if self.eat_word("code_model") {
            self.expect(b'"')?;
            let model = self.param()?;
            self.expect(b'"')?;
            variable.set_code_model(self.ctx, Some(model));
        } else if let Some(flags) = self.optional::<SanitizerFlags>()?.filter(|flags| flags.iter().count() == 1) {
            variable.set_sanitizers(self.ctx, variable.sanitizers(self.ctx) | flags);
        } else {
            return Err(self.expected("a property of a variable, such as `align`"));
        }
        Ok(())
    }
}
