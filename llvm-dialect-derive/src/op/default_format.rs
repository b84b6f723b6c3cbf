//! The format of an op that declares none: `(operands) successors name(attribute) regions : results`.

use proc_macro2::TokenStream;
use quote::quote;

use super::field::{Arity, Field, Section};
use super::model::Op;
use crate::format::Declared;

fn mention(field: &Field) -> TokenStream {
    let name = &field.name;
    if field.is_result() { quote!(type($#name)) } else { quote!($#name) }
}

/// The fields with commas between them. Only the last may vary in length without brackets.
fn list(fields: &[&Field], all: TokenStream) -> TokenStream {
    if fields.iter().rev().skip(1).all(|field| !field.is_list()) {
        return all;
    }
    let items = fields.iter().map(|field| (mention(field), field.is_list()));
    let items = items.map(|(item, is_list)| if is_list { quote!("[" #item "]") } else { item });
    items.reduce(|before, item| quote!(#before "," #item)).unwrap_or_default()
}

pub fn of(op: &Op) -> Declared {
    let section = |section| op.fields.iter().filter(move |field| field.section == section);
    let (attrs, operands): (Vec<&Field>, Vec<&Field>) = section(Section::Ins).partition(|field| field.attr().is_some());
    let (symbol, attrs): (Vec<&Field>, Vec<&Field>) =
        attrs.into_iter().partition(|field| field.text == "sym_name" && op.traits.has("Symbol"));
    let mut tokens: TokenStream = symbol.into_iter().map(mention).collect();
    if !operands.is_empty() {
        let operands = list(&operands, quote!(operands));
        tokens.extend(quote!("(" #operands ")"));
    }
    let successors: Vec<&Field> = section(Section::Successors).collect();
    if !successors.is_empty() {
        let successors = list(&successors, quote!(successors));
        tokens.extend(quote!(" [" #successors "]"));
    }
    for field in attrs.into_iter().chain(section(Section::Regions)) {
        let (item, keyword) = (mention(field), crate::names::ascii(&field.text));
        tokens.extend(match (field.attr().is_some(), field.arity) {
            _ if field.is_flag() => item,
            (false, Arity::One) => item,
            (false, Arity::Optional) => quote!((#keyword #item^)?),
            (_, Arity::One | Arity::Variadic) => quote!(#keyword "(" #item ")"),
            _ => quote!((#keyword "(" #item^ ")")?),
        });
    }
    match &section(Section::Outs).collect::<Vec<_>>()[..] {
        [] => {}
        [only] if only.is_list() => {
            let item = mention(only);
            tokens.extend(quote!((":" #item^)?));
        }
        results => {
            let results = list(results, quote!(type(results)));
            tokens.extend(quote!(":" #results));
        }
    }
    Declared { syntax: None, tokens, span: op.item.ident.span() }
}
