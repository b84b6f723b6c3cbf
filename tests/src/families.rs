//! Classes for another crate to use.

use ods::{def_class, def_constraint};
use pliron::context::Context;
use pliron::r#type::TypeHandle;

/// Accepts whole bytes.
#[def_constraint("a whole number of bytes")]
pub fn whole_bytes(ctx: &Context, ty: TypeHandle) -> bool {
    ods::bit_width(ctx, ty).is_some_and(|bits| bits % 8 == 0)
}

/// An op from one value to another of its type.
#[def_class(
    params(keyword = "of"),
    ins(arg: crate::families::WholeBytes),
    outs(res: TypeOf<arg>),
    traits(Pure),
    format(#keyword $arg ":" type($res)),
)]
pub struct Bytewise;

/// A [`Bytewise`] op that undoes itself.
#[def_class(class(crate::families::Bytewise(keyword = "in")), traits(Involution))]
pub struct Reversal;
