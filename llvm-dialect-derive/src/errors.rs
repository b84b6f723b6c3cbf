//! Gathers every mistake in a declaration, each on its own token.

use std::fmt::Display;

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote_spanned;
use syn::parse::{ParseStream, Parser};

#[derive(Default)]
pub struct Errors(Vec<syn::Error>);

impl Errors {
    pub fn add(&mut self, span: Span, message: impl Display) {
        self.0.push(syn::Error::new(span, message));
    }

    /// Reports a name that is none of `known`, with the nearest one.
    pub fn unknown(&mut self, what: &str, name: &Ident, known: &[impl AsRef<str>]) {
        self.0.push(unknown(what, name, known));
    }

    pub fn keep<T>(&mut self, result: syn::Result<T>) -> Option<T> {
        result.map_err(|error| self.0.push(error)).ok()
    }

    /// Runs `parser` on all of `tokens`. `span` is where an unexpected end is reported.
    pub fn parse<T>(
        &mut self,
        tokens: &TokenStream,
        span: Span,
        parser: impl FnOnce(ParseStream) -> syn::Result<T>,
    ) -> Option<T> {
        let mut group = proc_macro2::Group::new(proc_macro2::Delimiter::Parenthesis, tokens.clone());
        group.set_span(span);
        let inside = |input: ParseStream| {
            let content;
            syn::parenthesized!(content in input);
            parser(&content)
        };
        self.keep(inside.parse2(proc_macro2::TokenTree::Group(group).into()))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn into_tokens(self) -> TokenStream {
        let mut all = darling::Error::accumulator();
        all.extend(self.0.into_iter().map(darling::Error::from));
        all.finish().err().map(darling::Error::write_errors).unwrap_or_default()
    }

    pub fn into_list(self) -> Vec<syn::Error> {
        self.0
    }
}

/// The one of `known` that `name` is most likely a misspelling of.
pub fn nearest<'a>(name: &str, known: &'a [impl AsRef<str>], most_edits: usize) -> Option<&'a str> {
    let edits = |candidate: &str| strsim::osa_distance(&name.to_lowercase(), &candidate.to_lowercase());
    known
        .iter()
        .map(AsRef::as_ref)
        .filter(|candidate| edits(candidate) <= most_edits)
        .min_by_key(|candidate| edits(candidate))
}

pub fn unknown(what: &str, name: &Ident, known: &[impl AsRef<str>]) -> syn::Error {
    let text = crate::names::text(name);
    let listed: Vec<String> = known.iter().map(|known| format!("`{}`", known.as_ref())).collect();
    let hint = match nearest(&text, known, text.len().div_ceil(3)) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None if known.is_empty() => "there are none".into(),
        None => format!("expected one of {}", listed.join(", ")),
    };
    syn::Error::new(name.span(), format!("unknown {what} `{text}`; {hint}"))
}

/// A check that only the compiler can make, because it reads other items' constants.
pub fn const_check(span: Span, is_fine: TokenStream, message: &str) -> TokenStream {
    quote_spanned!(span=> const _: () = if !(#is_fine) { ::core::panic!("{}", #message) };)
}
