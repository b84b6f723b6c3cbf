//! The keys of an op, parsed and merged over those of its classes.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::parse::Parse;
use syn::{Expr, LitStr};

use super::builders::Builder;
use super::field::{self, Field, Section};
use super::passes::Fold;
use super::traits::Listed;
use crate::errors::Errors;
use crate::format::Declared;
use crate::keys::{self, Entry, Form, Key};

pub const OP_KEYS: [Key; 16] = [
    ("name", Form::Value, false),
    ("class", Form::List, false),
    ("ins", Form::List, false),
    ("outs", Form::List, false),
    ("regions", Form::List, false),
    ("successors", Form::List, false),
    ("traits", Form::List, false),
    ("format", Form::List, false),
    ("syntax", Form::List, true),
    ("builders", Form::List, false),
    ("verify", Form::Value, true),
    ("verify_symbols", Form::Value, true),
    ("fold", Form::Value, false),
    ("adaptor", Form::Bare, false),
    ("data", Form::List, false),
    ("example", Form::Value, false),
];

#[derive(Default)]
pub struct Declaration {
    pub name: Option<LitStr>,
    pub fields: Vec<Field>,
    pub traits: Vec<Listed>,
    pub formats: Vec<Declared>,
    pub builders: Option<Vec<Builder>>,
    pub verifiers: Vec<Expr>,
    pub symbol_verifiers: Vec<Expr>,
    pub fold: Option<Fold>,
    pub has_adaptor: bool,
    pub data: Vec<Entry>,
    pub example: Option<Expr>,
}

/// Adds the items of one layer. One that an earlier layer has replaces it in place; for one that
/// this layer has already, `twice` is called.
fn merge<T>(earlier: &mut Vec<T>, layer: Vec<T>, key: impl Fn(&T) -> String, mut twice: impl FnMut(&T)) {
    let mut seen = Vec::new();
    for item in layer {
        let name = key(&item);
        if seen.contains(&name) {
            twice(&item);
            continue;
        }
        match earlier.iter_mut().find(|other| key(other) == name) {
            Some(other) => *other = item,
            None => earlier.push(item),
        }
        seen.push(name);
    }
}

impl Declaration {
    pub fn add_layer(&mut self, keys: TokenStream, errors: &mut Errors) {
        let (mut fields, mut traits, mut formats) = (Vec::new(), Vec::new(), Vec::new());
        for entry in keys::known(keys, &OP_KEYS, errors) {
            match &*entry.key.to_string() {
                "name" => {
                    let stand_in = || LitStr::new("unnamed.op", entry.span);
                    self.name = Some(
                        entry.expect(r#"a name in quotes, as in `"dialect.op"`"#, errors).unwrap_or_else(stand_in),
                    );
                }
                "ins" => fields.extend(field::parse_all(&entry, Section::Ins, errors)),
                "outs" => fields.extend(field::parse_all(&entry, Section::Outs, errors)),
                "regions" => fields.extend(field::parse_all(&entry, Section::Regions, errors)),
                "successors" => fields.extend(field::parse_all(&entry, Section::Successors, errors)),
                "traits" => {
                    traits = entry.parse_items(errors, |input, errors| Ok(Listed::parse(input)?.respelt(errors)))
                }
                "format" => formats.push(Declared { syntax: None, tokens: entry.tokens, span: entry.key.span() }),
                "syntax" => formats.extend(entry.parse_with(errors, Declared::further)),
                "builders" => self.builders = Some(entry.parse_items(errors, |input, _| Builder::parse(input))),
                "verify" => self.verifiers.extend(entry.expect("a function", errors)),
                "verify_symbols" => self.symbol_verifiers.extend(entry.expect("a function", errors)),
                "fold" => self.fold = entry.parse(errors),
                "adaptor" => self.has_adaptor = true,
                "data" => self.data.push(entry),
                "example" => self.example = entry.parse(errors),
                _ => {}
            }
        }
        merge(&mut self.fields, field::with_own_names(fields, errors), |field| field.text.clone(), |_| {});
        merge(
            &mut self.traits,
            traits,
            |listed| listed.term.to_token_stream().to_string(),
            |listed| {
                errors.add(listed.term.span(), format!("`{}` is listed twice; remove one", listed.term));
            },
        );
        merge(&mut self.formats, formats, Declared::syntax_name, |declared| {
            errors.add(declared.span, format!("the syntax `{}` is given twice; remove one", declared.syntax_name()));
        });
    }
}
