//! The indices of an address computation, as builders take them.

use core::fmt;

use pliron::{
    context::Context,
    operation::Operation,
    printable::{self, Printable},
    value::Value,
};

use crate::attributes::GepIndexAttr;

/// One index of a [`GetElementPtrOp`](crate::ops::GetElementPtrOp).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GepIndex {
    /// An `i32` constant that is not negative.
    Constant(u32),
    /// Any integer, or vector of integers.
    Value(Value),
}

impl GepIndex {
    pub(crate) fn resolve(index: &GepIndexAttr, op: &Operation) -> Self {
        match *index {
            GepIndexAttr::Constant(index) => Self::Constant(index),
            GepIndexAttr::OperandIdx(position) => Self::Value(op.get_operand(position)),
        }
    }
}

impl Printable for GepIndex {
    fn fmt(&self, ctx: &Context, state: &printable::State, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Constant(index) => write!(f, "{index}"),
            Self::Value(index) => index.fmt(ctx, state, f),
        }
    }
}
