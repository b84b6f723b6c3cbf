//! The reader as the syntax that declared forms are read in.

use std::any::Any;

use llvm_dialect::{directives::MAX_SHUFFLE_LANES, ll, types::TypeKind};
use ods::{Lookahead, Param, ReadResult, Start, Syntax};
use pliron::{
    attribute::AttrObj,
    basic_block::BasicBlock,
    context::{Context, Ptr},
    identifier::Identifier,
    location::Location,
    result::Result,
    r#type::TypeHandle,
    value::Value,
};

use super::Reader;

impl Reader<'_> {
    /// Takes the `.ll` form of a declared attribute or enum.
    pub fn param<T: Param>(&mut self) -> Result<T> {
        T::read(self).map_err(|error| *error)
    }

    /// [`param`](Self::param), if one comes next.
    pub fn optional<T: Param>(&mut self) -> Result<Option<T>> {
        ods::Reader::sees(self, &T::START).then(|| self.param()).transpose()
    }
}

impl Lookahead for Reader<'_> {
    #[inline]
    fn byte(&mut self, at: usize) -> u8 {
        self.src.get(at).copied().unwrap_or(0)
    }

    #[inline]
    fn skip_blanks(&mut self, at: usize) -> usize {
        self.next_token(at)
    }
}

impl ods::Reader for Reader<'_> {
    fn syntax(&self) -> &'static Syntax {
        &ll::SYNTAX
    }

    fn ctx(&mut self) -> &mut Context {
        self.ctx
    }

    fn location(&mut self) -> Location {
        self.loc(self.pos)
    }

    fn found(&mut self) -> String {
        self.describe_token()
    }

    fn sees(&mut self, start: &Start) -> bool {
        self.starts(start, &ll::SYNTAX, self.pos)
    }

    fn first_byte(&mut self) -> Option<u8> {
        Some(self.peek())
    }

    #[inline]
    fn eat(&mut self, text: &str) -> bool {
        if let &[punctuation @ (b',' | b':' | b'(' | b')' | b'!')] = text.as_bytes() {
            return self.eat(punctuation);
        }
        let end = Lookahead::literal(self, text, self.pos);
        end.inspect(|&end| self.pos = self.next_token(end)).is_some()
    }

    fn word(&mut self) -> ReadResult<&str> {
        let word = self.peek_str();
        if word.is_empty() {
            return Err(self.expected("a word").into());
        }
        self.advance(word.len());
        Ok(word)
    }

    fn integer(&mut self) -> ReadResult<i128> {
        Ok(self.number()?)
    }

    fn string(&mut self) -> ReadResult<Vec<u8>> {
        Ok(self.string()?.into_owned())
    }

    fn symbol(&mut self) -> ReadResult<Identifier> {
        Ok(self.symbol()?)
    }

    fn ty(&mut self) -> ReadResult<TypeHandle> {
        Ok(self.ty()?)
    }

    fn value(&mut self, ty: Option<TypeHandle>) -> ReadResult<Value> {
        let ty = ty.ok_or_else(|| self.expected("a value whose type is known"))?;
        Ok(self.operand(ty)?)
    }

    fn typed_value(&mut self) -> ReadResult<(Value, TypeHandle)> {
        let ty = self.ty()?;
        Ok((self.operand(ty)?, ty))
    }

    fn block(&mut self) -> ReadResult<Ptr<BasicBlock>> {
        Ok(self.block_operand()?)
    }

    fn attr(&mut self) -> ReadResult<AttrObj> {
        let (start, constant) = (self.pos, self.typed_constant()?);
        // An op holds each lane of a mask, however short its text is.
        if let TypeKind::Vector { len: lanes @ 257.., .. } = TypeKind::of(self.ctx, constant.get_type(self.ctx))
            && self.pos - start < lanes as usize
        {
            self.spend_on_wide(start, 4 * lanes.min(MAX_SHUFFLE_LANES) as usize)?;
        }
        Ok(constant)
    }

    fn supply(&mut self, slot: &mut dyn Any) -> ReadResult<()> {
        if !self.supply_metadata(slot)? {
            self.supply_instruction(slot)?;
        }
        Ok(())
    }

    fn digits(&mut self) -> ReadResult<&str> {
        Ok(self.decimal_digits()?)
    }

    fn enter(&mut self) -> ReadResult<()> {
        Ok(self.descend()?)
    }

    fn leave(&mut self) {
        self.depth -= 1;
    }
}
