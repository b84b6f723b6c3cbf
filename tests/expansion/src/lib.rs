//! Runs the macros outside the compiler. A proc-macro crate can export nothing but macros, so this
//! crate compiles its modules a second time.

// A link, where a path out of the crate would not survive `cargo package`.
pub(crate) mod derive {
    pub mod class;
    pub mod constraint;
    pub mod errors;
    pub mod format;
    pub mod hook;
    pub mod keys;
    pub mod names;
    pub mod op;
    pub mod record;
    pub mod term;
}

use std::collections::HashMap;

pub use derive::keys::rewrite;
use derive::record::Flavor;
use derive::*;
use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::quote;

/// The names of the macros.
pub const MACROS: [&str; 7] =
    ["def_op", "def_class", "def_type", "def_attr", "def_enum", "def_param", "def_constraint"];

/// `#[name(keys)] item`.
#[derive(Clone)]
pub struct Declaration {
    /// One of [`MACROS`].
    pub name: &'static str,
    /// The macro's arguments.
    pub keys: TokenStream,
    /// What it stands on.
    pub item: TokenStream,
}

impl Declaration {
    /// Every declaration in a source file, at any depth.
    pub fn all_in(source: TokenStream) -> Vec<Declaration> {
        let mut found = Vec::new();
        rewrite(source, &mut |rest| {
            let [TokenTree::Punct(_), TokenTree::Group(attribute), item @ ..] = rest else { return None };
            let attribute: Vec<TokenTree> = attribute.stream().into_iter().collect();
            let (path, keys) = match &attribute[..] {
                [path @ .., TokenTree::Group(keys)] => (path, keys.stream()),
                path => (path, TokenStream::new()),
            };
            let last = path.last()?.to_string();
            let name = MACROS.into_iter().find(|name| *name == last)?;
            let is_end = |token: &TokenTree| match token {
                TokenTree::Group(body) => body.delimiter() == Delimiter::Brace,
                other => keys::is_punct(Some(other), ';'),
            };
            let item = item.split_inclusive(is_end).next().unwrap_or_default();
            found.push(Declaration { name, keys, item: item.iter().cloned().collect() });
            Some((2 + item.len(), TokenStream::new()))
        });
        found
    }
}

/// Expands declarations, and plays the compiler's part in calling the classes that it has seen.
#[derive(Clone, Default)]
pub struct Expander {
    /// The body of each class's `macro_rules!`.
    classes: HashMap<String, TokenStream>,
}

impl Expander {
    /// What the compiler would get. A call to a class that is not known stays as it is.
    pub fn expand(&mut self, declaration: &Declaration) -> TokenStream {
        let Declaration { name, keys, item } = declaration.clone();
        let expansion = match name {
            "def_op" => class::start_op(keys, item),
            "def_class" => self.define(keys, item),
            "def_type" => record::expand(Flavor::Type, keys, item),
            "def_attr" => record::expand(Flavor::Attr, keys, item),
            "def_enum" => record::expand(Flavor::Enum, keys, item),
            "def_param" => record::expand(Flavor::Param, keys, item),
            _ => constraint::expand(keys, item),
        };
        self.call_classes(expansion)
    }

    fn define(&mut self, keys: TokenStream, item: TokenStream) -> TokenStream {
        let name = syn::parse2::<syn::ItemStruct>(item.clone()).map(|item| item.ident.to_string());
        let expansion = class::define(keys, item, Default::default());
        rewrite(expansion.clone(), &mut |rest| {
            let (_, body) = macro_call(rest).filter(|call| call.0 == "apply_class")?;
            self.classes.insert(name.clone().ok()?, body);
            Some((3, TokenStream::new()))
        });
        expansion
    }

    /// A call to a class comes last in an expansion, after any errors.
    fn call_classes(&self, expansion: TokenStream) -> TokenStream {
        let mut tokens: Vec<TokenTree> = expansion.into_iter().collect();
        while let Some((name, work)) = tokens.last_chunk::<3>().and_then(|call| macro_call(call))
            && let Some(body) = self.classes.get(&name.to_string())
        {
            let input = rewrite(body.clone(), &mut |rest| match rest {
                [dollar, TokenTree::Group(inner), ..] if is_work(dollar, inner) => Some((3, work.clone())),
                [dollar, TokenTree::Ident(root), ..] if keys::is_punct(Some(dollar), '$') && root == "crate" => {
                    Some((2, quote!(crate)))
                }
                _ => None,
            });
            tokens.truncate(tokens.len() - 3);
            while tokens
                .pop_if(|token| matches!(token, TokenTree::Ident(_)) || keys::is_punct(Some(token), ':'))
                .is_some()
            {}
            tokens.extend(class::apply(input));
        }
        tokens.into_iter().collect()
    }
}

fn is_work(dollar: &TokenTree, repeated: &proc_macro2::Group) -> bool {
    keys::is_punct(Some(dollar), '$')
        && repeated.stream().into_iter().last().is_some_and(|last| last.to_string() == "__work")
}

fn macro_call(tokens: &[TokenTree]) -> Option<(Ident, TokenStream)> {
    match tokens {
        [TokenTree::Ident(name), bang, TokenTree::Group(body), ..] if keys::is_punct(Some(bang), '!') => {
            Some((name.clone(), body.stream()))
        }
        _ => None,
    }
}

/// Whether an expansion reports a mistake.
pub fn has_error(expansion: &TokenStream) -> bool {
    let is_error = |token| matches!(token, TokenTree::Ident(name) if name == "compile_error");
    expansion
        .clone()
        .into_iter()
        .any(|token| matches!(token, TokenTree::Group(body) if body.stream().into_iter().any(is_error)))
}
