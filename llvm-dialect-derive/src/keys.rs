//! Splits a macro's arguments into `key`, `key = value` and `key(..)` entries.

use proc_macro2::{Delimiter, Group, Ident, Spacing, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};

use crate::errors::{Errors, misspelling_of};

const MISSING_COMMA: &str = "expected `,` before this";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Bare,
    Value,
    List,
}

#[derive(Clone)]
pub struct Entry {
    pub key: Ident,
    pub form: Form,
    pub tokens: TokenStream,
    /// The parentheses of a list, and else the key.
    pub span: Span,
}

impl Entry {
    pub fn parse<T: Parse>(&self, errors: &mut Errors) -> Option<T> {
        self.parse_with(errors, T::parse)
    }

    /// Parses the value, and says that it should be `what` if it is not.
    pub fn expect<T: Parse>(&self, what: &str, errors: &mut Errors) -> Option<T> {
        errors.expect((&self.tokens, self.span), what, T::parse)
    }

    pub fn parse_with<T>(&self, errors: &mut Errors, parser: impl FnOnce(ParseStream) -> syn::Result<T>) -> Option<T> {
        errors.parse(&self.tokens, self.span, parser)
    }

    /// Parses comma-separated items. One that is wrong is reported, and the rest are kept.
    pub fn parse_items<T>(
        &self,
        errors: &mut Errors,
        mut item: impl FnMut(ParseStream, &mut Errors) -> syn::Result<T>,
    ) -> Vec<T> {
        let mut items = Vec::new();
        // An item can leave tokens unread inside its brackets, which only the outermost parse reports.
        let mut unread = Errors::default();
        unread.parse(&self.tokens, self.span, |input| {
            // What follows a missing comma may be no item at all, and has its error already.
            let mut is_separated = true;
            while !input.is_empty() {
                let (fork, muted) = (input.fork(), &mut Errors::default());
                let reported = if is_separated { &mut *errors } else { muted };
                let parsed = item(&fork, reported);
                let Some(parsed) = reported.keep(parsed) else {
                    is_separated = true;
                    skip_item(input)?;
                    continue;
                };
                syn::parse::discouraged::Speculative::advance_to(input, &fork);
                items.push(parsed);
                is_separated = input.is_empty() || input.parse::<Option<syn::Token![,]>>()?.is_some();
                if !is_separated {
                    reported.add(input.span(), MISSING_COMMA);
                }
            }
            Ok(())
        });
        unread.into_list().into_iter().for_each(|error| errors.push(error));
        items
    }
}

/// Skips past the next comma that is outside angle brackets.
fn skip_item(input: ParseStream) -> syn::Result<()> {
    let mut depth = 0u32;
    while !input.is_empty() {
        if let TokenTree::Punct(punct) = input.parse()? {
            match punct.as_char() {
                '<' => depth += 1,
                '>' => depth = depth.saturating_sub(1),
                ',' if depth == 0 => break,
                _ => {}
            }
        }
    }
    Ok(())
}

