//! Folds of casts between integers and floats.

use alloc::boxed::Box;
use core::num::NonZero;
use pliron::{
    builtin::{
        attr_interfaces::FloatAttr,
        attributes::{FPBFloatAttr, FPDoubleAttr, FPHalfAttr, FPSingleAttr},
        types::{BF16Type, FP16Type, FP32Type, FP64Type, IntegerType},
    },
    context::Context,
    r#type::TypeHandle,
    utils::{
        apfloat::{BFloat, Double, Float, FloatConvert, Half, Round, Single, Status},
        apint::{APInt, bw},
    },
};

use super::{
    Folded, Operand, as_float, as_int,
    float::{float_input, float_output},
    int_attr, unless_poison,
};
use crate::attributes::{FastmathFlags, IntegerOverflowFlagsAttr};

/// The widest integer that converts to and from a float.
const MAX_CONVERTED_WIDTH: usize = 128;

fn int_width(ctx: &Context, ty: TypeHandle) -> Option<NonZero<usize>> {
    NonZero::new(ty.deref(ctx).downcast_ref::<IntegerType>()?.width() as usize)
}

/// Truncates `value`, unless that changes it as a number of a kind that `flags` protect.
fn narrow(value: &APInt, width: NonZero<usize>, flags: &IntegerOverflowFlagsAttr) -> Option<APInt> {
    let (narrowed, wide) = (value.trunc(width), bw(value.bw()));
    let is_poison = (flags.nuw && narrowed.zext(wide) != *value) || (flags.nsw && narrowed.sext(wide) != *value);
    (!is_poison).then_some(narrowed)
}

fn to_int(ctx: &Context, arg: Operand, ty: TypeHandle, convert: &dyn Fn(NonZero<usize>) -> Option<APInt>) -> Folded {
    unless_poison(&[arg], ty, || int_attr(ctx, ty, convert(int_width(ctx, ty)?)?))
}

/// The value of `arg`, unless it breaks the promise of `nneg`.
fn unsigned_input(arg: Operand, nneg: bool) -> Option<APInt> {
    as_int(arg).filter(|value| !(nneg && value.is_negative()))
}

pub fn trunc(ctx: &Context, arg: Operand, flags: IntegerOverflowFlagsAttr, ty: TypeHandle) -> Folded {
    to_int(ctx, arg, ty, &|width| narrow(&as_int(arg)?, width, &flags))
}

pub fn zext(ctx: &Context, arg: Operand, nneg: bool, ty: TypeHandle) -> Folded {
    to_int(ctx, arg, ty, &|width| Some(unsigned_input(arg, nneg)?.zext(width)))
}

pub fn sext(ctx: &Context, arg: Operand, ty: TypeHandle) -> Folded {
    to_int(ctx, arg, ty, &|width| Some(as_int(arg)?.sext(width)))
}

fn float_to_int(arg: Operand, width: NonZero<usize>, signed: bool) -> Option<APInt> {
    let value = as_float(arg).filter(|_| width.get() <= MAX_CONVERTED_WIDTH)?;
    let wide = if signed {
        let wide = value.to_i128_r(MAX_CONVERTED_WIDTH, Round::TowardZero, &mut false);
        wide.map(i128::cast_unsigned)
    } else {
        value.to_u128_r(MAX_CONVERTED_WIDTH, Round::TowardZero, &mut false)
    };
    if wide.status.contains(Status::INVALID_OP) {
        return None;
    }
    let must_fit = IntegerOverflowFlagsAttr { nsw: signed, nuw: !signed };
    narrow(&APInt::from_u128(wide.value, bw(MAX_CONVERTED_WIDTH)), width, &must_fit)
}

pub fn fptosi(ctx: &Context, arg: Operand, ty: TypeHandle) -> Folded {
    to_int(ctx, arg, ty, &|width| float_to_int(arg, width, true))
}

pub fn fptoui(ctx: &Context, arg: Operand, ty: TypeHandle) -> Folded {
    to_int(ctx, arg, ty, &|width| float_to_int(arg, width, false))
}

/// `value` as a `double`, which holds every value of the other formats exactly.
fn widen(value: &dyn FloatAttr) -> Option<Double> {
    fn from<F: FloatConvert<Double> + 'static>(value: &dyn FloatAttr) -> Option<Double> {
        let value = value.get_inner().as_any().downcast_ref::<F>()?;
        Some(value.convert(&mut false).value)
    }
    from::<Double>(value)
        .or_else(|| from::<Single>(value))
        .or_else(|| from::<Half>(value))
        .or_else(|| from::<BFloat>(value))
}

/// `value` rounded to the float type `ty`.
fn round_to(ctx: &Context, ty: TypeHandle, value: Double) -> Option<Box<dyn FloatAttr>> {
    let (ty, inexact) = (ty.deref(ctx), &mut false);
    if ty.is::<FP64Type>() {
        Some(Box::new(FPDoubleAttr(value)))
    } else if ty.is::<FP32Type>() {
        Some(Box::new(FPSingleAttr(value.convert(inexact).value)))
    } else if ty.is::<FP16Type>() {
        Some(Box::new(FPHalfAttr(value.convert(inexact).value)))
    } else if ty.is::<BF16Type>() {
        Some(Box::new(FPBFloatAttr(value.convert(inexact).value)))
    } else {
        None
    }
}

fn int_to_float(ctx: &Context, value: APInt, signed: bool, ty: TypeHandle) -> Folded {
    if value.bw() > MAX_CONVERTED_WIDTH {
        return None;
    }
    // Going by way of a `double` would round twice.
    let format = round_to(ctx, ty, Double::ZERO)?;
    let converted =
        if signed { format.build_from_i128(value.to_i128()) } else { format.build_from_u128(value.to_u128()) };
    Some(converted.value)
}

pub fn sitofp(ctx: &Context, arg: Operand, ty: TypeHandle) -> Folded {
    unless_poison(&[arg], ty, || int_to_float(ctx, as_int(arg)?, true, ty))
}

pub fn uitofp(ctx: &Context, arg: Operand, nneg: bool, ty: TypeHandle) -> Folded {
    unless_poison(&[arg], ty, || int_to_float(ctx, unsigned_input(arg, nneg)?, false, ty))
}

pub fn fptrunc(ctx: &Context, arg: Operand, flags: FastmathFlags, ty: TypeHandle) -> Folded {
    unless_poison(&[arg], ty, || float_output(round_to(ctx, ty, widen(float_input(arg, flags)?)?)?, flags))
}

pub use fptrunc as fpext;
