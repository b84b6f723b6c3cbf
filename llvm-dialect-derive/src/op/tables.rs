//! The op's static description, and what it points to.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{format_ident, quote, quote_spanned};
use syn::Expr;
use syn::parse::Parse;
use syn::spanned::Spanned;

use super::accessors::associated;
use super::field::{Arity, Attr, Field, Holds, Region, Section};
use super::interfaces::Interfaces;
use super::model::{Op, number};
use super::syntax::Syntaxes;
use crate::errors::Errors;
use crate::keys::{self, Entry, is_punct};
use crate::names;
use crate::term::Term;

fn option(value: Option<TokenStream>) -> TokenStream {
    value.map_or(quote!(__::None), |value| quote!(__::Some(#value)))
}

fn op_ref(op: &Term) -> TokenStream {
    quote_spanned!(op.span()=> ::ods::OpRef::of::<#op>())
}

/// `<K as AttrKind>`.
pub fn attr_kind(attr: &Attr) -> TokenStream {
    let kind = attr.kind.rust();
    quote_spanned!(attr.kind.span()=> <#kind as ::ods::AttrKind>)
}

/// `static __DEF: OpDef`.
pub fn op_def(op: &Op, syntaxes: &Syntaxes, interfaces: &Interfaces, errors: &mut Errors) -> TokenStream {
    let ident = &op.item.ident;
    let (name, path, doc) = (op.name.full(), format!("::{ident}"), names::doc_expr(&op.item.attrs));
    let fields = op.fields.iter().enumerate().map(|(index, field)| field_table(op, index, field));
    let (traits, rules, formats) = (op.traits.table(), &syntaxes.rules, &syntaxes.tables);
    let Interfaces { names, verifiers: interface_verifiers, .. } = interfaces;
    let example = option(op.declared.example.as_ref().map(|example| quote!(#example)));
    let data: Vec<Expr> = op.declared.data.iter().flat_map(|entry| data(op, entry, errors)).collect();
    let lists = op.lists().map(|list| list_shape(op, &list));
    let verifier = (!op.declared.verifiers.is_empty()).then(|| quote!(#ident::__verify));
    let checks = op.inference_checks();
    let defaults = op.fields.iter().filter_map(|field| default_function(op, field));
    quote! {
        static __DEF: ::ods::OpDef = ::ods::OpDef {
            name: #name,
            rust_name: ::core::concat!(::core::module_path!(), #path),
            doc: #doc,
            fields: &[#(#fields),*],
            traits: &[#(#traits,)* #(#rules),*],
            interfaces: &[#(#names),*],
            formats: &[#(#formats),*],
            example: #example,
            data: &[#(&#data),*],
            lists: [#(#lists),*],
            concrete: (<#ident as ::pliron::op::Op>::wrap_operation, ::core::any::TypeId::of::<#ident>()),
            register: <#ident as ::pliron::op::Op>::register,
            interface_verifiers: &[#(#interface_verifiers),*],
            verifiers: &[#verifier],
        };
        #(#defaults)*
        #checks
    }
}

fn list_shape(op: &Op, list: &[usize]) -> TokenStream {
    let (fields, is_segmented) = (number(list.len()), op.is_segmented(list));
    let is_open = |arity| if is_segmented { arity == Arity::Nested } else { arity != Arity::One };
    let open = list.iter().map(|&index| op.fields[index].arity).enumerate().find(|(_, arity)| is_open(*arity));
    let open = option(
        open.map(|(position, arity)| (number(position), arity_table(arity))).map(|(at, arity)| quote!((#at, #arity))),
    );
    quote!(__::Shape { fields: #fields, open: #open, is_segmented: #is_segmented })
}

fn arity_table(arity: Arity) -> TokenStream {
    let name = format_ident!("{}", format!("{arity:?}"));
    quote!(::ods::Arity::#name)
}

fn data(op: &Op, entry: &Entry, errors: &mut Errors) -> Vec<Expr> {
    let tokens = keys::rewrite(entry.tokens.clone(), &mut |rest| match rest {
        [dollar, TokenTree::Ident(name), ..] if is_punct(Some(dollar), '$') => {
            let index = op.lookup(name, errors).unwrap_or_default() as u8;
            Some((2, quote!(#index)))
        }
        _ => None,
    });
    Entry { tokens, ..entry.clone() }.parse_items(errors, |input, _| Expr::parse(input))
}

/// An `ods::Constraint`. Combinations are taken apart, so that an error lands on the part at fault.
fn constraint(op: &Op, term: &Term) -> TokenStream {
    let (name, rust) = (&term.name, op.resolve(term));
    let is_combination = (term.is("AnyOf") || term.is("AllOf")) && term.terms().count() == term.args.len();
    let parts: Vec<TokenStream> = term.terms().filter(|_| is_combination).map(|part| constraint(op, part)).collect();
    let combined = parts.into_iter().rev().reduce(|rest, first| quote!(::ods::Constraint::#name(&[#first, #rest])));
    combined.unwrap_or_else(|| quote_spanned!(term.span()=> <#rust as ::ods::TypeConstraint>::DEF))
}

fn field_table(op: &Op, index: usize, field: &Field) -> TokenStream {
    let kind = match &field.holds {
        Holds::Values(head) => {
            let def = |term| constraint(op, term);
            let (head, checks) = (def(head), field.checks.iter().map(def));
            let constraint = if field.checks.is_empty() {
                quote!(&#head)
            } else {
                quote!(&::ods::Constraint::AllOf(&[#head, #(#checks),*]))
            };
            let owner = op.fields.iter().position(|other| field.owner.as_ref() == Some(&other.text)).map(number);
            match field.section {
                Section::Outs => quote!(Result(#constraint)),
                Section::Args => quote!(Argument(#owner, #constraint)),
                Section::Yields => quote!(Yield(#owner, #constraint)),
                _ => quote!(Operand(#constraint)),
            }
        }
        Holds::Attr(attr) => attr_table(op, field, attr),
        Holds::Regions(Region { blocks: (min, max), has_args, has_yields, terminator, is_terminator_implicit }) => {
            let op_ref = |op: &Term| match is_terminator_implicit {
                true => quote_spanned!(op.span()=> ::ods::__private::declared_ref::<#op>()),
                false => op_ref(op),
            };
            let terminator = option(terminator.as_ref().map(op_ref));
            quote!(Region(&::ods::RegionDef { blocks: (#min, #max), has_args: #has_args, has_yields: #has_yields, terminator: #terminator, is_terminator_implicit: #is_terminator_implicit }))
        }
        Holds::Blocks => {
            let forwarded = option(op.forwarded(index).map(number).map(|field| quote!(#field)));
            let tests = field.checks.iter().map(|test| {
                let rust = test.rust();
                quote_spanned!(test.span()=> <#rust as ::ods::BlockConstraint>::DEF)
            });
            quote!(Successor(#forwarded, &[#(#tests),*]))
        }
    };
    let (name, doc, arity) = (&field.text, names::doc_expr(&field.attrs), arity_table(field.arity));
    let position =
        number(op.lists().iter().find_map(|list| list.iter().position(|&other| other == index)).unwrap_or(0));
    quote!(::ods::Field { name: #name, doc: #doc, arity: #arity, kind: ::ods::Kind::#kind, position: #position })
}

/// The function that gives the plain value of a field's default.
pub fn default_name(op: &Op, field: &Field) -> Option<Ident> {
    field.attr()?.default.as_ref()?;
    Some(format_ident!("__default{}", op.fields.iter().position(|other| core::ptr::eq(other, field))?))
}

fn default_function(op: &Op, field: &Field) -> Option<TokenStream> {
    let (name, attr) = (default_name(op, field)?, field.attr()?);
    let default = attr.default.as_ref()?;
    let plain = match default {
        Expr::Closure(_) => quote_spanned!(default.span()=> __::with_context(__ctx, #default)),
        Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(_), .. }) => {
            quote_spanned!(default.span()=> ::ods::__private::FromLiteral::from_literal(#default))
        }
        _ => quote!(#default),
    };
    let output = associated(attr, "Plain");
    Some(
        quote_spanned!(default.span()=> #[inline] fn #name(__ctx: &__::Context) -> #output { let __plain: #output = #plain; __plain }),
    )
}

fn attr_table(op: &Op, field: &Field, attr: &Attr) -> TokenStream {
    let (key, kind, rust) = (op.key_ref(field), attr_kind(attr), attr.kind.rust());
    let default = default_name(op, field).map(|name| quote!(|__ctx| #kind::store(__ctx, #name(__ctx))));
    let default = option(default.or(attr.is_flag.then(|| quote!(__::unset_flag))));
    let checks = field.checks.iter().map(|check| {
        let constraint = check.rust();
        quote_spanned!(check.span()=> ::ods::__private::value_check::<#rust, #constraint>())
    });
    let symbol_of = option(attr.symbol_of.as_ref().map(|ops| ops.iter().map(op_ref)).map(|ops| quote!(&[#(#ops),*])));
    quote!(Attribute(&::ods::AttrField { key: #key, def: &#kind::DEF, default: #default, checks: &[#(#checks),*], symbol_of: #symbol_of }))
}

/// The method that runs every `verify = ..`.
pub fn custom_verifier(op: &Op) -> Option<TokenStream> {
    let (this, ctx) = (Ident::new("op", proc_macro2::Span::mixed_site()), super::ctx());
    let calls = op.declared.verifiers.iter().map(|verify| {
        let call = crate::hook::call("op_verifier", verify, quote!(Self { op: #this }, #ctx));
        quote!(#call?;)
    });
    let body = quote!(fn __verify(#this: __::Op, #ctx: &__::Context) -> __::Result<()> { #(#calls)* __::Ok(()) });
    (!op.declared.verifiers.is_empty()).then_some(body)
}

/// The module of `ATTR_KEY_*` statics, as pliron names it.
pub fn attr_names(op: &Op) -> Option<TokenStream> {
    let mut attrs = op.fields.iter().filter(|field| field.attr().is_some()).peekable();
    attrs.peek()?;
    let keys = attrs.map(|field| {
        let (name, key, doc) = (op.key_static(field), op.key(field), format!("The key of `{}`.", field.text));
        quote!(#[doc = #doc] pub static #name: ::ods::__private::Identifier = ::ods::__private::Identifier::new(#key);)
    });
    let (vis, module, doc) = (&op.item.vis, op.key_module(), format!("The attribute keys of `{}`.", op.name.full()));
    Some(quote!(#[doc = #doc] #vis mod #module { #(#keys)* }))
}
