//! What can be told of a Rust type from its spelling.

use quote::ToTokens;
use syn::{GenericArgument, PathArguments, PathSegment, Type};

use crate::term::PRIMITIVES;

fn last_segment(ty: &Type) -> Option<&PathSegment> {
    match ty {
        Type::Group(group) => last_segment(&group.elem),
        Type::Paren(inner) => last_segment(&inner.elem),
        Type::Path(path) => path.path.segments.last(),
        _ => None,
    }
}

pub fn is_named(ty: &Type, name: &str) -> bool {
    last_segment(ty).is_some_and(|last| last.ident == name)
}

/// The `T` of `wrapper<T>`.
pub fn wrapped_type<'t>(ty: &'t Type, wrapper: &str) -> Option<&'t Type> {
    let last = last_segment(ty).filter(|last| last.ident == wrapper)?;
    match &last.arguments {
        PathArguments::AngleBracketed(list) if list.args.len() == 1 => match &list.args[0] {
            GenericArgument::Type(inner) => Some(inner),
            _ => None,
        },
        _ => None,
    }
}

pub fn is_primitive(ty: &Type) -> bool {
    PRIMITIVES.iter().any(|name| is_named(ty, name))
}

/// Whether it is a number, a boolean or a type handle, or an `Option` of one.
pub fn is_small(ty: &Type) -> bool {
    let ty = wrapped_type(ty, "Option").unwrap_or(ty);
    is_primitive(ty) || is_named(ty, "TypeHandle") || is_named(ty, "TypedHandle")
}

/// Whether a value of `ty` holds the record `name` itself, and not just a handle to it.
pub fn holds(ty: &Type, name: &str) -> bool {
    let inner = ["Option", "Vec", "Box", "Arc"].iter().find_map(|wrapper| wrapped_type(ty, wrapper));
    inner.map_or_else(|| is_named(ty, name), |inner| holds(inner, name))
}

/// The item type of each `Vec` in `ty`.
pub fn list_items(ty: &Type) -> Vec<&Type> {
    let item = wrapped_type(ty, "Vec");
    let inner = item.or(wrapped_type(ty, "Box")).or(wrapped_type(ty, "Arc"));
    item.into_iter().chain(inner.into_iter().flat_map(list_items)).collect()
}

/// A type or a short expression as people write it.
pub fn spelling(tokens: &impl ToTokens) -> String {
    let spaced = tokens.to_token_stream().to_string();
    [(" <", "<"), ("< ", "<"), (" >", ">"), (" ::", "::"), (":: ", "::"), (" ,", ","), (" (", "(")]
        .iter()
        .fold(spaced, |text, (from, to)| text.replace(from, to))
}
