//! Gathers every mistake in a declaration, each on its own token.

use std::fmt::Display;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::parse::{ParseStream, Parser};

use crate::names::written;

#[derive(Default)]
pub struct Errors(Vec<syn::Error>);

impl Errors {
    pub fn add(&mut self, span: Span, message: impl Display) {
        self.0.push(syn::Error::new(span, message));
    }

    pub fn push(&mut self, error: syn::Error) {
        self.0.push(error);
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

    /// Runs `parser` on all of `tokens`, and words any failure as "expected `what`".
    pub fn expect<T>(
        &mut self,
        (tokens, span): (&TokenStream, Span),
        what: &str,
        parser: impl FnOnce(ParseStream) -> syn::Result<T>,
    ) -> Option<T> {
        let mut inner = Errors::default();
        let parsed = inner.parse(tokens, span, parser);
        self.0.extend(inner.0.first().map(|error| syn::Error::new(error.span(), format!("expected {what}"))));
        parsed
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn into_tokens(self) -> TokenStream {
        let mut all = darling::Error::accumulator();
        all.extend(self.0.into_iter().map(darling::Error::from));
        // At module level they would silence the compiler's errors for the names that it cannot find.
        let errors = all.finish().err().map(darling::Error::write_errors).into_iter();
        quote!(#(const _: () = { #errors };)*)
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

/// The one of `known` that `name` is a slip of the finger away from.
pub fn misspelling_of<'a>(name: &str, known: &'a [impl AsRef<str>]) -> Option<&'a str> {
    nearest(name, known, name.len().div_ceil(3))
}

pub fn unknown(what: &str, name: &Ident, known: &[impl AsRef<str>]) -> syn::Error {
    let text = crate::names::text(name);
    let listed: Vec<String> = known.iter().map(|known| format!("`{}`", written(known.as_ref()))).collect();
    let hint = match misspelling_of(&text, known).filter(|nearest| nearest.len() > 1 && written(&text) == text) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None if known.is_empty() => "none is declared".into(),
        None if known.len() == 1 => format!("expected {}", listed[0]),
        None => format!("expected one of {}", listed.join(", ")),
    };
    syn::Error::new(name.span(), format!("unknown {what} `{}`; {hint}", written(&text)))
}

/// A check that only the compiler can make, because it reads other items' constants.
pub fn const_check(span: Span, is_fine: TokenStream, message: &str) -> TokenStream {
    quote_spanned!(span=> const _: () = if !(#is_fine) { ::core::panic!("{}", #message) };)
}
