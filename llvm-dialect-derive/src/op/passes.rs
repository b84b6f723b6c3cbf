//! Help for passes: the fold hook and the adaptor.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::{Expr, ExprPath, Token, parenthesized, token};

use super::accessors::{Methods, at, get, get_items};
use super::ctx;
use super::field::{Arity, Field};
use super::model::Op;
use crate::errors::Errors;
use crate::names;
use crate::term::Term;

enum FoldArg {
    Field(Ident),
    TypeOf(Ident),
    Op,
    Other(Box<Expr>),
}

/// `fold = f(..)`. Without arguments, `f` takes the [usual ones](usual_args).
pub struct Fold {
    function: ExprPath,
    args: Option<Vec<FoldArg>>,
}

impl Parse for FoldArg {
    fn parse(input: ParseStream) -> syn::Result<FoldArg> {
        if input.peek(Token![type]) && input.peek2(token::Paren) {
            input.parse::<Token![type]>()?;
            let field;
            parenthesized!(field in input);
            return field.call(Ident::parse_any).map(FoldArg::TypeOf);
        }
        let ahead = input.fork();
        let word = ahead.call(Ident::parse_any).ok().filter(|_| ahead.is_empty() || ahead.peek(Token![,]));
        match word.filter(|word| word != "true" && word != "false" && Term::from(word.clone()).as_field().is_some()) {
            Some(word) if word == "self" => input.call(Ident::parse_any).map(|_| FoldArg::Op),
            Some(_) => input.call(Ident::parse_any).map(FoldArg::Field),
            None => input.parse().map(FoldArg::Other),
        }
    }
}

impl Parse for Fold {
    fn parse(input: ParseStream) -> syn::Result<Fold> {
        let function = input.parse().map_err(|_| {
            input.error("expected a function and the fields that it takes, as in `fold = add(lhs, rhs)`")
        })?;
        let mut args = None;
        if input.peek(token::Paren) {
            let list;
            parenthesized!(list in input);
            args = Some(list.parse_terminated(FoldArg::parse, Token![,])?.into_iter().collect());
        }
        Ok(Fold { function, args })
    }
}

