//! The constructors and getters of a struct.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use syn::{Member, Visibility};

use super::model::{Flavor, Getter, Parameter, Record, Variant};
use super::types::{is_named, is_small, wrapped_type};
use crate::errors::Errors;
use crate::names::{doc_text, text};

pub fn inherent(record: &Record, errors: &mut Errors) -> TokenStream {
    let Some(variant) = record.as_struct() else { return TokenStream::new() };
    let mut taken: Vec<String> =
        record.builder.iter().flat_map(|(_, name)| [text(name), format!("try_{}", text(name))]).collect();
    let mut methods = constructors(record, variant);
    for param in &variant.params {
        let name = match (&param.getter, &param.member, &param.vis) {
            (Getter::Named(name), ..) | (Getter::Usual, Member::Named(name), Visibility::Inherited) => name,
            _ => continue,
        };
        if taken.contains(&text(name)) {
            errors.add(
                name.span(),
                format!("there is already a method `{}`; choose another with `#[param(getter = name)]`", text(name)),
            );
            continue;
        }
        taken.push(text(name));
        methods.extend(crate::keys::located(getter(name, param, &record.item.vis), name.span()));
    }
    let name = record.name();
    quote!(#[allow(dead_code, clippy::too_many_arguments, clippy::new_without_default, clippy::len_without_is_empty)] impl #name { #methods })
}

fn constructors(record: &Record, variant: &Variant) -> TokenStream {
    let Some((vis, name)) = &record.builder else { return TokenStream::new() };
    // This span keeps it apart from a field that is called `ctx`.
    let ctx = Ident::new("ctx", Span::mixed_site());
    let (names, types) = (variant.params.iter().map(|param| &param.name), variant.params.iter().map(|param| &param.ty));
    let params = quote!(#(#names: #types),*);
    let value = variant.with(|Parameter { name, .. }| quote!(#name));
    let handle = quote!(::pliron::r#type::TypedHandle<Self>);
    let (doc, signature, body) = match (record.flavor, &record.intern) {
        (Flavor::Type, None) => (
            "The type with these parameters.",
            quote!((#ctx: &__::Context, #params) -> #handle),
            quote!(<Self as ::pliron::r#type::Type>::instantiate(#value, #ctx)),
        ),
        (Flavor::Type, Some(_)) => (
            "The type with these parameters, unless they conflict with an existing one.",
            quote!((#ctx: &__::Context, #params) -> __::Result<#handle>),
            quote!(__::Intern::intern(#value, #ctx)),
        ),
        _ => ("Makes one from its parameters.", quote!((#params) -> Self), value.clone()),
    };
    let checked = (!variant.params.is_empty()).then(|| {
        let (doc, name) =
            (format!("Like [`Self::{}`], but verifies the parameters.", text(name)), format_ident!("try_{}", name));
        let (result, finish) = match record.flavor {
            Flavor::Type => (handle, quote!(__::Intern::intern(__value, #ctx))),
            _ => (quote!(Self), quote!(__::Ok(__value))),
        };
        quote! {
            #[doc = #doc]
            #[inline]
            #vis fn #name(#ctx: &__::Context, #params) -> __::Result<#result> {
                let __value = #value;
                __::verify_alone(&__value, #ctx)?;
                #finish
            }
        }
    });
    let constness = (record.flavor != Flavor::Type).then(|| quote!(const));
    quote!(#[doc = #doc] #[inline] #vis #constness fn #name #signature { #body } #checked)
}

fn getter(name: &Ident, param: &Parameter, vis: &Visibility) -> TokenStream {
    let Parameter { member, ty, attrs, .. } = param;
    let (result, body) = match (wrapped_type(ty, "Option"), wrapped_type(ty, "Vec")) {
        _ if param.is_copy || is_small(ty) => (quote!(#ty), quote!(self.#member)),
        (Some(item), _) => (quote!(__::Option<&#item>), quote!(self.#member.as_ref())),
        (_, Some(item)) => (quote!(&[#item]), quote!(&self.#member)),
        _ if is_named(ty, "String") => (quote!(&str), quote!(&self.#member)),
        _ => (quote!(&#ty), quote!(&self.#member)),
    };
    let doc = Some(doc_text(attrs))
        .filter(|doc| !doc.is_empty())
        .unwrap_or_else(|| format!("The parameter `{}`.", param.label()));
    let deprecated = attrs.iter().filter(|attr| attr.path().is_ident("deprecated"));
    quote!(#[doc = #doc] #(#deprecated)* #[inline] #vis fn #name(&self) -> #result { #body })
}
