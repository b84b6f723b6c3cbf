//! The types of fields that are more than a number, a string or a reference.

use alloc::{format, string::String, vec::Vec};
use core::num::NonZero;

pub(super) use ods::ByteString;
use ods::{Param, ReadResult, Reader, Start, Writer, def_param};
use pliron::utils::apint::APInt;

use crate::metadata::MdOperandAttr;

pub(super) const NO_TEXT: ByteString = ByteString(Vec::new());

/// A size or an offset.
#[def_param]
pub enum DISize {
    /// This many bits.
    #[format($0)]
    Bits(u64),
    /// What a variable holds or an expression computes.
    #[format($0)]
    Computed(MdOperandAttr),
}

/// A bound, a count or a stride.
#[def_param]
pub enum DIBound {
    /// This number.
    #[format($0)]
    Constant(i64),
    /// What a variable holds or an expression computes.
    #[format($0)]
    Computed(MdOperandAttr),
}

/// The operands of a [`GenericDINode`](super::GenericDINode).
#[def_param(format("{" "" $0 "" "}"), builder = none)]
pub struct DIOperands(pub Vec<MdOperandAttr>);

/// An integer of any size, in two's complement.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DIInteger(pub APInt);

impl DIInteger {
    /// The most digits that the text of one may have.
    pub const MAX_DIGITS: usize = 4096;

    pub(crate) fn is_negative(&self) -> bool {
        self.0.is_negative()
    }
}

impl From<i128> for DIInteger {
    fn from(value: i128) -> Self {
        Self(APInt::from_i128(value, const { NonZero::new(128).unwrap() }))
    }
}

impl Default for DIInteger {
    fn default() -> Self {
        0.into()
    }
}

impl Param for DIInteger {
    const START: Start = Start::Integer;

    fn read(reader: &mut dyn Reader) -> ReadResult<Self> {
        /// A decimal digit adds less than this many bits.
        const DIGIT_BITS: usize = 4;
        let digits = reader.digits()?;
        let value = match digits.parse::<i128>() {
            Ok(small) => Some(small.into()),
            Err(_) if digits.len() > Self::MAX_DIGITS => None,
            Err(_) => APInt::from_str(digits, digits.len() * DIGIT_BITS, 10).ok().map(Self),
        };
        value.ok_or_else(|| reader.error(format!("expected an integer of at most {} digits", Self::MAX_DIGITS)))
    }

    fn write(&self, writer: &mut dyn Writer) {
        let digits: String = self.0.to_string_signed_decimal();
        writer.text(&digits);
    }
}
