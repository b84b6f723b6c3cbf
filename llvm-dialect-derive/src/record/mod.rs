//! Types, attributes, enums and parameters.

use proc_macro2::TokenStream;

pub enum Flavor {
    Type,
    Attr,
    Enum,
    Param,
}

pub fn expand(_flavor: Flavor, _keys: TokenStream, item: TokenStream) -> TokenStream {
    item
}

pub fn wrapped_type<'a>(ty: &'a syn::Type, wrapper: &str) -> Option<&'a syn::Type> {
    let syn::Type::Path(path) = ty else { return None };
    let last = path.path.segments.last().filter(|last| last.ident == wrapper)?;
    let syn::PathArguments::AngleBracketed(args) = &last.arguments else { return None };
    if let syn::GenericArgument::Type(inner) = args.args.first()? { Some(inner) } else { None }
}
