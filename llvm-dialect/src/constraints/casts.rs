//! Which conversions are legal.

use ods::def_constraint;
use pliron::{context::Context, r#type::TypeHandle};

use super::{integer_like, pointer_like, split_vector};
use crate::{
    attributes::CastKind,
    types::{TypeKind, primitive_bits},
};

fn scalar_bits(ctx: &Context, ty: TypeHandle) -> Option<u64> {
    match split_vector(ctx, ty).0 {
        TypeKind::Integer(width) => Some(width.into()),
        TypeKind::Float(format) => Some(format.bits().into()),
        _ => None,
    }
}

#[def_constraint("of the vector shape of {other}")]
pub fn shaped_like(ctx: &Context, ty: TypeHandle, other: TypeHandle) -> bool {
    split_vector(ctx, ty).1 == split_vector(ctx, other).1
}

#[def_constraint("wider than {arg}")]
pub fn extends(ctx: &Context, ty: TypeHandle, arg: TypeHandle) -> bool {
    scalar_bits(ctx, ty) > scalar_bits(ctx, arg)
}

#[def_constraint("narrower than {arg}")]
pub fn truncates(ctx: &Context, ty: TypeHandle, arg: TypeHandle) -> bool {
    scalar_bits(ctx, ty) < scalar_bits(ctx, arg)
}

#[def_constraint("in another address space than {arg}")]
pub fn other_space_than(ctx: &Context, ty: TypeHandle, arg: TypeHandle) -> bool {
    matches!(
        (split_vector(ctx, ty).0, split_vector(ctx, arg).0),
        (TypeKind::Pointer(to), TypeKind::Pointer(from)) if to != from
    )
}

#[def_constraint("a scalar or vector with the bits of {arg}, and a pointer only to the same address space")]
pub fn same_bits_as(ctx: &Context, ty: TypeHandle, arg: TypeHandle) -> bool {
    match (split_vector(ctx, ty), split_vector(ctx, arg)) {
        ((TypeKind::Pointer(to), to_lanes), (TypeKind::Pointer(from), from_lanes)) => {
            // A vector of one pointer converts to and from that pointer.
            to == from && to_lanes.unwrap_or((1, false)) == from_lanes.unwrap_or((1, false))
        }
        ((TypeKind::Pointer(_) | TypeKind::Struct | TypeKind::Array { .. }, _), _)
        | (_, (TypeKind::Pointer(_) | TypeKind::Struct | TypeKind::Array { .. }, _)) => false,
        _ => primitive_bits(ctx, ty) == primitive_bits(ctx, arg),
    }
}

/// Whether the conversion `kind` can turn a `from` into a `to`.
pub fn cast_is_valid(ctx: &Context, kind: CastKind, from: TypeHandle, to: TypeHandle) -> bool {
    let scalars_fit = match kind {
        CastKind::BitCast => return same_bits_as(ctx, to, from),
        CastKind::Trunc => integer_like(ctx, from) && integer_like(ctx, to) && truncates(ctx, to, from),
        CastKind::PtrToInt | CastKind::PtrToAddr => pointer_like(ctx, from) && integer_like(ctx, to),
        CastKind::IntToPtr => integer_like(ctx, from) && pointer_like(ctx, to),
        CastKind::AddrSpaceCast => other_space_than(ctx, to, from),
    };
    scalars_fit && shaped_like(ctx, to, from)
}
