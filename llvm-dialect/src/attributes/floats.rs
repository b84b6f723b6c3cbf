//! Floats that are exact to the bit, in pliron text too.

use alloc::{boxed::Box, string::String};
use core::any::Any;

use ods::{Param, ReadResult, Reader, Start, Writer, def_attr};
use pliron::{
    attribute::Attribute,
    builtin::attributes::{FPBFloatAttr, FPDoubleAttr, FPHalfAttr, FPSingleAttr},
    context::Context,
    result::Result,
    r#type::TypeHandle,
    utils::apfloat::Float,
};

use super::Constant;
use crate::{
    require,
    types::{FloatFormat, TypeKind},
};

/// A float that pliron's own attributes cannot hold or cannot print: one wider than 64 bits, or a
/// NaN with a sign or a payload. [`float_constant`] picks the attribute for a value.
#[def_attr(name = "llvm.float_bits", format("<" $bits ":" $ty ">"), builder = none, verify = fits_its_type)]
pub struct FloatBitsAttr {
    #[param(getter = none)]
    bits: Hex,
    /// Its float type.
    ty: TypeHandle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Hex(u128);

impl Param for Hex {
    const START: Start = String::START;

    fn read(reader: &mut dyn Reader) -> ReadResult<Self> {
        let bits = u128::from_str_radix(&String::read(reader)?, 16);
        bits.map(Self).map_err(|_| reader.error("the bits of a float are up to 32 hexadecimal digits".into()))
    }

    fn write(&self, writer: &mut dyn Writer) {
        alloc::format!("{:X}", self.0).write(writer);
    }
}

fn fits_its_type(float: &FloatBitsAttr, ctx: &Context) -> Result<()> {
    let width = u128::BITS - float.bits.0.leading_zeros();
    let fits = matches!(TypeKind::of(ctx, float.ty), TypeKind::Float(format) if width <= format.bits());
    require(fits, "float bits need a float type that is wide enough for them")
}

/// The constant with these bits: pliron's attribute if its text keeps them, else a
/// [`FloatBitsAttr`].
pub fn float_constant(ctx: &Context, format: FloatFormat, bits: u128) -> Constant {
    fn printable<F: Float>(bits: u128) -> Option<F> {
        let value = F::from_bits(bits);
        (!value.is_nan() || bits == F::NAN.to_bits()).then_some(value)
    }
    let builtin: Option<Constant> = match format {
        FloatFormat::Half => printable(bits).map(|value| Box::new(FPHalfAttr(value)) as _),
        FloatFormat::BFloat => printable(bits).map(|value| Box::new(FPBFloatAttr(value)) as _),
        FloatFormat::Single => printable(bits).map(|value| Box::new(FPSingleAttr(value)) as _),
        FloatFormat::Double => printable(bits).map(|value| Box::new(FPDoubleAttr(value)) as _),
        _ => None,
    };
    builtin.unwrap_or_else(|| Box::new(FloatBitsAttr { bits: Hex(bits), ty: format.get_type(ctx) }))
}

/// The format and the bits of a float constant of any kind. The low half of a `ppc_fp128` is its
/// greater part.
pub fn float_bits(ctx: &Context, attr: &dyn Attribute) -> Option<(FloatFormat, u128)> {
    let attr: &dyn Any = attr;
    if let Some(FPDoubleAttr(value)) = attr.downcast_ref() {
        Some((FloatFormat::Double, value.to_bits()))
    } else if let Some(FPSingleAttr(value)) = attr.downcast_ref() {
        Some((FloatFormat::Single, value.to_bits()))
    } else if let Some(FPHalfAttr(value)) = attr.downcast_ref() {
        Some((FloatFormat::Half, value.to_bits()))
    } else if let Some(FPBFloatAttr(value)) = attr.downcast_ref() {
        Some((FloatFormat::BFloat, value.to_bits()))
    } else if let Some(&FloatBitsAttr { bits: Hex(bits), ty }) = attr.downcast_ref()
        && let TypeKind::Float(format) = TypeKind::of(ctx, ty)
    {
        Some((format, bits))
    } else {
        None
    }
}
