//! What a format needs to know of the op, type or attribute that it describes.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use super::element::Part;
use super::parse::Show;
use crate::term::Term;

/// How many items a field has, as far as formats care.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    One,
    Optional,
    Defaulted,
    /// A boolean that may be a silent anchor.
    Flag,
    List,
    Nested,
    /// One attribute, which is a list if a repeat group says so.
    ListAttr,
}

/// One mention of a field.
#[derive(Clone, Copy)]
pub struct Use {
    pub field: usize,
    pub show: Show,
    pub is_ref: bool,
    /// Tells the outermost `oilist` that it stands in from the format's others.
    pub oilist: Option<usize>,
    pub span: Span,
}

/// What a format requires of the fields so that nothing is lost.
#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    SameLength(usize, usize),
    Implies((usize, bool), (usize, bool)),
}

impl ToTokens for Rule {
    fn to_tokens(&self, out: &mut TokenStream) {
        let byte = |field: usize| field as u8;
        out.extend(match *self {
            Rule::SameLength(a, b) => {
                let (a, b) = (byte(a), byte(b));
                quote!(::ods::Trait::SameLength(#a, #b))
            }
            Rule::Implies((a, when), (b, then)) => {
                let (a, b) = (byte(a), byte(b));
                quote!(::ods::Trait::Implies((#a, #when), (#b, #then)))
            }
        });
    }
}

/// What a format describes.
pub trait Subject {
    fn names(&self) -> Vec<String>;
    fn shape(&self, field: usize) -> Shape;
    /// The fields that `operands`, `params` or the like stands for.
    fn all(&self, word: &str) -> Option<Vec<usize>>;
    /// Whether a bare `$flag` is a keyword rather than `true` or `false`.
    fn flags_are_keywords(&self) -> bool;
    /// The field's key in a `struct(..)`, if it chose one.
    fn key(&self, _field: usize) -> Option<String> {
        None
    }
    /// Whether a keyword before the field, outside a group, is surely a mistake when it is absent.
    fn dangles(&self, _field: usize) -> bool {
        true
    }
    /// Whether a repeat group has taken the field as a list.
    fn is_listed(&self, _field: usize) -> bool {
        false
    }
    /// Whether the field's declaration has an error, so that nothing said of it can be judged.
    fn is_mistaken(&self, _field: usize) -> bool {
        false
    }
    fn default(&self, field: usize) -> Option<&syn::Expr>;
    /// One item of the field: in a repeat group the current one, and else the whole field.
    fn part(&mut self, used: Use, in_repeat: bool) -> syn::Result<Part>;
    /// The part that sets a flag and prints nothing.
    fn flag(&mut self, field: usize, span: Span) -> Part;
    fn custom(&mut self, directive: &Term, arguments: &[Use]) -> syn::Result<Part>;
    fn dictionary(&mut self, prefix: &str, always: bool, span: Span) -> syn::Result<Part>;
    /// The field's entry in a `struct(..)`.
    fn entry(&mut self, used: Use) -> syn::Result<Part>;
}

/// Whether a default is spelt as an empty value is: `empty()`, `new()`, `default()` or `vec![]`.
pub fn is_empty_value(default: &syn::Expr) -> bool {
    let tokens: Vec<TokenTree> = default.to_token_stream().into_iter().collect();
    match &tokens[..] {
        [.., maker, TokenTree::Group(arguments)] => {
            arguments.stream().is_empty() && ["empty", "new", "default", "!"].contains(&&*maker.to_string())
        }
        _ => false,
    }
}
