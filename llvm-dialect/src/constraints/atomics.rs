//! What atomic instructions can access, and with which orderings.

use ods::def_constraint;
use pliron::{context::Context, r#type::TypeHandle};

use super::{bool_type, split_vector, struct_of};
use crate::{
    attributes::{AtomicOrderingAttr as Ordering, AtomicRmwKindAttr as Kind},
    types::TypeKind,
};

#[def_constraint("made of integers, floats or pointers, in a power of two of bytes")]
pub fn atomic_value(ctx: &Context, ty: TypeHandle) -> bool {
    let (scalar, lanes) = split_vector(ctx, ty);
    let scalar_bits: u64 = match scalar {
        TypeKind::Integer(width) => width.into(),
        TypeKind::Float(format) => format.bits().into(),
        TypeKind::Pointer(_) => 8,
        _ => return false,
    };
    let (len, scalable) = lanes.unwrap_or((1, false));
    let bits = scalar_bits * u64::from(len);
    !scalable && bits >= 8 && bits.is_power_of_two()
}

#[def_constraint("of a kind that {kind} works on")]
pub fn operand_for(ctx: &Context, ty: TypeHandle, kind: &Kind) -> bool {
    let (scalar, lanes) = split_vector(ctx, ty);
    match kind {
        Kind::Xchg => lanes.is_none(),
        Kind::FAdd | Kind::FSub | Kind::FMax | Kind::FMin | Kind::FMaximum | Kind::FMinimum => {
            matches!(scalar, TypeKind::Float(_))
        }
        _ => matches!((scalar, lanes), (TypeKind::Integer(_), None)),
    }
}

#[def_constraint("a struct of the type of {value} and an i1")]
pub fn value_and_flag(ctx: &Context, value: TypeHandle) -> Option<TypeHandle> {
    struct_of(ctx, &[value, bool_type(ctx)])
}

#[def_constraint("an ordering that does not release")]
pub fn read_ordering(_ctx: &Context, value: &Ordering) -> bool {
    !matches!(value, Ordering::Release | Ordering::AcqRel)
}

#[def_constraint("an ordering that does not acquire")]
pub fn write_ordering(_ctx: &Context, value: &Ordering) -> bool {
    !matches!(value, Ordering::Acquire | Ordering::AcqRel)
}

#[def_constraint("monotonic or stronger")]
pub fn update_ordering(_ctx: &Context, value: &Ordering) -> bool {
    *value != Ordering::Unordered
}

#[def_constraint("an ordering that acquires or releases")]
pub fn fence_ordering(_ctx: &Context, value: &Ordering) -> bool {
    !matches!(value, Ordering::Unordered | Ordering::Monotonic)
}
