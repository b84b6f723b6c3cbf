//! Kinds of value.

use ods::def_constraint;
use pliron::{
    builtin::types::{IntegerType, Signedness},
    context::Context,
    r#type::{TypeHandle, TypedHandle},
};

use crate::{
    attributes::FastmathFlagsAttr,
    types::{
        self, FuncType, PointerType, StructLayout, StructType, TokenType, TypeKind, VectorType, VectorTypeKind,
        scalar_type,
    },
};

/// The length of a vector type and whether it is scalable.
pub(crate) type Lanes = (u32, bool);

/// The kind of `ty` or of its elements, and its lanes if it is a vector.
pub(crate) fn split_vector(ctx: &Context, ty: TypeHandle) -> (TypeKind, Option<Lanes>) {
    match TypeKind::of(ctx, ty) {
        TypeKind::Vector { elem, len, scalable } => (TypeKind::of(ctx, elem), Some((len, scalable))),
        scalar => (scalar, None),
    }
}

/// `scalar`, or a vector of it.
pub(crate) fn with_lanes(ctx: &Context, scalar: TypeHandle, lanes: Option<Lanes>) -> TypeHandle {
    let Some((len, scalable)) = lanes else { return scalar };
    let kind = if scalable { VectorTypeKind::Scalable } else { VectorTypeKind::Fixed };
    VectorType::get(ctx, scalar, len, kind).into()
}

pub(crate) fn bool_type(ctx: &Context) -> TypeHandle {
    IntegerType::get(ctx, 1, Signedness::Signless).into()
}

#[def_constraint("an integer or a vector of integers")]
pub fn integer_like(ctx: &Context, ty: TypeHandle) -> bool {
    matches!(split_vector(ctx, ty).0, TypeKind::Integer(_))
}

#[def_constraint("a signless integer or a vector of them")]
pub fn signless_like(ctx: &Context, ty: TypeHandle) -> bool {
    scalar_type(ctx, ty).deref(ctx).downcast_ref::<IntegerType>().is_some_and(IntegerType::is_signless)
}

#[def_constraint("a float or a vector of floats")]
pub fn float_like(ctx: &Context, ty: TypeHandle) -> bool {
    matches!(split_vector(ctx, ty).0, TypeKind::Float(_))
}

#[def_constraint("a pointer or a vector of pointers")]
pub fn pointer_like(ctx: &Context, ty: TypeHandle) -> bool {
    matches!(split_vector(ctx, ty).0, TypeKind::Pointer(_))
}

#[def_constraint("a struct or an array")]
pub fn any_aggregate(ctx: &Context, ty: TypeHandle) -> bool {
    matches!(TypeKind::of(ctx, ty), TypeKind::Struct | TypeKind::Array { .. })
}

#[def_constraint("a type that a value can have")]
pub fn any_value(ctx: &Context, ty: TypeHandle) -> bool {
    !matches!(TypeKind::of(ctx, ty), TypeKind::Void | TypeKind::Func | TypeKind::Label | TypeKind::Metadata)
}

#[def_constraint("a type with a size")]
pub fn any_sized(ctx: &Context, ty: TypeHandle) -> bool {
    types::is_sized(ctx, ty)
}

#[def_constraint("a type with a size that can live on the stack")]
pub fn allocatable(ctx: &Context, ty: TypeHandle) -> bool {
    types::is_sized(ctx, ty) && types::fits_on_stack(ctx, ty) && !matches!(TypeKind::of(ctx, ty), TypeKind::X86Amx)
}

#[def_constraint("a token")]
pub fn token(ctx: &Context) -> TypeHandle {
    TokenType::get(ctx).into()
}

#[def_constraint("a pointer into address space 0")]
pub fn default_pointer(ctx: &Context) -> TypeHandle {
    PointerType::get(ctx, 0).into()
}

#[def_constraint("metadata")]
pub fn metadata(ctx: &Context) -> TypeHandle {
    types::MetadataType::get(ctx).into()
}

#[def_constraint("i1, with the vector shape of {operand}")]
pub fn comparison_of(ctx: &Context, operand: TypeHandle) -> Option<TypeHandle> {
    Some(with_lanes(ctx, bool_type(ctx), split_vector(ctx, operand).1))
}

#[def_constraint("i1, or a vector of i1 with the shape of {value}")]
pub fn condition_for(ctx: &Context, ty: TypeHandle, value: TypeHandle) -> bool {
    let (scalar, lanes) = split_vector(ctx, ty);
    matches!(scalar, TypeKind::Integer(1)) && (lanes.is_none() || lanes == split_vector(ctx, value).1)
}

#[def_constraint("the result type of {callee_type}")]
pub fn result_of(ctx: &Context, callee_type: TypeHandle) -> Option<TypeHandle> {
    Some(TypedHandle::<FuncType>::from_handle(callee_type, ctx).ok()?.deref(ctx).result_type())
}

#[def_constraint("a struct of the types of {fields}")]
pub fn struct_of(ctx: &Context, fields: &[TypeHandle]) -> Option<TypeHandle> {
    Some(StructType::get_unnamed(ctx, (fields.to_vec(), StructLayout::Unpacked)).into())
}

#[def_constraint("made of floats if {flags} is set")]
pub fn fits_fastmath(ctx: &Context, ty: TypeHandle, flags: Option<&FastmathFlagsAttr>) -> bool {
    flags.is_none_or(|flags| flags.0.is_empty()) || takes_fastmath(ctx, ty)
}

/// Floats and vectors of them, alone, in nested arrays, or as the equal fields of an unnamed struct.
pub(crate) fn takes_fastmath(ctx: &Context, mut ty: TypeHandle) -> bool {
    if let Some(fields) = ty.deref(ctx).downcast_ref::<StructType>() {
        return !fields.is_named()
            && fields
                .field_types()
                .split_first()
                .is_some_and(|(first, rest)| float_like(ctx, *first) && rest.iter().all(|field| field == first));
    }
    while let TypeKind::Array { elem, .. } = TypeKind::of(ctx, ty) {
        ty = elem;
    }
    float_like(ctx, ty)
}

#[def_constraint("a name that starts with `llvm.`")]
pub fn intrinsic_name(_ctx: &Context, value: &str) -> bool {
    value.starts_with("llvm.")
}

/// What follows `round.` in a rounding mode other than `dynamic`.
pub(crate) const STATIC_ROUNDING: &str = "tonearest tonearestaway downward upward towardzero";
/// What follows `fpexcept.` in an exception behaviour.
pub(crate) const EXCEPTION_BEHAVIORS: &str = "ignore maytrap strict";
