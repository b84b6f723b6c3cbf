//! `#[def_type]`, `#[def_attr]`, `#[def_enum]` and `#[def_param]`, which share one model: a record
//! is a list of variants, each with its parameters and its forms.

mod api;
mod cases;
mod codec;
mod forms;
mod hooks;
mod item;
mod model;
mod parse;
mod tables;
mod types;

use proc_macro2::TokenStream;
use quote::quote;

use crate::errors::Errors;
use crate::format::Element;
pub use hooks::tuple;
pub use model::Flavor;
pub use types::{is_named, wrapped_type};

pub fn expand(flavor: Flavor, keys: TokenStream, item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let Some(record) = parse::record(flavor, keys, item.clone(), &mut errors) else {
        let (item, errors) = (parse::without_helpers(item), errors.into_tokens());
        return quote!(#item #errors);
    };
    let forms = forms::Forms::new(&record, &mut errors);
    let item = item::definition(&record);
    let api = api::inherent(&record, &mut errors);
    let cases = cases::extras(&record, &forms, &mut errors);
    let (tables, codec) = (tables::emit(&record, &forms), codec::emit(&record, &forms));
    let claim = record.full_name.as_ref().map(|name| name.claim(record.flavor.noun()));
    // What follows from a mistake would only add to its error.
    let checks = (errors.count() == 0).then_some(&forms.checks);
    let params = record.variants.iter().flat_map(|variant| &variant.params);
    let suggestions = crate::term::suggestions(params.filter_map(|param| param.check.as_ref()));
    let (imports, errors) = (Element::imports(), errors.into_tokens());
    quote! {
        #item
        #claim
        #[allow(deprecated)]
        const _: () = { #imports #suggestions #api #cases #tables #codec #checks };
        #errors
    }
}
