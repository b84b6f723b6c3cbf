//! A record's `RecordDef`, and the impls that make it a pliron type or attribute.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::{Member, Visibility};

use super::forms::{Forms, VariantForms};
use super::model::{Flavor, Parameter, Record};
use super::types::spelling;
use crate::format::{self, Shape};
use crate::names::{FullName, doc_expr, text};

pub fn emit(record: &Record, forms: &Forms) -> TokenStream {
    let (name, rust_name, doc) = (record.name(), text(record.name()), doc_expr(&record.item.attrs));
    let (kind, impls) = match &record.full_name {
        None => (quote!(Param), TokenStream::new()),
        Some(full_name) if record.flavor == Flavor::Type => (quote!(of_type::<#name>()), type_impls(record, full_name)),
        Some(full_name) => (quote!(of_attribute::<#name>()), attribute_impls(record, full_name)),
    };
    let full_name = record.full_name.as_ref().map_or(rust_name.clone(), FullName::full);
    let variants = forms.variants.iter().map(variant);
    quote! {
        static __DEF: ::ods::RecordDef = ::ods::RecordDef {
            name: #full_name,
            rust_name: ::core::concat!(::core::module_path!(), "::", #rust_name),
            doc: #doc,
            variants: &[#(#variants),*],
            kind: ::ods::RecordKind::#kind,
        };
        #impls
    }
}

fn variant(VariantForms { variant, forms, .. }: &VariantForms) -> TokenStream {
    let (name, doc, params) = (text(&variant.name), doc_expr(&variant.attrs), variant.params.iter().map(parameter));
    let formats =
        variant.formats.iter().zip(forms).map(|(declared, form)| format::table(declared, &form.elements, 0, 0));
    quote!(::ods::Variant { name: #name, doc: #doc, params: &[#(#params),*], formats: &[#(#formats),*] })
}

fn parameter(param: &Parameter) -> TokenStream {
    let (name, doc, ty) = (param.label(), doc_expr(&param.attrs), spelling(&param.ty));
    let arity = match param.shape {
        Shape::Optional => quote!(Optional),
        Shape::List => quote!(Variadic),
        _ if param.default.is_some() => quote!(Defaulted),
        _ => quote!(One),
    };
    let check = param.check.as_ref().map_or(quote!(None), |check| {
        let (constraint, ty) = (check.rust(), param.whole_type());
        quote_spanned!(check.span()=> Some(<#constraint as ::ods::ValueConstraint<#ty>>::describe))
    });
    let default = param.default.as_ref().map(spelling).map_or(quote!(None), |default| quote!(Some(#default)));
    quote!(::ods::ParamDef { name: #name, doc: #doc, ty: #ty, arity: ::ods::Arity::#arity, default: __::#default, check: __::#check })
}

/// What types and attributes share. `parsed` is what the reader function `read` gives.
fn named_impls(record: &Record, parsed: TokenStream, read: TokenStream) -> TokenStream {
    let name = record.name();
    quote! {
        ::ods::__declare!(__::Declaration::Record(&__DEF));

        impl ::pliron::common_traits::Verify for #name {
            fn verify(&self, __ctx: &__::Context) -> __::Result<()> {
                <Self as ::ods::Param>::verify(self, __ctx, &mut ::ods::NestedTypes::new())
            }
        }

        impl ::pliron::printable::Printable for #name {
            fn fmt(&self, __ctx: &__::Context, __state: &::pliron::printable::State, __out: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                __::print(__ctx, __state, __out, &|__writer| <Self as ::ods::Param>::write(self, __writer))
            }
        }

        impl ::pliron::parsable::Parsable for #name {
            type Arg = ();
            type Parsed = #parsed;

            fn parse<'a>(__stream: &mut ::pliron::parsable::StateStream<'a>, (): ()) -> ::pliron::parsable::ParseResult<'a, #parsed> {
                __::parse(__stream, #read)
            }
        }
    }
}

fn type_impls(record: &Record, full_name: &FullName) -> TokenStream {
    let (name, id, handle) = (record.name(), full_name.id_fields(), quote!(::pliron::r#type::TypedHandle<Self>));
    let intern = record.intern.as_ref().map(|intern| {
        let intern = crate::hook::call("interner", intern, quote!(self, __ctx));
        quote!(fn intern(self, __ctx: &__::Context) -> __::Result<#handle> { #intern })
    });
    let named = named_impls(record, handle, quote!(__::read_typed::<Self>));
    quote! {
        #named

        impl __::Intern for #name { #intern }

        impl ::pliron::r#type::Type for #name {
            fn hash_type(&self) -> ::pliron::storage_uniquer::TypeValueHash {
                ::pliron::storage_uniquer::TypeValueHash::new(self)
            }

            fn eq_type(&self, __other: &dyn ::pliron::r#type::Type) -> bool {
                __other.downcast_ref::<Self>() == __::Some(self)
            }

            fn get_type_id(&self) -> ::pliron::r#type::TypeId {
                <Self as ::pliron::r#type::Type>::get_type_id_static()
            }

            fn get_type_id_static() -> ::pliron::r#type::TypeId {
                ::pliron::r#type::TypeId #id
            }

            fn verify_interfaces(&self, __ctx: &__::Context) -> __::Result<()> {
                __::verify_type_interfaces(self, __ctx)
            }
        }
    }
}

fn attribute_impls(record: &Record, full_name: &FullName) -> TokenStream {
    let (name, id) = (record.name(), full_name.id_fields());
    let named = named_impls(record, quote!(Self), quote!(<Self as ::ods::Param>::read));
    let kind = attr_kind(record, full_name);
    quote! {
        #named
        #kind

        impl ::pliron::attribute::Attribute for #name {
            fn hash_attr(&self) -> ::pliron::storage_uniquer::TypeValueHash {
                ::pliron::storage_uniquer::TypeValueHash::new(self)
            }

            fn eq_attr(&self, __other: &dyn ::pliron::attribute::Attribute) -> bool {
                __other.downcast_ref::<Self>() == __::Some(self)
            }

            fn get_attr_id(&self) -> ::pliron::attribute::AttrId {
                <Self as ::pliron::attribute::Attribute>::get_attr_id_static()
            }

            fn get_attr_id_static() -> ::pliron::attribute::AttrId {
                ::pliron::attribute::AttrId #id
            }

            fn verify_interfaces(&self, __ctx: &__::Context) -> __::Result<()> {
                __::verify_attr_interfaces(self, __ctx)
            }
        }
    }
}

/// The field of a one-field tuple struct, if whoever sees the struct sees the field.
fn wrapped_field(record: &Record) -> Option<&Parameter> {
    let [only] = &record.as_struct()?.params[..] else { return None };
    let spelt = |vis: &Visibility| vis.to_token_stream().to_string();
    let is_visible = matches!(only.vis, Visibility::Public(_)) || spelt(&only.vis) == spelt(&record.item.vis);
    (is_visible && matches!(only.member, Member::Unnamed(_))).then_some(only)
}

fn attr_kind(record: &Record, full_name: &FullName) -> TokenStream {
    let (name, words, wrapped) = (record.name(), format!("a `{}`", full_name.full()), wrapped_field(record));
    let (plain, borrowed, stored) = match wrapped {
        Some(Parameter { ty, .. }) => (quote!(#ty), quote!(&__stored.0), quote!(Self(__plain))),
        None => (quote!(Self), quote!(__stored), quote!(__plain)),
    };
    let item = wrapped.filter(|field| field.shape == Shape::List).map(Parameter::item_type);
    let constructor = if item.is_some() { quote!(of_list) } else { quote!(of) };
    let item = item.into_iter();
    quote! {
        impl ::ods::AttrKind for #name {
            type Stored = Self;
            type Plain = #plain;
            const DEF: ::ods::AttrDef = ::ods::AttrDef::#constructor::<Self>(#words);

            #[inline]
            fn plain(_: &__::Context, __stored: &Self) -> __::Option<#plain> {
                __::Some(::core::clone::Clone::clone(#borrowed))
            }

            #[inline]
            fn store(_: &__::Context, __plain: #plain) -> __::AttrObj {
                __::Box::new(#stored)
            }
        }

        #(impl ::ods::ListAttr for #name {
            type Item = #item;

            fn empty() -> Self { Self(__::Vec::new()) }
            fn items(&self) -> &[#item] { &self.0 }
            fn items_mut(&mut self) -> &mut __::Vec<#item> { &mut self.0 }
        })*
    }
}
