//! Folds of arithmetic and comparison on `half`, `bfloat`, `float` and `double`.

use alloc::boxed::Box;
use core::cmp::Ordering::{Equal, Greater, Less};
use pliron::{builtin::attr_interfaces::FloatAttr, context::Context, r#type::TypeHandle};

use super::{Folded, Operand, as_float, bool_attr, unless_poison};
use crate::attributes::{FCmpPredicateAttr, FastmathFlags as Flags};

/// Whether `flags` make an op that meets `value` poison.
fn rules_out(flags: Flags, value: &dyn FloatAttr) -> bool {
    (flags.contains(Flags::NNAN) && value.is_nan()) || (flags.contains(Flags::NINF) && value.is_infinite())
}

/// An operand that an op with `flags` can be folded on.
///
/// A denormal is not one: the function's `denormal-fp-math` may turn it into zero.
pub(super) fn float_input(operand: Operand<'_>, flags: Flags) -> Option<&dyn FloatAttr> {
    as_float(operand).filter(|value| !value.is_denormal() && !rules_out(flags, *value))
}

/// The constant for a computed `value`.
///
/// Any NaN becomes the preferred one, which LLVM always allows and pliron text can hold.
pub(super) fn float_output(value: Box<dyn FloatAttr>, flags: Flags) -> Folded {
    if rules_out(flags, &*value) {
        return None;
    }
    Some(if value.is_nan() { value.build_qnan(None) } else { value })
}

fn binary(
    [lhs, rhs]: [Operand; 2],
    flags: Flags,
    ty: TypeHandle,
    compute: fn(&dyn FloatAttr, &dyn FloatAttr) -> Box<dyn FloatAttr>,
) -> Folded {
    unless_poison(&[lhs, rhs], ty, || float_output(compute(float_input(lhs, flags)?, float_input(rhs, flags)?), flags))
}

pub fn fadd(_: &Context, lhs: Operand, rhs: Operand, flags: Flags, ty: TypeHandle) -> Folded {
    binary([lhs, rhs], flags, ty, |a, b| a.add(b).value)
}

pub fn fsub(_: &Context, lhs: Operand, rhs: Operand, flags: Flags, ty: TypeHandle) -> Folded {
    binary([lhs, rhs], flags, ty, |a, b| a.sub(b).value)
}

pub fn fmul(_: &Context, lhs: Operand, rhs: Operand, flags: Flags, ty: TypeHandle) -> Folded {
    binary([lhs, rhs], flags, ty, |a, b| a.mul(b).value)
}

pub fn fdiv(_: &Context, lhs: Operand, rhs: Operand, flags: Flags, ty: TypeHandle) -> Folded {
    binary([lhs, rhs], flags, ty, |a, b| a.div(b).value)
}

pub fn frem(_: &Context, lhs: Operand, rhs: Operand, flags: Flags, ty: TypeHandle) -> Folded {
    binary([lhs, rhs], flags, ty, |a, b| a.c_fmod(b).value)
}

/// Flips the sign bit, even a NaN's.
pub fn fneg(_: &Context, arg: Operand, flags: Flags, ty: TypeHandle) -> Folded {
    unless_poison(&[arg], ty, || {
        let value = as_float(arg).filter(|value| !rules_out(flags, *value))?;
        Some(value.neg())
    })
}

pub fn fcmp(
    ctx: &Context,
    lhs: Operand,
    rhs: Operand,
    predicate: FCmpPredicateAttr,
    flags: Flags,
    ty: TypeHandle,
) -> Folded {
    use FCmpPredicateAttr::*;
    // These two ignore their operands, even poison.
    if matches!(predicate, False | True) {
        return bool_attr(ctx, ty, predicate == True);
    }
    unless_poison(&[lhs, rhs], ty, || {
        let holds = match float_input(lhs, flags)?.partial_cmp(float_input(rhs, flags)?) {
            Some(Less) => matches!(predicate, OLT | OLE | ONE | ORD | ULT | ULE | UNE),
            Some(Equal) => matches!(predicate, OEQ | OLE | OGE | ORD | UEQ | ULE | UGE),
            Some(Greater) => matches!(predicate, OGT | OGE | ONE | ORD | UGT | UGE | UNE),
            None => matches!(predicate, UNO | UEQ | UNE | ULT | ULE | UGT | UGE),
        };
        bool_attr(ctx, ty, holds)
    })
}
