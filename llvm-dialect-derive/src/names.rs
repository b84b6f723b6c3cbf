//! Names: of fields, of declarations, and the text of doc comments.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::{Attribute, LitStr};

use crate::errors::Errors;

/// A name as users mean it, without `r#`.
pub fn text(name: &Ident) -> String {
    name.unraw().to_string()
}

/// A field's name as a format writes it: a tuple's `_0` is `0`.
pub fn written(name: &str) -> &str {
    name.strip_prefix('_').filter(|position| position.parse::<u8>().is_ok()).unwrap_or(name)
}

/// A name as a word of IR text, which takes ASCII only.
pub fn ascii(name: &str) -> String {
    name.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}

/// Keywords that cannot be raw identifiers either.
pub const UNUSABLE: [&str; 6] = ["self", "Self", "super", "crate", "_", "$crate"];

/// `name` as an identifier, raw if it is a keyword.
pub fn usable(name: &Ident) -> Ident {
    let text = text(name);
    if UNUSABLE.contains(&&*text) {
        return Ident::new(&format!("{}_", text.trim_start_matches('$')), name.span());
    }
    let is_keyword = text == "gen" || syn::parse2::<Ident>(quote!(#name)).is_err();
    if is_keyword { Ident::new_raw(&text, name.span()) } else { name.clone() }
}

/// Whether pliron's parser reads `text` as an identifier.
pub fn is_identifier(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// A `dialect.name`.
pub struct FullName {
    pub dialect: String,
    pub name: String,
    pub span: Span,
}

impl FullName {
    /// A wrong or missing name is reported and replaced by one made from the item's.
    pub fn new(written: Option<&LitStr>, noun: &str, item: &Ident, errors: &mut Errors) -> FullName {
        let stand_in = FullName { dialect: "unnamed".into(), name: ascii(&text(item)), span: item.span() };
        let Some(written) = written else {
            errors.add(item.span(), format!("this {noun} has no name; add `name = \"dialect.name\"`"));
            return stand_in;
        };
        let value = written.value();
        let problem = match value.split_once('.') {
            Some((dialect, name)) if is_identifier(dialect) && is_identifier(name) => {
                return FullName { dialect: dialect.into(), name: name.into(), span: written.span() };
            }
            None => format!("the name must start with its dialect, as in \"dialect.{value}\""),
            Some((_, name)) if name.contains('.') => "pliron names take one dot only; use `_` for the others".into(),
            Some(_) => "pliron cannot parse this name; each side of the dot takes ASCII letters, digits and `_`, and no digit first".into(),
        };
        errors.add(written.span(), problem);
        stand_in
    }

    pub fn full(&self) -> String {
        format!("{}.{}", self.dialect, self.name)
    }

    /// The body of pliron's `OpId`, `TypeId` or `AttrId`.
    pub fn id_fields(&self) -> TokenStream {
        let FullName { dialect, name, .. } = self;
        let part = |text| quote!(::core::convert::From::from(const { ::pliron::identifier::Identifier::new(#text) }));
        let (dialect, name) = (part(dialect), part(name));
        quote!({ dialect: #dialect, name: #name })
    }

    /// Exported macros share one namespace in a crate, so a second claim is a compile error.
    pub fn claim(&self, noun: &str) -> TokenStream {
        if self.dialect == "unnamed" {
            return TokenStream::new();
        }
        let claim = format_ident!("each_{noun}_needs_its_own_name__{}__{}", self.dialect, self.name, span = self.span);
        let definition = quote_spanned!(self.span=> macro_rules! #claim { () => {} });
        quote!(#[doc(hidden)] #[macro_export] #[allow(non_local_definitions)] #definition)
    }
}

fn doc_values(attrs: &[Attribute]) -> impl Iterator<Item = &syn::Expr> {
    attrs
        .iter()
        .filter(|attr| attr.path().is_ident("doc"))
        .filter_map(|attr| Some(&attr.meta.require_name_value().ok()?.value))
}

fn doc_line(value: &syn::Expr) -> Option<String> {
    let line = syn::parse2::<LitStr>(quote!(#value)).ok()?.value();
    Some(line.strip_prefix(' ').unwrap_or(&line).into())
}

/// The text of the doc comments that are plain strings.
pub fn doc_text(attrs: &[Attribute]) -> String {
    doc_values(attrs).filter_map(doc_line).collect::<Vec<_>>().join("\n")
}

/// The doc comments as an expression, which also covers `#[doc = concat!(..)]`.
pub fn doc_expr(attrs: &[Attribute]) -> TokenStream {
    if doc_values(attrs).all(|value| doc_line(value).is_some()) {
        let text = doc_text(attrs);
        return quote!(#text);
    }
    let lines = doc_values(attrs).map(|value| doc_line(value).map_or(quote!(#value), |line| quote!(#line)));
    quote!(::core::concat!(#(#lines, "\n"),*))
}
