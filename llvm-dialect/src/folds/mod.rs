//! Constant folds, which op declarations name with `fold = ..`.
//!
//! A fold gives `None` when it knows no constant for the result. That includes an op whose flags
//! make it poison, and one with undefined behaviour: both stay in the IR for LLVM to judge.

mod aggregate;
mod cast;
mod float;
mod int;

pub(crate) use self::{aggregate::*, cast::*, float::*, int::*};

use alloc::boxed::Box;
use pliron::{
    attribute::{AttrObj, Attribute, attr_cast},
    builtin::{attr_interfaces::FloatAttr, attributes::IntegerAttr},
    context::Context,
    dyn_clone::clone_box,
    r#type::{TypeHandle, TypedHandle},
    utils::apint::{APInt, bw},
};

use crate::attributes::PoisonAttr;

/// An operand's value, if it is a constant.
type Operand<'a> = Option<&'a dyn Attribute>;

/// The result's value, if it is a constant.
type Folded = Option<AttrObj>;

/// The operand itself.
pub(crate) fn identity(_: &Context, arg: Operand) -> Folded {
    arg.map(clone_box)
}

/// Poison if any of `operands` is, and otherwise what `fold` gives.
fn unless_poison(operands: &[Operand], ty: TypeHandle, fold: impl FnOnce() -> Folded) -> Folded {
    if operands.iter().flatten().any(|attr| attr.is::<PoisonAttr>()) {
        return Some(Box::new(PoisonAttr(ty)));
    }
    fold()
}

pub(crate) fn as_int(operand: Operand) -> Option<APInt> {
    Some(operand?.downcast_ref::<IntegerAttr>()?.value()).filter(is_narrow)
}

/// Wide integers are left to LLVM, since a few short ops could fill the memory with them.
fn is_narrow(value: &APInt) -> bool {
    value.bw() <= ods::limits::WIDE_BITS as usize
}

fn as_float(operand: Operand<'_>) -> Option<&dyn FloatAttr> {
    attr_cast(operand?)
}

fn int_attr(ctx: &Context, ty: TypeHandle, value: APInt) -> Folded {
    let ty = TypedHandle::from_handle(ty, ctx).ok()?;
    is_narrow(&value).then(|| IntegerAttr::new(ty, value).into())
}

fn bool_attr(ctx: &Context, ty: TypeHandle, value: bool) -> Folded {
    int_attr(ctx, ty, APInt::from_u8(value.into(), bw(1)))
}

/// `value` as an unsigned number, if that is less than `limit`.
fn index_below(value: &APInt, limit: usize) -> Option<usize> {
    let index = value.to_usize();
    (index < limit && APInt::from_usize(index, bw(value.bw())) == *value).then_some(index)
}
