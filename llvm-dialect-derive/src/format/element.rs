//! A lowered format: what `ods` interprets, with the token sets that the proof needs.

use proc_macro2::{Span, TokenStream};
use quote::quote;

use super::Start;

/// One item of a field, or a directive.
#[derive(Clone)]
pub struct Part {
    /// An `ods::__private::Part`.
    pub table: TokenStream,
    pub start: Start,
    pub tail: Start,
    /// What a message calls it.
    pub label: String,
    pub span: Span,
}

pub struct Group {
    pub anchor: usize,
    pub body: Vec<Element>,
    pub otherwise: Vec<Element>,
    /// Whether its anchor is absent whenever it prints nothing, since the default is the empty value.
    pub may_be_blank: bool,
    pub label: String,
    pub span: Span,
}

pub enum Element {
    Text(String, Span),
    Newline,
    Indent(Vec<Element>),
    Part(Part),
    Optional(Group),
    /// `is_filled` says that an enclosing group has the list as its anchor.
    Repeat {
        group: Group,
        commas: bool,
        is_filled: bool,
    },
    AnyOrder(Vec<Group>),
    Struct {
        assign: String,
        entries: Vec<(String, usize, Part)>,
        is_filled: bool,
        span: Span,
    },
}

fn group_table(group: &Group, again: Start) -> TokenStream {
    let (anchor, start) = (group.anchor as u8, Start::of(&group.body));
    let (body, otherwise) = (table(&group.body), table(&group.otherwise));
    quote!(__Group { anchor: #anchor, start: #start, again: #again, body: #body, otherwise: #otherwise })
}

/// A `&[Element]`, in a scope with the imports of [`Element::imports`].
pub fn table(elements: &[Element]) -> TokenStream {
    let elements = elements.iter().map(|element| match element {
        Element::Text(text, _) => quote!(Text(#text)),
        Element::Newline => quote!(Newline),
        Element::Indent(body) => {
            let body = table(body);
            quote!(Indent(#body))
        }
        Element::Part(Part { table, .. }) => quote!(Part(__Part::#table)),
        Element::Optional(group) => {
            let group = group_table(group, Start::Never);
            quote!(Optional(&#group))
        }
        Element::Repeat { group, commas, .. } => {
            let group = group_table(group, Start::again(group, *commas));
            quote!(Repeat(&#group, #commas))
        }
        Element::AnyOrder(clauses) => {
            let clauses = clauses.iter().map(|clause| group_table(clause, Start::Never));
            quote!(AnyOrder(&[#(#clauses),*]))
        }
        Element::Struct { assign, entries, .. } => {
            let (keys, fields) = (entries.iter().map(|entry| &entry.0), entries.iter().map(|entry| entry.1 as u8));
            quote!(Struct(#assign, &[#((#keys, #fields)),*]))
        }
    });
    quote!(&[#(__Element::#elements),*])
}

impl Element {
    /// Short names for generated code, which no user's item is likely to have.
    pub fn imports() -> TokenStream {
        quote! {
            #[allow(unused_imports)]
            use ::ods::{Start as __Start, __private::{self as __, Element as __Element, Group as __Group, Part as __Part}};
        }
    }
}
