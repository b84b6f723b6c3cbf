//! A path with generic arguments, such as `ElementAt<aggregate, indices>`: a constraint, a field's
//! shape or a trait. Its arguments may name fields, which no Rust type can.

use std::collections::BTreeSet;
use std::fmt;

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Token, token};

use crate::errors::nearest;
use crate::names::{UNUSABLE, usable};

/// The items of `ods::vocabulary` that stand for one type.
pub const FIXED_TYPES: [&str; 13] =
    ["I1", "I8", "I16", "I32", "I64", "I", "SI", "UI", "F16", "BF16", "F32", "F64", "Exactly"];

/// Its attribute kinds.
pub const ATTR_KINDS: [&str; 9] =
    ["I32Attr", "I64Attr", "U32Attr", "U64Attr", "TypeAttrOf", "SymbolName", "AnyAttr", "AnyTypedAttr", "Foreign"];

/// The rest of it.
const CONSTRAINTS: [&str; 28] = [
    "AnyType",
    "AnyInteger",
    "AnySignlessInteger",
    "AnyFloat",
    "IntegerOfWidth",
    "Is",
    "Implements",
    "ContainerOf",
    "ScalarOr",
    "TypeOf",
    "ElementOf",
    "InputsOf",
    "ResultsOf",
    "WiderThan",
    "NarrowerThan",
    "AnyOf",
    "AllOf",
    "Not",
    "InRange",
    "AtLeast",
    "Equals",
    "PowerOfTwo",
    "Length",
    "MinLength",
    "Sorted",
    "Each",
    "Nth",
    "Of",
];

/// pliron's attributes, which need no import either.
pub const BUILTIN_ATTRS: [&str; 12] = [
    "StringAttr",
    "BoolAttr",
    "TypeAttr",
    "IdentifierAttr",
    "VecAttr",
    "IntegerAttr",
    "DictAttr",
    "UnitAttr",
    "FPHalfAttr",
    "FPBFloatAttr",
    "FPSingleAttr",
    "FPDoubleAttr",
];

pub const PRIMITIVES: [&str; 15] =
    ["bool", "char", "str", "u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64", "i128", "isize"];

#[derive(Clone)]
pub struct Term {
    /// The path before its last name, with the final `::`.
    prefix: TokenStream,
    pub name: Ident,
    pub args: Vec<Arg>,
}

#[derive(Clone)]
pub enum Arg {
    Term(Term),
    /// A constant, or a type that is no path.
    Other(TokenStream),
}

/// One name of a path. A keyword becomes a raw identifier, since a field may have one as its name.
fn segment(input: ParseStream) -> syn::Result<Ident> {
    let name = input.fork().call(Ident::parse_any).ok().filter(|name| name != "_" && name != "Self");
    let name = name.ok_or_else(|| input.error("expected a name"))?;
    input.call(Ident::parse_any)?;
    Ok(if UNUSABLE.iter().any(|root| name == root) { name } else { usable(&name) })
}

impl Parse for Term {
    fn parse(input: ParseStream) -> syn::Result<Term> {
        let mut term = Term::parse_path(input)?;
        if !UNUSABLE.iter().any(|root| term.name == root) && input.parse::<Option<Token![<]>>()?.is_some() {
            while !input.peek(Token![>]) {
                term.args.push(input.parse()?);
                if !input.peek(Token![>]) {
                    input.parse::<Token![,]>().map_err(|_| input.error("expected `,` or `>`"))?;
                }
            }
            input.parse::<Token![>]>()?;
        }
        Ok(term)
    }
}

