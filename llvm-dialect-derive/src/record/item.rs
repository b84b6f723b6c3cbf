//! The user's item, with the traits that every record has.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::punctuated::Punctuated;
use syn::{DeriveInput, Path, Token};

use super::model::{Flavor, Record};
use super::types::is_small;

fn derived_by_user(item: &DeriveInput) -> Vec<Ident> {
    let lists = item.attrs.iter().filter(|attr| attr.path().is_ident("derive"));
    let paths = lists.filter_map(|attr| attr.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated).ok());
    paths.flatten().filter_map(|path| Some(path.segments.last()?.ident.clone())).collect()
}

pub fn definition(record: &Record) -> TokenStream {
    let already = derived_by_user(&record.item);
    let is_derived = |name: &str| already.iter().any(|derived| derived == name);
    let equality = (record.derives_identity && !is_derived("PartialEq") && !is_derived("Copy"))
        .then(|| equality(record))
        .flatten();
    let wanted = [
        ("clone", "Clone", true),
        ("marker", "Copy", record.flavor == Flavor::Enum),
        ("fmt", "Debug", true),
        ("cmp", "PartialEq", record.derives_identity && equality.is_none()),
        ("cmp", "Eq", record.derives_identity),
        ("hash", "Hash", record.derives_identity),
    ];
    let derives =
        wanted.iter().filter(|(_, name, is_wanted)| *is_wanted && !is_derived(name)).map(|(module, name, _)| {
            let (module, name) = (format_ident!("{module}"), format_ident!("{name}"));
            quote!(::core::#module::#name)
        });
    let item @ DeriveInput { attrs, vis, ident, .. } = &record.item;
    let item = match &record.flags {
        Some(storage) => quote!(#(#attrs)* #vis struct #ident(#storage);),
        None => quote!(#item),
    };
    quote!(#[derive(#(#derives),*)] #item #equality)
}

/// `derive(PartialEq)` does not compile for a struct that holds a `Box<dyn ..>`, which any alias may be.
fn equality(record: &Record) -> Option<TokenStream> {
    let (name, params) = (record.name(), &record.as_struct()?.params);
    let members = params.iter().map(|param| &param.member);
    (!params.iter().all(|param| is_small(&param.ty))).then(|| {
        quote! {
            #[automatically_derived]
            #[allow(deprecated)]
            impl ::core::cmp::PartialEq for #name {
                #[inline]
                fn eq(&self, __other: &Self) -> bool {
                    #(::core::cmp::PartialEq::eq(&self.#members, &__other.#members))&&*
                }
            }
        }
    })
}
