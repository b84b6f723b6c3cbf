//! Classes for other crates.

use pliron::context::Context;
use pliron::r#type::TypeHandle;

/// Whether `ty` is anything but the unit type.
#[ods::def_constraint("not the unit type")]
pub fn not_unit(ctx: &Context, ty: TypeHandle) -> bool {
    !ty.deref(ctx).is::<pliron::builtin::types::UnitType>()
}

/// An op with two operands of one type.
#[ods::def_class(
    params(sign, operand = crate::classes::NotUnit),
    ins(lhs: #operand, rhs: TypeOf<lhs>),
    outs(res: TypeOf<lhs>),
    traits(Pure),
    format($lhs #sign $rhs ":" type($res)),
)]
pub struct Binary;

/// A [`Binary`] whose operands commute.
#[ods::def_class(class(crate::classes::Binary(sign = ",")), traits(Commutative))]
pub struct Symmetric;

/// An op with a list, and then whatever `after` says.
#[ods::def_class(params(after), ins(items: Variadic<AnyType>, last: AnyType), format($items #after $last))]
pub struct Listing;
