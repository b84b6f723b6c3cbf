//! Reads the directives that the dialect leaves to this crate.

use std::any::Any;

use llvm_dialect::{
    attributes::{FastmathFlags, GepIndexAttr},
    directives::{AddressSpace, ArraySize, CallingConv, FunctionAttrs, GepIndices},
};
use ods::Param;
use pliron::result::Result;

use crate::read::Reader;

impl<'a> Reader<'a> {
    /// Fills `slot` if it is for an instruction's directive, and says whether it was.
    pub(crate) fn supply_instruction(&mut self, slot: &mut dyn Any) -> Result<bool> {
        Ok(self.fill_slot(slot, Self::gep_indices)?
            || self.fill_slot(slot, |reader| Ok(CallingConv { calling_conv: reader.calling_conv()? }))?
            || self.fill_slot(slot, Self::function_call)?
            || self.fill_slot(slot, |reader| Ok(FunctionAttrs { attrs: reader.fn_attrs()? }))?
            || self.fill_slot(slot, Self::array_size)?
            || self.fill_slot(slot, Self::alloca_address_space)?
            || self.fill_slot(slot, Self::intrinsic_call)?
            || self.fill_slot(slot, Self::asm_call)?)
    }

    fn fill_slot<T: Any>(&mut self, slot: &mut dyn Any, read: fn(&mut Self) -> Result<T>) -> Result<bool> {
        let Some(slot) = slot.downcast_mut() else { return Ok(false) };
        *slot = Some(read(self)?);
        Ok(true)
    }

    pub(super) fn fastmath_flags(&mut self) -> Result<FastmathFlags> {
        if self.at_type() {
            return Ok(FastmathFlags::empty());
        }
        FastmathFlags::read(self).map_err(|error| *error)
    }

    /// Eats a comma if `follows` says that what comes after it belongs to the caller.
    fn comma_before(&mut self, follows: impl FnOnce(&mut Self) -> bool) -> bool {
        let at = self.pos;
        let found = self.eat(b',') && follows(self);
        if !found {
            self.pos = at;
        }
        found
    }

    /// Eats a comma, unless attachments follow it.
    pub(super) fn list_continues(&mut self) -> bool {
        self.comma_before(|reader| reader.peek() != b'!')
    }

    fn array_size(&mut self) -> Result<ArraySize> {
        let array_size = match self.comma_before(|reader| reader.at_type()) {
            true => self.typed_operand()?,
            false => self.constant_one()?,
        };
        Ok(ArraySize { array_size })
    }

    fn alloca_address_space(&mut self) -> Result<AddressSpace> {
        let is_stated = self.comma_before(|reader| reader.peek_word() == b"addrspace");
        let space = if is_stated { self.address_space()? } else { None };
        Ok(AddressSpace { pointer_type: self.pointer_type(space.unwrap_or(0)).into() })
    }

    fn gep_indices(&mut self) -> Result<GepIndices> {
        let (mut indices, mut dynamic_indices) = (Vec::new(), Vec::new());
        let i32_type = self.int_type(32);
        while self.list_continues() {
            let ty = self.ty()?;
            let at = self.pos;
            if ty == i32_type.into()
                && self.peek().is_ascii_digit()
                && let Some(index) = self.small_index()
            {
                indices.push(GepIndexAttr::Constant(index));
                continue;
            }
            self.pos = at;
            dynamic_indices.push(self.operand(ty)?);
            indices.push(GepIndexAttr::OperandIdx(dynamic_indices.len()));
        }
        Ok(GepIndices { indices, dynamic_indices })
    }

    fn small_index(&mut self) -> Option<u32> {
        self.unsigned32().ok().filter(|&index| i32::try_from(index).is_ok())
    }
}
