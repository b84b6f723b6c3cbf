//! Indexing into aggregates, vectors and memory.

use ods::def_constraint;
use pliron::{context::Context, r#type::TypeHandle};

use super::{split_vector, with_lanes};
use crate::{
    attributes::{InsertExtractValueIndicesAttr, ShuffleVectorMaskAttr},
    types::{StructType, TypeKind, is_scalable, is_sized, scalar_type},
};

fn field_type(ctx: &Context, ty: TypeHandle, index: u64) -> Option<TypeHandle> {
    let ty = ty.deref(ctx);
    ty.downcast_ref::<StructType>()?.field_types().get(usize::try_from(index).ok()?).copied()
}

/// The type that `indices` lead to inside a value of type `aggregate`.
pub(crate) fn element_type(ctx: &Context, aggregate: TypeHandle, indices: &[u32]) -> Option<TypeHandle> {
    indices.iter().try_fold(aggregate, |ty, &index| match TypeKind::of(ctx, ty) {
        TypeKind::Array { elem, len } => (u64::from(index) < len).then_some(elem),
        _ => field_type(ctx, ty, index.into()),
    })
}

#[def_constraint("the type of the element of {aggregate} at {indices}")]
pub fn element_at(ctx: &Context, aggregate: TypeHandle, indices: &InsertExtractValueIndicesAttr) -> Option<TypeHandle> {
    element_type(ctx, aggregate, &indices.0)
}

#[def_constraint("a vector of the elements of {vector} that {mask} picks")]
pub fn shuffle_of(ctx: &Context, vector: TypeHandle, mask: &ShuffleVectorMaskAttr) -> Option<TypeHandle> {
    let TypeKind::Vector { elem, len, scalable } = TypeKind::of(ctx, vector) else { return None };
    let first = *mask.0.first()?;
    let fits = |&lane: &i32| match scalable {
        // Only a splat of lane 0 or of poison means the same at every length.
        true => lane == first && (-1..=0).contains(&lane),
        false => (-1..2 * i64::from(len)).contains(&lane.into()),
    };
    let lanes = (u32::try_from(mask.0.len()).ok()?, scalable);
    mask.0.iter().all(fits).then(|| with_lanes(ctx, elem, Some(lanes)))
}

#[def_constraint("a vector of half the lanes of {vector}")]
pub fn half_of(ctx: &Context, vector: TypeHandle) -> Option<TypeHandle> {
    let TypeKind::Vector { elem, len, scalable } = TypeKind::of(ctx, vector) else { return None };
    (len % 2 == 0).then(|| with_lanes(ctx, elem, Some((len / 2, scalable))))
}

#[def_constraint("a vector of twice the lanes of {vector}")]
pub fn double_of(ctx: &Context, vector: TypeHandle) -> Option<TypeHandle> {
    let TypeKind::Vector { elem, len, scalable } = TypeKind::of(ctx, vector) else { return None };
    Some(with_lanes(ctx, elem, Some((len.checked_mul(2)?, scalable))))
}

#[def_constraint("the pointer type of {base}, with the one vector shape that it and {indices} have")]
pub fn address_from(ctx: &Context, base: TypeHandle, indices: &[TypeHandle]) -> Option<TypeHandle> {
    let mut shapes = [base].into_iter().chain(indices.iter().copied()).filter_map(|ty| split_vector(ctx, ty).1);
    let Some(lanes) = shapes.next() else { return Some(base) };
    shapes.all(|other| other == lanes).then(|| with_lanes(ctx, scalar_type(ctx, base), Some(lanes)))
}

#[def_constraint("a type with a size, and not a struct that holds a scalable vector")]
pub fn indexable(ctx: &Context, ty: TypeHandle) -> bool {
    is_sized(ctx, ty) && !(matches!(TypeKind::of(ctx, ty), TypeKind::Struct) && is_scalable(ctx, ty))
}

/// Steps into `ty` by one index of an address computation. `field` is asked for the index's value only
/// in a struct, and must give it only if it is an `i32` constant.
pub(crate) fn gep_step(ctx: &Context, ty: TypeHandle, field: impl FnOnce() -> Option<u64>) -> Option<TypeHandle> {
    match TypeKind::of(ctx, ty) {
        TypeKind::Array { elem, .. } | TypeKind::Vector { elem, .. } => Some(elem),
        _ => field_type(ctx, ty, field()?),
    }
}

/// Whether a constant of type `ty` can select a field of a struct.
pub(crate) fn selects_fields(ctx: &Context, ty: TypeHandle) -> bool {
    matches!(split_vector(ctx, ty), (TypeKind::Integer(32), None | Some((_, false))))
}

/// The type of an address computed from a `base` pointer to a `source`, or `None` if LLVM refuses it.
/// Each index is its type and, if all its lanes are one constant, that value.
pub fn gep_result_type(
    ctx: &Context,
    source: TypeHandle,
    base: TypeHandle,
    indices: &[(TypeHandle, Option<u64>)],
) -> Option<TypeHandle> {
    let types: alloc::vec::Vec<_> = indices.iter().map(|&(ty, _)| ty).collect();
    let kinds_fit = super::pointer_like(ctx, base)
        && types.iter().all(|&ty| super::integer_like(ctx, ty))
        && (indices.is_empty() || is_sized(ctx, source));
    indices
        .iter()
        .skip(1)
        .try_fold(source, |outer, &(ty, value)| gep_step(ctx, outer, || value.filter(|_| selects_fields(ctx, ty))))?;
    address_from(ctx, base, &types).filter(|_| kinds_fit)
}
