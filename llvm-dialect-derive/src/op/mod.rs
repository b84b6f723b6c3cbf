//! `#[def_op]`: layers of keys are merged into one declaration, checked, and emitted.

mod accessors;
mod builders;
mod declaration;
mod default_format;
mod directive;
mod docs;
mod field;
mod infer;
mod interfaces;
mod model;
mod passes;
mod syntax;
mod tables;
mod traits;

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::spanned::Spanned;

use crate::errors::Errors;
use crate::format::{self, Element};
use crate::term;
use declaration::Declaration;
pub use declaration::OP_KEYS;
use model::Op;

/// The item under `def_op` or `def_class`, without any fields or generics that it should not have.
pub fn unit_struct(item: TokenStream, noun: &str, errors: &mut Errors) -> Option<syn::ItemStruct> {
    let wrong =
        |span| syn::Error::new(span, format!("{noun} is a struct without fields or generics: `pub struct Name;`"));
    let item: syn::ItemStruct = errors.keep(syn::parse2(item).map_err(|error| wrong(error.span())))?;
    let extra = item.generics.params.first().map(Spanned::span).or(item.fields.iter().next().map(Spanned::span));
    extra.into_iter().for_each(|span| errors.push(wrong(span)));
    Some(syn::ItemStruct { fields: syn::Fields::Unit, generics: syn::Generics::default(), ..item })
}

/// Reports what is wrong in a class's keys, whatever op uses them.
pub fn check_layer(keys: TokenStream, errors: &mut Errors) {
    let mut declaration = Declaration::default();
    declaration.add_layer(keys, errors);
    for declared in &declaration.formats {
        format::parse_nodes(&declared.tokens, declared.span, errors);
    }
}

/// The `ctx` parameter of generated functions, which no field of that name can shadow.
fn ctx() -> Ident {
    Ident::new("ctx", Span::mixed_site())
}

/// The last layer is the op's own. If a class `is_mistaken`, only that layer's spelling can be judged.
pub fn expand(layers: Vec<TokenStream>, item: TokenStream, is_mistaken: bool, errors: &mut Errors) -> TokenStream {
    let Some(parsed) = unit_struct(item.clone(), "an op", errors) else { return item };
    let (mut declaration, muted, own) =
        (Declaration::default(), &mut Errors::default(), layers.len().saturating_sub(1));
    for (index, layer) in layers.into_iter().enumerate() {
        declaration.add_layer(layer, if is_mistaken && index < own { muted } else { errors });
    }
    let errors = if is_mistaken { muted } else { errors };
    let op = &Op::new(parsed, declaration, errors);
    let syntaxes = syntax::Syntaxes::new(op, errors);
    let interfaces = interfaces::Interfaces::new(op, errors);
    let table = tables::op_def(op, &syntaxes, &interfaces, errors);
    let mut methods = accessors::Methods::default();
    builders::add(op, &mut methods, errors);
    accessors::add(op, &mut methods, errors);
    let adaptor = op.declared.has_adaptor.then(|| passes::adaptor(op, &mut methods, errors));

    let syn::ItemStruct { attrs, vis, ident, .. } = &op.item;
    let (docs, keys, imports) = (docs::tables(op, &syntaxes), tables::attr_names(op), Element::imports());
    let conditions = attrs.iter().filter(|attr| attr.path().is_ident("cfg"));
    let (claim, id) = (op.name.claim("op"), op.name.id_fields());
    let (methods, impls, casts) = (methods.tokens, interfaces.impls, interfaces.casts);
    let checks = (!is_mistaken).then_some(syntaxes.checks);
    let suggestions = term::suggestions(op.fields.iter().flat_map(field::Field::terms));
    let verify = tables::custom_verifier(op);
    quote! {
        #(#attrs)*
        #[doc = #docs]
        #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::cmp::PartialEq, ::core::cmp::Eq, ::core::hash::Hash)]
        #[repr(transparent)]
        #vis struct #ident { op: ::ods::__private::Op }
        #keys
        #adaptor
        #claim

        #(#conditions)*
        #[allow(dead_code, deprecated, non_snake_case, clippy::too_many_arguments, clippy::new_ret_no_self)]
        #[allow(clippy::wrong_self_convention, clippy::len_without_is_empty, clippy::should_implement_trait)]
        const _: () = {
            #imports
            #suggestions
            #table
            #checks
            ::ods::__declare!(__::Declaration::Op(&__DEF) #(, #casts)*);

            impl #ident { #methods #verify }

            impl ::ods::DeclaredOp for #ident {
                const DEF: &'static ::ods::OpDef = &__DEF;
            }

            impl ::pliron::op::Op for #ident {
                #[inline]
                fn get_operation(&self) -> __::Op { self.op }
                fn wrap_operation(__op: __::Op) -> __::OpObj { __::OpObj::new(Self { op: __op }) }
                #[inline]
                fn from_operation(__op: __::Op) -> Self { Self { op: __op } }
                fn get_opid(&self) -> __::OpId { <Self as ::pliron::op::Op>::get_opid_static() }
                fn get_opid_static() -> __::OpId { __::OpId #id }
                fn verify_interfaces(&self, __ctx: &__::Context) -> __::Result<()> { __::verify_declared(self, &__DEF, __ctx) }
            }

            impl ::pliron::common_traits::Verify for #ident {
                fn verify(&self, __ctx: &__::Context) -> __::Result<()> { __::verify_custom(__ctx, &__DEF, self.op) }
            }

            impl ::pliron::printable::Printable for #ident {
                fn fmt(&self, __ctx: &__::Context, __state: &::pliron::printable::State, __out: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    __::print_op(&__DEF, self.op, __ctx, __state, __out)
                }
            }

            impl ::pliron::parsable::Parsable for #ident {
                type Arg = __::Names;
                type Parsed = __::OpObj;
                fn parse<'a>(__stream: &mut ::pliron::parsable::StateStream<'a>, __names: __::Names) -> ::pliron::parsable::ParseResult<'a, __::OpObj> {
                    __::parse_op(__stream, &__DEF, __names)
                }
            }

            #impls
        };
    }
}
