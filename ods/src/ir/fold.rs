//! Connects fold hooks to pliron's `ConstFoldInterface`.
#![allow(missing_docs, reason = "it has items that only generated code uses")]

use alloc::vec;
use alloc::vec::Vec;

use pliron::attribute::{AttrObj, Attribute};
use pliron::context::{Context, Ptr};
use pliron::operation::Operation;

use super::access::At;
use super::layout::{find_attr, place};
use crate::OpDef;

/// What a fold hook can ask for in the place of an operand.
#[diagnostic::on_unimplemented(
    message = "a fold hook cannot take an operand as `{Self}`",
    note = "take `&A` for an attribute `A`, `&dyn Attribute`, an `Option` of either, or `&[Option<AttrObj>]`"
)]
pub trait Constant<'a>: Sized {
    /// `None` skips the fold.
    fn from_constants(constants: &'a [Option<AttrObj>]) -> Option<Self>;
}

#[diagnostic::do_not_recommend]
impl<'a> Constant<'a> for &'a dyn Attribute {
    fn from_constants(constants: &'a [Option<AttrObj>]) -> Option<Self> {
        constants.first()?.as_deref()
    }
}

#[diagnostic::do_not_recommend]
impl<'a, A: Attribute> Constant<'a> for &'a A {
    fn from_constants(constants: &'a [Option<AttrObj>]) -> Option<Self> {
        <&dyn Attribute>::from_constants(constants)?.downcast_ref()
    }
}

#[diagnostic::do_not_recommend]
impl<'a, C: Constant<'a>> Constant<'a> for Option<C> {
    fn from_constants(constants: &'a [Option<AttrObj>]) -> Option<Self> {
        Some(C::from_constants(constants))
    }
}

#[diagnostic::do_not_recommend]
impl<'a> Constant<'a> for &'a [Option<AttrObj>] {
    fn from_constants(constants: &'a [Option<AttrObj>]) -> Option<Self> {
        Some(constants)
    }
}

pub fn constant<'a, C: Constant<'a>>(at: At, ctx: &Context, constants: &'a [Option<AttrObj>]) -> Option<C> {
    C::from_constants(constants.get(place(at.1, &at.0.deref(ctx), at.2).items)?)
}

/// What a fold hook can return.
#[diagnostic::on_unimplemented(
    message = "a fold hook cannot return `{Self}`",
    note = "return an `Option` of an attribute, or a `Vec<Option<AttrObj>>` with an entry for each result"
)]
pub trait Folded {
    fn into_results(self) -> Vec<Option<AttrObj>>;
}

#[diagnostic::do_not_recommend]
impl<A: Into<AttrObj>> Folded for Option<A> {
    fn into_results(self) -> Vec<Option<AttrObj>> {
        vec![self.map(Into::into)]
    }
}

#[diagnostic::do_not_recommend]
impl Folded for Vec<Option<AttrObj>> {
    fn into_results(self) -> Self {
        self
    }
}

type Results = Vec<Option<AttrObj>>;

/// pliron wants one entry for each result, also when nothing folds.
pub fn fold_results(ctx: &Context, op: Ptr<Operation>, fold: &dyn Fn() -> Option<Results>) -> Vec<Option<AttrObj>> {
    let mut results = fold().unwrap_or_default();
    results.resize_with(op.deref(ctx).get_num_results(), || None);
    results
}

/// The fold of a `ConstantLike` op.
pub fn constant_value(ctx: &Context, def: &OpDef, op: Ptr<Operation>) -> Vec<Option<AttrObj>> {
    let value =
        def.fields.iter().find_map(|field| field.attr()).and_then(|attr| {
            find_attr(&op.deref(ctx).attributes, attr.key).cloned().or_else(|| Some(attr.default?(ctx)))
        });
    vec![value]
}
