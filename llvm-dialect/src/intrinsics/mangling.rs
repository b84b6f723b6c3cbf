//! How LLVM spells an overloaded type in an intrinsic's name.

use alloc::string::String;
use core::fmt::{self, Write};

use pliron::{context::Context, r#type::TypeHandle};

use crate::{
    names,
    types::{FloatFormat, StructType, TargetExtType, TypeKind},
};

/// Adds the spelling of `ty` to `name`. It fails for a type that no intrinsic can take.
pub(super) fn append(ctx: &Context, name: &mut String, ty: TypeHandle) -> fmt::Result {
    match TypeKind::of(ctx, ty) {
        TypeKind::Integer(width) => write!(name, "i{width}"),
        TypeKind::Float(FloatFormat::BFloat) => name.write_str("bf16"),
        TypeKind::Float(FloatFormat::PpcFp128) => name.write_str("ppcf128"),
        TypeKind::Float(format) => write!(name, "f{}", format.bits()),
        TypeKind::Pointer(space) => write!(name, "p{space}"),
        TypeKind::Vector { elem, len, scalable } => {
            write!(name, "{}v{len}", if scalable { "nx" } else { "" })?;
            append(ctx, name, elem)
        }
        TypeKind::Array { elem, len } => {
            write!(name, "a{len}")?;
            append(ctx, name, elem)
        }
        TypeKind::Struct => append_struct(ctx, name, ty.deref(ctx).downcast_ref().ok_or(fmt::Error)?),
        TypeKind::TargetExt => append_target(ctx, name, ty.deref(ctx).downcast_ref().ok_or(fmt::Error)?),
        TypeKind::Metadata => name.write_str("Metadata"),
        TypeKind::X86Amx => name.write_str("x86amx"),
        TypeKind::Void | TypeKind::Func | TypeKind::Token | TypeKind::Label | TypeKind::Foreign => Err(fmt::Error),
    }
}

fn append_struct(ctx: &Context, name: &mut String, ty: &StructType) -> fmt::Result {
    if let Some(own) = ty.name() {
        return write!(name, "s_{}s", String::from_utf8_lossy(&names::decode(&own)));
    }
    name.push_str("sl_");
    ty.fields().try_for_each(|field| append(ctx, name, field))?;
    name.write_char('s')
}

fn append_target(ctx: &Context, name: &mut String, ty: &TargetExtType) -> fmt::Result {
    write!(name, "t{}", String::from_utf8_lossy(ty.name()))?;
    for &parameter in ty.types() {
        name.push('_');
        append(ctx, name, parameter)?;
    }
    ty.integers().iter().try_for_each(|parameter| write!(name, "_{parameter}"))?;
    name.write_char('t')
}