impl ToTokens for Entry {
    fn to_tokens(&self, out: &mut TokenStream) {
        let Entry { key, tokens, .. } = self;
        let list = group(Delimiter::Parenthesis, tokens.clone(), self.span);
        out.extend(match self.form {
            Form::Bare => quote!(#key,),
            Form::Value => quote!(#key = #tokens,),
            Form::List => quote!(#key #list,),
        });
    }
}

pub fn group(delimiter: Delimiter, tokens: TokenStream, span: Span) -> TokenTree {
    let mut group = Group::new(delimiter, tokens);
    group.set_span(span);
    group.into()
}

pub fn is_punct(token: Option<&TokenTree>, wanted: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == wanted)
}

/// How many tokens to take from the front of a list, and what to put in their place.
type Replacement = Option<(usize, TokenStream)>;

/// Rewrites tokens at every depth.
pub fn rewrite(tokens: TokenStream, step: &mut dyn FnMut(&[TokenTree]) -> Replacement) -> TokenStream {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let mut out = Vec::with_capacity(tokens.len());
    let mut rest = &tokens[..];
    while let [first, others @ ..] = rest {
        if let Some((taken, given)) = step(rest) {
            out.extend(given);
            rest = &rest[taken..];
            continue;
        }
        match first {
            // `macro_rules!` wraps its fragments in invisible groups.
            TokenTree::Group(inner) if inner.delimiter() == Delimiter::None => {
                out.extend(rewrite(inner.stream(), step))
            }
            TokenTree::Group(inner) => out.push(group(inner.delimiter(), rewrite(inner.stream(), step), inner.span())),
            other => out.push(other.clone()),
        }
        rest = others;
    }
    out.into_iter().collect()
}

/// Moves the outermost tokens to `place`, so that the compiler's errors on them point there.
pub fn located(tokens: TokenStream, place: Span) -> TokenStream {
    let moved = tokens.into_iter().map(|mut token| {
        token.set_span(token.span().located_at(place));
        token
    });
    moved.collect()
}

pub fn flatten(tokens: TokenStream) -> TokenStream {
    rewrite(tokens, &mut |_| None)
}

/// Whether an entry starts here. A value runs up to one, so it may hold commas of its own.
fn starts_entry(tokens: &[TokenTree], is_key: &dyn Fn(&Ident) -> bool) -> bool {
    match tokens {
        [] => true,
        [TokenTree::Ident(_), TokenTree::Punct(equals), rest @ ..] if equals.as_char() == '=' => {
            equals.spacing() == Spacing::Alone || !is_punct(rest.first(), '=')
        }
        [TokenTree::Ident(_), TokenTree::Group(list), ..] => list.delimiter() == Delimiter::Parenthesis,
        [TokenTree::Ident(key), rest @ ..] => is_key(key) && (rest.is_empty() || is_punct(rest.first(), ',')),
        _ => false,
    }
}

/// Splits entries whatever their keys are. `is_bare_key` says which lone names end a value.
pub fn split(tokens: TokenStream, is_bare_key: &dyn Fn(&Ident) -> bool, errors: &mut Errors) -> Vec<Entry> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let mut entries = Vec::new();
    let mut rest = &tokens[..];
    while let Some(first) = rest.first() {
        let end = (0..rest.len()).find(|&at| is_punct(rest.get(at), ',') && starts_entry(&rest[at + 1..], is_bare_key));
        let end = end.unwrap_or(rest.len());
        let entry = |key: &Ident, form, tokens, span| Entry { key: key.clone(), form, tokens, span };
        let mut taken = match &rest[..end] {
            [TokenTree::Ident(key), TokenTree::Punct(equals), value @ ..] if equals.as_char() == '=' => {
                entries.push(entry(key, Form::Value, value.iter().cloned().collect(), key.span()));
                end
            }
            [TokenTree::Ident(key), TokenTree::Group(list), ..] => {
                entries.push(entry(key, Form::List, list.stream(), list.span()));
                2
            }
            [TokenTree::Ident(key), ..] => {
                entries.push(entry(key, Form::Bare, TokenStream::new(), key.span()));
                1
            }
            _ => {
                errors.add(first.span(), "expected `key = value` or `key(..)`");
                end
            }
        };
        match rest.get(taken) {
            Some(next) if !is_punct(Some(next), ',') => {
                errors.add(next.span(), MISSING_COMMA);
                taken = if starts_entry(&rest[taken..], is_bare_key) { taken } else { end + 1 };
            }
            _ => taken += 1,
        }
        rest = rest.get(taken..).unwrap_or_default();
    }
    entries
}

/// What TableGen and pliron-derive call some of the keys.
const SYNONYMS: [(&str, &str); 9] = [
    ("arguments", "ins"),
    ("operands", "ins"),
    ("attributes", "ins"),
    ("results", "outs"),
    ("interfaces", "traits"),
    ("assemblyFormat", "format"),
    ("assembly_format", "format"),
    ("verifier", "verify"),
    ("extends", "class"),
];

/// Reports and adds the comma that is missing between a value and the next key.
fn separate(tokens: TokenStream, names: &[&str], errors: &mut Errors) -> TokenStream {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let ends_value = |token: &TokenTree| match token {
        TokenTree::Ident(word) => syn::parse2::<Ident>(quote!(#word)).is_ok(),
        other => matches!(other, TokenTree::Literal(_)),
    };
    let mut out = TokenStream::new();
    for (at, token) in tokens.iter().enumerate() {
        if matches!(token, TokenTree::Ident(key) if names.iter().any(|name| key == name))
            && tokens[..at].last().is_some_and(ends_value)
            && starts_entry(&tokens[at..], &|_| false)
        {
            errors.add(token.span(), MISSING_COMMA);
            out.extend(quote!(,));
        }
        out.extend([token.clone()]);
    }
    out
}

/// A key, its form, and whether it may be given more than once.
pub type Key = (&'static str, Form, bool);

/// `key = (..)` or `key = [..]` as `key(..)`, and `key(..)` as `key = ..`.
fn reshaped(entry: Entry, form: Form) -> Option<Entry> {
    match (form, &entry.tokens.clone().into_iter().collect::<Vec<_>>()[..]) {
        (Form::List, [TokenTree::Group(list)]) => {
            Some(Entry { form, tokens: list.stream(), span: list.span(), ..entry })
        }
        (Form::Value, [_, ..]) | (Form::Bare, _) => Some(Entry { form, ..entry }),
        _ => None,
    }
}

/// The entries whose keys are among `keys`. A misspelt key is reported and taken as the one meant.
pub fn known(tokens: TokenStream, keys: &[Key], errors: &mut Errors) -> Vec<Entry> {
    let names: Vec<&str> = keys.iter().map(|key| key.0).collect();
    let is_key = |name: &Ident| names.iter().any(|key| name == key);
    let mut entries: Vec<Entry> = Vec::new();
    for mut entry in split(separate(tokens, &names, errors), &is_key, errors) {
        let mut name = entry.key.to_string();
        let is_misspelt = !names.contains(&&*name);
        if is_misspelt {
            let synonym = SYNONYMS.iter().find(|pair| pair.0 == name && names.contains(&pair.1)).map(|pair| pair.1);
            match synonym {
                Some(meant) => errors.add(entry.key.span(), format!("unknown key `{name}`; did you mean `{meant}`?")),
                None => errors.unknown("key", &entry.key, &names),
            }
            name = synonym.or(misspelling_of(&name, &names)).unwrap_or_default().into();
        }
        let Some(&(name, form, repeats)) = keys.iter().find(|key| key.0 == name) else { continue };
        entry.key = Ident::new(name, entry.key.span());
        if form != entry.form {
            let spelling = match form {
                Form::Bare => format!("just `{name}`"),
                Form::Value => format!("`{name} = ..`"),
                Form::List if name == "format" => r#"tokens in parentheses, as in `format($a "," $b)`"#.into(),
                Form::List => format!("`{name}(..)`"),
            };
            if !is_misspelt {
                errors.add(entry.key.span(), format!("write this as {spelling}"));
            }
            entries.extend(reshaped(entry, form));
        } else if !repeats && entries.iter().any(|earlier| earlier.key == name) {
            errors.add(entry.key.span(), format!("`{name}` is given twice; remove one"));
        } else {
            entries.push(entry);
        }
    }
    entries
}
