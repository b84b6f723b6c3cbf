//! The format language: parsed, lowered against the fields, proven unambiguous, and emitted.

mod element;
mod lookahead;
mod lower;
mod parse;
mod subject;

use proc_macro2::{Span, TokenStream};
use quote::quote;

pub use element::{Element, Part};
pub use lookahead::{Proof, Start};
pub use lower::{Lowered, lower};
pub use parse::{Node, Show, parse_nodes, render};
pub use subject::{Rule, Shape, Subject, Use};

use crate::term::Term;

/// A format as it was declared.
#[derive(Clone)]
pub struct Declared {
    /// The module of a further syntax.
    pub syntax: Option<Term>,
    pub tokens: TokenStream,
    pub span: Span,
}

impl Declared {
    /// Splits `module: format`.
    pub fn further(input: syn::parse::ParseStream) -> syn::Result<Declared> {
        let wrong = input.error("expected the syntax's module and `:` first, as in `syntax(ll: ..)`");
        let module = Term::parse_path(input).and_then(|module| input.parse::<syn::Token![:]>().map(|_| module));
        let module = module.map_err(|_| wrong)?;
        Ok(Declared { span: module.span(), syntax: Some(module), tokens: input.parse()? })
    }

    pub fn syntax_name(&self) -> String {
        self.syntax.as_ref().map(Term::to_string).unwrap_or_default()
    }
}

/// The `ods::Syntax` constant of a syntax's module.
pub fn syntax_constant(module: Option<&Term>) -> TokenStream {
    module.map_or(quote!(::ods::PLIRON), |module| quote::quote_spanned!(module.span()=> #module::SYNTAX))
}

/// Converts between a directive's `Fields` and the types that the format gives it, if they are the same.
pub fn same_fields(directive: &TokenStream, given: &TokenStream, span: Span) -> TokenStream {
    quote::quote_spanned!(span=> <#directive::Fields as ::ods::__private::SameFields<#given>>)
}

/// An `ods::Format`.
pub fn table(declared: &Declared, elements: &[Element], printed: u64, listed: u64) -> TokenStream {
    let syntax = syntax_constant(declared.syntax.as_ref());
    let source = render(&declared.tokens);
    let (start, elements) = (Start::of(elements), element::table(elements));
    quote!(::ods::Format { syntax: #syntax.name, source: #source, start: #start, elements: #elements, printed: #printed, listed: #listed })
}