fn fold_arg(op: &Op, arg: &FoldArg, constants: &Ident, errors: &mut Errors) -> Option<TokenStream> {
    let (this, ctx) = (quote!(self.op), ctx());
    match arg {
        FoldArg::Op => Some(quote!(*self)),
        FoldArg::Other(value) => Some(quote!(#value)),
        FoldArg::Field(name) => {
            let index = op.lookup(name, errors)?;
            let (at, constant) = (at(&this, index), quote_spanned!(name.span()=> ::ods::__private::constant));
            Some(if op.fields[index].is_operand() {
                quote_spanned!(name.span()=> #constant(#at, #ctx, #constants)?)
            } else {
                get(op, index, &this)
            })
        }
        FoldArg::TypeOf(name) => {
            let index = op.lookup(name, errors)?;
            let field = &op.fields[index];
            if field.constraint().is_none() || field.arity == Arity::Nested {
                errors.add(
                    name.span(),
                    format!("`type(..)` takes an operand or result; for this field write just `{}`", field.text),
                );
                return None;
            }
            let (ty, types) = (field.shaped(quote!(__::TypeHandle)), get_items(op, index, &this));
            Some(quote!(::core::convert::identity::<#ty>(#types)))
        }
    }
}

/// Every operand, then every attribute, then the type of every result.
fn usual_args(op: &Op, span: Span) -> Vec<FoldArg> {
    let names = |is_wanted: fn(&Field) -> bool| {
        op.fields.iter().filter(move |field| is_wanted(field)).map(move |field| {
            let mut name = field.name.clone();
            name.set_span(span);
            name
        })
    };
    let inputs = names(Field::is_operand).chain(names(|field| field.attr().is_some()));
    inputs.map(FoldArg::Field).chain(names(Field::is_result).map(FoldArg::TypeOf)).collect()
}

/// The methods of `ConstFoldInterface`, if the op folds.
pub fn fold_methods(op: &Op, errors: &mut Errors) -> Option<TokenStream> {
    let ctx = ctx();
    let (constants, rewriter) = (Ident::new("constants", ctx.span()), Ident::new("rewriter", ctx.span()));
    let (check, replace) = match &op.declared.fold {
        Some(Fold { function, args }) => {
            if op.lists()[1].is_empty() {
                errors.add(function.span(), "an op without results has nothing to fold to; remove `fold`");
            }
            let usual = usual_args(op, function.span());
            let args: Vec<Option<TokenStream>> =
                args.as_ref().unwrap_or(&usual).iter().map(|arg| fold_arg(op, arg, &constants, errors)).collect();
            let args: Vec<TokenStream> = args.into_iter().collect::<Option<_>>()?;
            let call =
                quote_spanned!(function.span()=> ::ods::__private::Folded::into_results(#function(#ctx, #(#args),*)));
            let replace = quote!(::pliron::opts::constants::ConstFoldInterface::fold_with_materialization(self, #ctx, #constants, #rewriter));
            (quote!(__::fold_results(#ctx, self.op, &|| __::Some(#call))), replace)
        }
        None if op.traits.has("ConstantLike") => {
            (quote!(__::constant_value(#ctx, &__DEF, self.op)), quote!(::pliron::irbuild::IRStatus::Unchanged))
        }
        None => return None,
    };
    Some(quote! {
        fn check_fold(&self, #ctx: &__::Context, #constants: &[__::Option<__::AttrObj>]) -> __::Vec<__::Option<__::AttrObj>> { #check }
        fn fold_in_place(&self, #ctx: &mut __::Context, #constants: &[__::Option<__::AttrObj>], #rewriter: &mut dyn ::pliron::irbuild::rewriter::Rewriter) -> ::pliron::irbuild::IRStatus {
            #replace
        }
    })
}

/// Adds the method `adapt`, and gives the struct that it returns.
pub fn adaptor(op: &Op, methods: &mut Methods, errors: &mut Errors) -> TokenStream {
    let (ctx, ident, vis) = (ctx(), &op.item.ident, &op.item.vis);
    let (name, items) = (format_ident!("{ident}Adaptor"), Ident::new("items", ctx.span()));
    let operands = op.indices(Field::is_operand);
    if operands.is_empty() {
        errors.add(ident.span(), "an op without operands has nothing to adapt; remove `adaptor`");
        return TokenStream::new();
    }
    let (mut members, mut values) = (Vec::new(), Vec::new());
    for index in operands {
        let (field, at) = (&op.fields[index], at(&quote!(self.op), index));
        let (member, doc) = (names::usable(&field.name), format!("What stands for the operand `{}`.", field.text));
        let (rows, list) = (quote!(__::adapt(#at, #ctx, #items)), quote!(::ods::__private::Vec));
        let (ty, value) = match field.arity {
            Arity::Nested => (quote!(#list<#list<T>>), rows),
            Arity::Variadic => (quote!(#list<T>), quote!(__::only(#rows))),
            Arity::Optional => (quote!(::core::option::Option<T>), quote!(__::only(#rows).pop())),
            _ => (quote!(T), quote!(__::only(__::only(#rows)))),
        };
        members.push(quote!(#[doc = #doc] pub #member: #ty));
        values.push(quote!(#member: #value));
    }
    let head = quote!(#[doc = "Splits a list that has one item for each operand, by field."] pub);
    let rest = quote!(<T: ::core::clone::Clone>(&self, #ctx: &__::Context, #items: &[T]) -> #name<T> { #name { #(#values),* } });
    methods.add(head, &Ident::new("adapt", ident.span()), rest, errors);
    let doc = format!("One item for each operand of a `{}`.", op.name.full());
    quote!(#[doc = #doc] #[allow(dead_code)] #[derive(::core::clone::Clone, ::core::fmt::Debug)] #vis struct #name<T> { #(#members),* })
}
