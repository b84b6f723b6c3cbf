//! A variant as the subject of formats. Each part becomes a numbered hook, which the engine calls.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Type;

use super::model::{Parameter, Variant, as_param};
use super::types::{holds, is_primitive, is_small};
use crate::format::{Part, Shape, Show, Start, Subject, Use};
use crate::names::text;
use crate::term::Term;

pub enum Hook {
    /// A parameter in one piece. Its number is the parameter's index.
    Whole(usize),
    /// One item of a list.
    Item(usize),
    /// An attribute with its name: a parameter, or one item of a list.
    Qualified(usize),
    Flag(usize),
    Custom(Term, Vec<Use>),
}

pub struct Hooks<'v> {
    variant: &'v Variant,
    pub list: Vec<(u8, Hook)>,
    /// The parameters that stand in a `struct(..)`.
    pub keyed: Vec<usize>,
    /// A record that parts must say nothing of, since its constants cannot refer to themselves.
    opaque: Option<String>,
    next: usize,
}

/// One item as itself, and any other number as a tuple.
pub fn tuple(items: impl Iterator<Item = TokenStream>) -> TokenStream {
    match &items.collect::<Vec<_>>()[..] {
        [only] => only.clone(),
        items => quote!((#(#items),*)),
    }
}

/// `<D as Directive<Refs>>`.
pub fn as_directive(directive: &Term, arguments: &[Use], variant: &Variant) -> TokenStream {
    let refs = tuple(arguments.iter().filter(|used| used.is_ref).map(|used| {
        let ty = &variant.params[used.field].ty;
        quote!(#ty)
    }));
    quote_spanned!(directive.span()=> <#directive as ::ods::Directive<#refs>>)
}

impl<'v> Hooks<'v> {
    pub fn new(variant: &'v Variant, opaque: Option<String>) -> Self {
        Hooks { variant, list: Vec::new(), keyed: Vec::new(), opaque, next: variant.params.len() }
    }

    pub fn has_overflowed(&self) -> bool {
        self.next > usize::from(u8::MAX)
    }

    fn param(&self, field: usize) -> &'v Parameter {
        &self.variant.params[field]
    }

    fn add(&mut self, hook: Hook, (start, tail): (Start, Start), label: String, span: Span) -> Part {
        let earlier = self.list.iter().find(|(_, earlier)| match (earlier, &hook) {
            (Hook::Whole(a), Hook::Whole(b)) | (Hook::Item(a), Hook::Item(b)) => a == b,
            _ => false,
        });
        let number = earlier.map(|earlier| earlier.0).unwrap_or_else(|| {
            let number = if let Hook::Whole(field) = hook { field } else { self.next };
            self.next = self.next.max(number + 1);
            self.list.push((number as u8, hook));
            number as u8
        });
        Part { table: quote!(Field(#number)), start, tail, label, span }
    }

    fn bounds(&self, ty: &Type) -> (Start, Start) {
        if self.opaque.as_ref().is_some_and(|record| holds(ty, record)) {
            return (Start::class("Anything"), Start::Never);
        }
        let param = as_param(ty);
        let tail = if is_primitive(ty) { Start::Never } else { Start::Constant(quote!(#param::TAIL), false) };
        (Start::Constant(quote!(#param::START), !is_small(ty)), tail)
    }

    fn refuse_types(&self, used: Use) -> syn::Result<()> {
        if matches!(used.show, Show::Type | Show::Typed) {
            let name = self.param(used.field).label();
            return Err(syn::Error::new(used.span, format!("only an op's values have types; write `${name}`")));
        }
        Ok(())
    }
}

impl Subject for Hooks<'_> {
    fn names(&self) -> Vec<String> {
        self.variant.params.iter().map(|param| text(&param.name)).collect()
    }

    fn shape(&self, field: usize) -> Shape {
        self.param(field).shape
    }

    fn all(&self, word: &str) -> Option<Vec<usize>> {
        (word == "params").then(|| (0..self.variant.params.len()).collect())
    }

    fn flags_are_keywords(&self) -> bool {
        false
    }

    fn default(&self, field: usize) -> Option<&syn::Expr> {
        self.param(field).default.as_ref()
    }

    fn key(&self, field: usize) -> Option<String> {
        self.param(field).key.clone()
    }

    fn part(&mut self, used: Use, in_repeat: bool) -> syn::Result<Part> {
        self.refuse_types(used)?;
        let (param, Use { field, span, .. }) = (self.param(used.field), used);
        let label = format!("`${}`", param.label());
        if in_repeat && param.shape != Shape::List {
            return Err(syn::Error::new(span, format!("{label} has a default, so it cannot be in a repeat group")));
        }
        let (hook, bounds) = match used.show {
            Show::Qualified => (Hook::Qualified(field), (Start::class("Attr"), Start::Never)),
            _ if in_repeat => (Hook::Item(field), self.bounds(param.item_type())),
            _ => (Hook::Whole(field), self.bounds(param.whole_type())),
        };
        Ok(self.add(hook, bounds, label, span))
    }

    fn flag(&mut self, field: usize, span: Span) -> Part {
        let label = format!("`${}`", self.param(field).label());
        self.add(Hook::Flag(field), (Start::Empty, Start::Never), label, span)
    }

    fn custom(&mut self, directive: &Term, arguments: &[Use]) -> syn::Result<Part> {
        arguments.iter().try_for_each(|used| self.refuse_types(*used))?;
        let path = as_directive(directive, arguments, self.variant);
        let bounds = (Start::Constant(quote!(#path::START), true), Start::Constant(quote!(#path::TAIL), false));
        let hook = Hook::Custom(directive.clone(), arguments.to_vec());
        Ok(self.add(hook, bounds, format!("`custom<{directive}>`"), directive.span()))
    }

    fn dictionary(&mut self, _prefix: &str, _always: bool, span: Span) -> syn::Result<Part> {
        Err(syn::Error::new(span, "only an op has an attribute dictionary; for keys and values write `struct(params)`"))
    }

    fn entry(&mut self, used: Use) -> syn::Result<Part> {
        if used.show != Show::Itself {
            return Err(syn::Error::new(used.span, "`struct(..)` takes plain fields, as in `struct($a, $b)`"));
        }
        self.keyed.push(used.field);
        self.part(used, false)
    }
}
