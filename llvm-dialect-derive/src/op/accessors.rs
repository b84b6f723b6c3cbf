//! Getters and setters, and the expressions that move a field's contents in and out of an op.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::ctx;
use super::field::{Arity, Attr, Field, Holds, Section};
use super::model::{Op, number};
use super::tables::{attr_kind, default_name};
use crate::errors::Errors;
use crate::keys::located;
use crate::names;
use crate::term::Term;

/// The op's inherent methods.
#[derive(Default)]
pub struct Methods {
    pub tokens: TokenStream,
    names: Vec<String>,
}

impl Methods {
    /// `head` is what goes before `fn`, and `rest` what follows the name. The methods are inline so that
    /// only those which a program calls are compiled to machine code.
    pub fn add(&mut self, head: TokenStream, name: &Ident, rest: TokenStream, errors: &mut Errors) {
        let text = names::text(name);
        if self.names.contains(&text) {
            return errors.add(name.span(), format!("this would give the op a second method `{text}`; rename it, or use `#[accessor = other]` on the field"));
        }
        self.names.push(text);
        // A clash with a method of the user's then points at the field.
        let head = located(quote!(#[inline] #head fn), name.span());
        self.tokens.extend(quote!(#head #name #rest));
    }
}

/// A type of `AttrKind`. Every mention has the kind's span, so that the compiler reports a wrong kind once.
pub fn associated(attr: &Attr, name: &str) -> TokenStream {
    let (kind, name) = (attr_kind(attr), Ident::new(name, attr.kind.span()));
    quote_spanned!(name.span()=> #kind::#name)
}

/// The type of one item that a getter gives.
pub fn item_type(field: &Field) -> TokenStream {
    let item = match &field.holds {
        Holds::Values(_) => quote!(__::Value),
        Holds::Attr(attr) if attr.is_flag => quote!(::core::primitive::bool),
        Holds::Attr(attr) => return associated(attr, "Plain"),
        Holds::Regions(_) => quote!(__::Region),
        Holds::Blocks => quote!(__::Block),
    };
    located(item, field.span())
}

pub fn at(op: &TokenStream, field: usize) -> TokenStream {
    let field = number(field);
    quote!(__::At(#op, &__DEF, #field))
}

/// The field's items, as whatever type the context asks for: values, or their types.
pub fn get_items(op: &Op, index: usize, this: &TokenStream) -> TokenStream {
    let (at, ctx) = (at(this, index), ctx());
    match op.fields[index].arity {
        Arity::One | Arity::Defaulted => quote!(#at.one(#ctx)),
        Arity::Optional => quote!(#at.optional(#ctx)),
        Arity::Variadic | Arity::Nested => quote!(#at.all(#ctx)),
    }
}

/// What the field's getter gives for `this`, a `Ptr<Operation>`.
pub fn get(op: &Op, index: usize, this: &TokenStream) -> TokenStream {
    let (field, ctx) = (&op.fields[index], ctx());
    if let Some(attr) = field.attr() {
        let (kind, key) = (attr.kind.rust(), op.key_ref(field));
        let at = at(this, index);
        return match field.arity {
            _ if attr.is_flag => quote!(__::flag(#this, #ctx, #key)),
            Arity::Optional => quote!(#at.optional_attr::<#kind>(#ctx)),
            _ if let Some(default) = default_name(op, field) => quote!(#at.attr_or::<#kind>(#ctx, #default)),
            _ => quote!(#at.attr::<#kind>(#ctx)),
        };
    }
    match op.fixed_position(index).map(number) {
        Some(position) if field.is_result() => quote!(__::result(#this, #ctx, #position)),
        Some(position) => quote!(__::operand(#this, #ctx, #position)),
        None => get_items(op, index, this),
    }
}

/// An `ods::Slot` with `value`, which is one item if `is_item`, and else the whole field.
pub fn slot(field: &Field, value: &Ident, is_item: bool) -> TokenStream {
    let ctx = ctx();
    let Some(attr) = field.attr() else { return quote!(::core::convert::From::from(#value)) };
    let kind = attr_kind(attr);
    match field.arity {
        _ if attr.is_flag => quote!(__::flag_slot(#value)),
        Arity::Optional if !is_item => quote!(::ods::Slot::from(#value.map(|__plain| #kind::store(#ctx, __plain)))),
        _ => quote!(::ods::Slot::Attr(#kind::store(#ctx, #value))),
    }
}

pub fn add(op: &Op, methods: &mut Methods, errors: &mut Errors) {
    for (index, field) in op.fields.iter().enumerate() {
        if let Some(name) = &field.accessor {
            add_named(op, index, name, methods, errors);
        }
        if let Some((name, kind)) = field.type_accessor.as_ref().zip(field.constraint().and_then(Term::type_kind)) {
            let (ctx, at, doc) = (ctx(), at(&quote!(self.op), index), format!("Gives the type of `{}`.", field.text));
            let rest = quote!((&self, #ctx: &__::Context) -> ::pliron::r#type::TypedHandle<#kind> { #at.typed(#ctx) });
            methods.add(quote!(#[doc = #doc] pub), name, rest, errors);
        }
        if let Some(attr) = field.attr() {
            let (ctx, stored, rust, key, key_ref) =
                (ctx(), associated(attr, "Stored"), attr.kind.rust(), op.key(field), op.key_ref(field));
            let mut add = |verb: &str, doc: &str, rest| {
                let doc = format!("{doc} the attribute that is stored under `{key}`.");
                methods.add(
                    quote!(#[doc = #doc] pub),
                    &format_ident!("{verb}_attr_{key}", span = field.span()),
                    rest,
                    errors,
                );
            };
            add(
                "get",
                "Borrows",
                quote! {
                    <'a>(&self, #ctx: &'a __::Context) -> __::Option<::core::cell::Ref<'a, #stored>> { __::stored_attr::<#rust>(self.op, #ctx, #key_ref) }
                },
            );
            let value = Ident::new("value", ctx.span());
            add(
                "set",
                "Replaces",
                quote! {
                    (&self, #ctx: &__::Context, #value: #stored) { __::store_attr(self.op, #ctx, #key_ref, ::core::convert::Into::into(#value)) }
                },
            );
        }
    }
}

fn add_named(op: &Op, index: usize, name: &Ident, methods: &mut Methods, errors: &mut Errors) {
    let (field, ctx, this) = (&op.fields[index], ctx(), quote!(self.op));
    let (item, at, value) = (item_type(field), at(&this, index), Ident::new("value", ctx.span()));
    let (whole, subject) = (field.shaped(item.clone()), format!("the {} `{}`", field.noun(), field.text));
    let deprecated: TokenStream =
        field.attrs.iter().filter(|attr| attr.path().is_ident("deprecated")).map(|attr| quote!(#attr)).collect();
    let head = |doc: String| quote!(#[doc = #doc] #deprecated pub);

    let (attrs, get) = (&field.attrs, get(op, index, &this));
    let is_documented = attrs.iter().any(|attr| attr.path().is_ident("doc"));
    let getter_head = if is_documented { quote!(#(#attrs)* pub) } else { head(format!("Gives {subject}.")) };
    methods.add(getter_head, name, quote!((&self, #ctx: &__::Context) -> #whole { #get }), errors);

    let text = names::text(name);
    let prefixed =
        |prefix: &str| format_ident!("{prefix}_{}", text.strip_prefix("get_").unwrap_or(&text), span = name.span());
    if matches!(field.section, Section::Ins | Section::Forwarded | Section::Successors) {
        let slot = slot(field, &value, false);
        let rest = quote!((&self, #ctx: &__::Context, #value: #whole) { #at.set(#ctx, #slot) });
        methods.add(head(format!("Replaces {subject}.")), &prefixed("set"), rest, errors);
    }
    let rest = match field.section {
        _ if !matches!(field.arity, Arity::Optional | Arity::Defaulted) => return,
        Section::Args | Section::Yields => return,
        Section::Regions => quote!((self, #ctx: &mut __::Context) -> Self { #at.add_region(#ctx); self }),
        section => {
            let (item, slot) =
                (if section == Section::Outs { quote!(__::TypeHandle) } else { item }, slot(field, &value, true));
            quote!((self, #ctx: &__::Context, #value: #item) -> Self { #at.with(#ctx, #slot); self })
        }
    };
    methods.add(head(format!("Gives the op {subject}.")), &prefixed("with"), rest, errors);
}