impl Parse for Arg {
    fn parse(input: ParseStream) -> syn::Result<Arg> {
        if let Some(minus) = input.parse::<Option<Token![-]>>()? {
            let value: syn::LitInt = input.parse()?;
            Ok(Arg::Other(quote!(#minus #value)))
        } else if input.peek(syn::Lit) || input.peek(token::Brace) {
            Ok(Arg::Other(input.parse::<TokenTree>()?.into()))
        } else if input.peek(Token![dyn]) || !(input.peek(Ident::peek_any) || input.peek(Token![::])) {
            Ok(Arg::Other(input.parse::<syn::Type>()?.into_token_stream()))
        } else {
            input.parse().map(Arg::Term)
        }
    }
}

impl Term {
    pub fn new(name: &str, span: Span, args: impl IntoIterator<Item = Term>) -> Term {
        Term { args: args.into_iter().map(Arg::Term).collect(), ..Term::from(Ident::new(name, span)) }
    }

    /// Parses the path alone, and leaves any `<` unread.
    pub fn parse_path(input: ParseStream) -> syn::Result<Term> {
        let mut prefix = input.parse::<Option<Token![::]>>()?.into_token_stream();
        let mut name = segment(input)?;
        while let Some(colons) = input.parse::<Option<Token![::]>>()? {
            prefix.extend(quote!(#name #colons));
            name = segment(input)?;
        }
        Ok(Term { prefix, name, args: Vec::new() })
    }

    pub fn span(&self) -> Span {
        self.name.span()
    }

    /// The name, if there is no path before it. Only such a name can be a word of the language.
    pub fn word(&self) -> String {
        if self.prefix.is_empty() { self.name.to_string() } else { String::new() }
    }

    pub fn is(&self, word: &str) -> bool {
        self.prefix.is_empty() && self.name == word
    }

    pub fn is_vocabulary(&self) -> bool {
        FIXED_TYPES.iter().chain(&ATTR_KINDS).chain(&CONSTRAINTS).any(|word| self.is(word))
    }

    /// Finds the words of the vocabulary that a name in the term is close to.
    fn suggestions(&self, found: &mut BTreeSet<&'static str>) {
        let word = self.word();
        if !self.is_vocabulary() && self.as_field().is_none() {
            for words in [&FIXED_TYPES[..], &ATTR_KINDS, &CONSTRAINTS, &BUILTIN_ATTRS] {
                found.extend(nearest(&word, words, word.len() / 3).filter(|near| *near != word));
            }
        }
        self.terms().for_each(|inner| inner.suggestions(found));
    }

    /// The name, if it can only be meant as a field's.
    pub fn as_field(&self) -> Option<&Ident> {
        let text = crate::names::text(&self.name);
        let is_lower = text.starts_with(|first: char| !first.is_uppercase()) && !PRIMITIVES.contains(&&*text);
        (self.prefix.is_empty() && self.args.is_empty() && is_lower).then_some(&self.name)
    }

    /// The kind of type that a constraint stands for, if it is just that.
    pub fn type_kind(&self) -> Option<&Term> {
        if self.is("Is") {
            return self.only_arg().ok();
        }
        (!self.is_vocabulary() && self.args.is_empty() && self.name.to_string().ends_with("Type")).then_some(self)
    }

    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.args.iter().filter_map(|arg| if let Arg::Term(term) = arg { Some(term) } else { None })
    }

    /// The one argument of a wrapper such as `Optional<..>`.
    pub fn only_arg(&self) -> syn::Result<&Term> {
        match &self.args[..] {
            [Arg::Term(term)] => Ok(term),
            _ => Err(syn::Error::new(self.span(), format!("`{0}` takes one argument, as in `{0}<..>`", self.name))),
        }
    }

    /// The Rust type, with the language's words resolved and each field replaced by what `field` gives.
    pub fn resolve(&self, field: &mut dyn FnMut(&Ident) -> TokenStream) -> TokenStream {
        let Term { prefix, name, .. } = self;
        let mut args: Vec<TokenStream> = Vec::new();
        for arg in &self.args {
            args.push(match arg {
                Arg::Term(term) => match term.as_field() {
                    Some(name) => field(name),
                    None => term.resolve(field),
                },
                Arg::Other(tokens) => tokens.clone(),
            });
        }
        let path = match () {
            () if self.is_vocabulary() => quote_spanned!(name.span()=> ::ods::vocabulary::#name),
            () if BUILTIN_ATTRS.iter().any(|word| self.is(word)) => {
                quote_spanned!(name.span()=> ::pliron::builtin::attributes::#name)
            }
            () => quote!(#prefix #name),
        };
        if args.is_empty() {
            return path;
        }
        if self.is("AnyOf") || self.is("AllOf") {
            return args
                .into_iter()
                .rev()
                .reduce(|rest, first| quote_spanned!(name.span()=> #path<#first, #rest>))
                .unwrap_or_default();
        }
        quote_spanned!(name.span()=> #path<#(#args),*>)
    }

    /// The Rust type of a term that names no field.
    pub fn rust(&self) -> TokenStream {
        self.resolve(&mut |name| quote!(#name))
    }
}

/// Imports the words that names in `terms` are close to. The macro cannot know whether such a name is
/// an item of the user's. If it is not, the compiler now suggests the word.
pub fn suggestions<'t>(terms: impl IntoIterator<Item = &'t Term>) -> TokenStream {
    let mut words = BTreeSet::new();
    terms.into_iter().for_each(|term| term.suggestions(&mut words));
    let paths = words.into_iter().map(|word| Term::new(word, Span::call_site(), []).rust());
    quote!(#(#[allow(unused_imports)] use #paths;)*)
}

impl From<Ident> for Term {
    fn from(name: Ident) -> Term {
        Term { prefix: TokenStream::new(), name, args: Vec::new() }
    }
}

/// As written, for a term that is a plain Rust path.
impl ToTokens for Term {
    fn to_tokens(&self, out: &mut TokenStream) {
        let Term { prefix, name, args } = self;
        out.extend(quote!(#prefix #name));
        if !args.is_empty() {
            let args = args.iter().map(|arg| match arg {
                Arg::Term(term) => term.to_token_stream(),
                Arg::Other(tokens) => tokens.clone(),
            });
            out.extend(quote_spanned!(name.span()=> <#(#args),*>));
        }
    }
}

/// Without its path, for documentation.
impl fmt::Display for Term {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let args: Vec<String> = self
            .args
            .iter()
            .map(|arg| match arg {
                Arg::Term(term) => term.to_string(),
                Arg::Other(tokens) => tokens.to_string(),
            })
            .collect();
        write!(out, "{}", crate::names::text(&self.name))?;
        if args.is_empty() { Ok(()) } else { write!(out, "<{}>", args.join(", ")) }
    }
}
