//! Constructors.

use proc_macro2::{Ident, Span};
use quote::quote;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Token, Visibility, token};

use super::accessors::{Methods, item_type, slot};
use super::ctx;
use super::field::{Arity, Section};
use super::infer::set_of;
use super::model::Op;
use crate::errors::Errors;
use crate::names;

/// One entry of `builders(..)`.
pub struct Builder {
    attrs: Vec<Attribute>,
    vis: Visibility,
    verifies: bool,
    name: Ident,
    params: Option<Vec<Ident>>,
}

impl Parse for Builder {
    fn parse(input: ParseStream) -> syn::Result<Builder> {
        let (attrs, vis) = (input.call(Attribute::parse_outer)?, input.parse()?);
        let verifies = input.parse::<Option<Token![try]>>()?.is_some();
        let name = input.parse().map_err(|_| input.error("expected a constructor's name, as in `new(lhs, rhs)`"))?;
        let mut params = None;
        if input.peek(token::Paren) {
            let list;
            syn::parenthesized!(list in input);
            params = Some(list.parse_terminated(Ident::parse_any, Token![,])?.into_iter().collect());
        }
        Ok(Builder { attrs, vis, verifies, name, params })
    }
}

pub fn add(op: &Op, methods: &mut Methods, errors: &mut Errors) {
    let name = Ident::new("new", op.item.ident.span());
    let default = [Builder { attrs: Vec::new(), vis: Visibility::Inherited, verifies: false, name, params: None }];
    for builder in op.declared.builders.as_deref().unwrap_or(&default) {
        let params = match &builder.params {
            Some(names) => listed_params(op, builder, names, errors),
            None => default_params(op),
        };
        emit(op, builder, &params, methods, errors);
    }
}

fn default_params(op: &Op) -> Vec<usize> {
    let is_taken = |&field: &usize| !matches!(op.fields[field].arity, Arity::Optional | Arity::Defaulted);
    let mut params: Vec<usize> = op.section(Section::Ins).into_iter().filter(is_taken).collect();
    for successor in op.section(Section::Successors).into_iter().filter(is_taken) {
        params.extend([successor].into_iter().chain(op.forwarded(successor)));
    }
    params.extend(op.indices(|field| field.section == Section::Regions && field.arity == Arity::Variadic));
    params.extend(op.undetermined(op.inputs()).into_iter().filter(is_taken));
    params
}

fn listed_params(op: &Op, builder: &Builder, names: &[Ident], errors: &mut Errors) -> Vec<usize> {
    let (mut params, before) = (Vec::new(), errors.count());
    for name in names {
        let Some(index) = op.lookup(name, errors) else { continue };
        let field = &op.fields[index];
        if params.contains(&index) {
            errors.add(name.span(), format!("`{}` is listed twice; remove one", field.text));
        } else if field.section == Section::Yields || (field.section == Section::Regions && field.arity == Arity::One) {
            errors.add(
                name.span(),
                format!("a constructor cannot take the {} `{}`; remove it", field.noun(), field.text),
            );
        } else {
            params.push(index);
        }
    }
    let given = op.indices(|field| matches!(field.section, Section::Ins | Section::Successors));
    let needed = given.into_iter().chain(op.undetermined(op.inputs() | set_of(params.iter().copied())));
    let missing: Vec<usize> =
        needed.filter(|&field| op.fields[field].arity == Arity::One && !params.contains(&field)).collect();
    if errors.count() == before && !op.has_mistaken_field() {
        for field in missing.iter().map(|&field| &op.fields[field]) {
            errors.add(
                builder.name.span(),
                format!("`{}` lacks the required {} `{}`; add it to the list", builder.name, field.noun(), field.text),
            );
        }
    }
    params
}

fn emit(op: &Op, builder: &Builder, params: &[usize], methods: &mut Methods, errors: &mut Errors) {
    let Builder { attrs, vis, verifies, name, .. } = builder;
    let ctx = ctx();
    // One span for all, since the fields may come from several classes.
    let variable = |field: usize| {
        let mut name = names::usable(&op.fields[field].name);
        name.set_span(Span::call_site());
        name
    };
    let declared = params.iter().map(|&index| {
        let (field, name) = (&op.fields[index], variable(index));
        let ty = match field.section {
            Section::Outs | Section::Args => field.shaped(quote!(__::TypeHandle)),
            Section::Regions if field.arity == Arity::Optional => quote!(::core::primitive::bool),
            Section::Regions => quote!(::core::primitive::usize),
            _ => field.shaped(item_type(field)),
        };
        quote!(#name: #ty)
    });
    let slots = op.fields.iter().enumerate().map(|(index, field)| match variable(index) {
        _ if !params.contains(&index) => quote!(::ods::Slot::Empty),
        count if field.section == Section::Regions => quote!(::ods::Slot::Regions(::core::convert::From::from(#count))),
        value => slot(field, &value, false),
    });
    let built = Ident::new("built", ctx.span());
    let (output, result, outcome) = match verifies {
        true => (
            quote!(__::Result<Self>),
            quote!(__::Ok(Self { op: __::keep_if_valid(#ctx, #built)? })),
            ", unless it does not verify",
        ),
        false => (quote!(Self), quote!(Self { op: #built }), ""),
    };
    let doc = format!("Creates a `{}`, in no block yet{outcome}.", op.name.full());
    let doc = (!attrs.iter().any(|attr| attr.path().is_ident("doc"))).then(|| quote!(#[doc = #doc]));
    let vis = if matches!(vis, Visibility::Inherited) { quote!(pub) } else { quote!(#vis) };
    let rest = quote! {
        (#ctx: &mut __::Context, #(#declared),*) -> #output {
            let #built = __::build(#ctx, &__DEF, &mut [#(#slots),*]);
            #result
        }
    };
    methods.add(quote!(#(#attrs)* #doc #vis), name, rest, errors);
}
