//! Folds of integer arithmetic and comparison.

use pliron::{
    context::Context,
    r#type::TypeHandle,
    utils::apint::{APInt, bw},
};

use super::{Folded, Operand, as_int, bool_attr, index_below, int_attr, unless_poison};
use crate::attributes::{ICmpPredicateAttr, IntegerOverflowFlagsAttr as Wrap};

fn binary(
    ctx: &Context,
    [lhs, rhs]: [Operand; 2],
    ty: TypeHandle,
    compute: &dyn Fn(&APInt, &APInt) -> Option<APInt>,
) -> Folded {
    unless_poison(&[lhs, rhs], ty, || int_attr(ctx, ty, compute(&as_int(lhs)?, &as_int(rhs)?)?))
}

/// The wrapped result, unless it overflowed in a way that `flags` rule out.
fn within(flags: &Wrap, (value, unsigned, signed): (APInt, bool, bool)) -> Option<APInt> {
    let is_poison = (flags.nuw && unsigned) || (flags.nsw && signed);
    (!is_poison).then_some(value)
}

fn all_ones(like: &APInt) -> APInt {
    APInt::umax(bw(like.bw()))
}

fn can_sdiv(lhs: &APInt, rhs: &APInt) -> bool {
    let overflows = *lhs == APInt::imin(bw(lhs.bw())) && *rhs == all_ones(rhs);
    !rhs.is_zero() && !overflows
}

fn shift_right(value: &APInt, amount: &APInt, exact: bool, shift: fn(&APInt, &APInt) -> APInt) -> Option<APInt> {
    index_below(amount, value.bw())?;
    let shifted = shift(value, amount);
    (!exact || shifted.shl(amount) == *value).then_some(shifted)
}

/// The first operand that decides the result alone.
fn absorbing(operands: [Operand; 2], absorbs: fn(&APInt) -> bool) -> Option<APInt> {
    operands.into_iter().filter_map(as_int).find(absorbs)
}

pub fn add(ctx: &Context, lhs: Operand, rhs: Operand, flags: Wrap, ty: TypeHandle) -> Folded {
    binary(ctx, [lhs, rhs], ty, &|a, b| within(&flags, a.add_overflow(b)))
}

pub fn sub(ctx: &Context, lhs: Operand, rhs: Operand, flags: Wrap, ty: TypeHandle) -> Folded {
    binary(ctx, [lhs, rhs], ty, &|a, b| within(&flags, a.sub_overflow(b)))
}

pub fn mul(ctx: &Context, lhs: Operand, rhs: Operand, flags: Wrap, ty: TypeHandle) -> Folded {
    binary(ctx, [lhs, rhs], ty, &|a, b| within(&flags, a.mul_overflow(b)))
}

pub fn shl(ctx: &Context, lhs: Operand, rhs: Operand, flags: Wrap, ty: TypeHandle) -> Folded {
    binary(ctx, [lhs, rhs], ty, &|a, b| {
        index_below(b, a.bw())?;
        within(&flags, a.shl_overflow(b))
    })
}

pub fn lshr(ctx: &Context, lhs: Operand, rhs: Operand, exact: bool, ty: TypeHandle) -> Folded {
    binary(ctx, [lhs, rhs], ty, &|a, b| shift_right(a, b, exact, APInt::lshr))
}

pub fn ashr(ctx: &Context, lhs: Operand, rhs: Operand, exact: bool, ty: TypeHandle) -> Folded {
    binary(ctx, [lhs, rhs], ty, &|a, b| shift_right(a, b, exact, APInt::ashr))
}

pub fn udiv(ctx: &Context, lhs: Operand, rhs: Operand, exact: bool, ty: TypeHandle) -> Folded {
    binary(ctx, [lhs, rhs], ty, &|a, b| (!b.is_zero() && (!exact || a.urem(b).is_zero())).then(|| a.udiv(b)))
}

pub fn sdiv(ctx: &Context, lhs: Operand, rhs: Operand, exact: bool, ty: TypeHandle) -> Folded {
    binary(ctx, [lhs, rhs], ty, &|a, b| (can_sdiv(a, b) && (!exact || a.srem(b).is_zero())).then(|| a.sdiv(b)))
}

pub fn urem(ctx: &Context, lhs: Operand, rhs: Operand, ty: TypeHandle) -> Folded {
    binary(ctx, [lhs, rhs], ty, &|a, b| (!b.is_zero()).then(|| a.urem(b)))
}

pub fn srem(ctx: &Context, lhs: Operand, rhs: Operand, ty: TypeHandle) -> Folded {
    binary(ctx, [lhs, rhs], ty, &|a, b| can_sdiv(a, b).then(|| a.srem(b)))
}

pub fn and(ctx: &Context, lhs: Operand, rhs: Operand, ty: TypeHandle) -> Folded {
    match absorbing([lhs, rhs], APInt::is_zero) {
        Some(zero) => int_attr(ctx, ty, zero),
        None => binary(ctx, [lhs, rhs], ty, &|a, b| Some(a.and(b))),
    }
}

pub fn or(ctx: &Context, lhs: Operand, rhs: Operand, disjoint: bool, ty: TypeHandle) -> Folded {
    match absorbing([lhs, rhs], |value| *value == all_ones(value)) {
        Some(ones) => int_attr(ctx, ty, ones),
        None => binary(ctx, [lhs, rhs], ty, &|a, b| (!disjoint || a.and(b).is_zero()).then(|| a.or(b))),
    }
}

pub fn xor(ctx: &Context, lhs: Operand, rhs: Operand, ty: TypeHandle) -> Folded {
    binary(ctx, [lhs, rhs], ty, &|a, b| Some(a.xor(b)))
}

pub fn icmp(
    ctx: &Context,
    lhs: Operand,
    rhs: Operand,
    predicate: ICmpPredicateAttr,
    samesign: bool,
    ty: TypeHandle,
) -> Folded {
    unless_poison(&[lhs, rhs], ty, || {
        let (a, b) = (as_int(lhs)?, as_int(rhs)?);
        if samesign && a.is_negative() != b.is_negative() {
            return None;
        }
        let holds = match predicate {
            ICmpPredicateAttr::EQ => a == b,
            ICmpPredicateAttr::NE => a != b,
            ICmpPredicateAttr::SLT => a.slt(&b),
            ICmpPredicateAttr::SLE => a.sle(&b),
            ICmpPredicateAttr::SGT => a.sgt(&b),
            ICmpPredicateAttr::SGE => a.sge(&b),
            ICmpPredicateAttr::ULT => a.ult(&b),
            ICmpPredicateAttr::ULE => a.ule(&b),
            ICmpPredicateAttr::UGT => a.ugt(&b),
            ICmpPredicateAttr::UGE => a.uge(&b),
        };
        bool_attr(ctx, ty, holds)
    })
}
