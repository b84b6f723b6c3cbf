//! Classes. A class is a `macro_rules!` that hands its keys back to [`apply`], so it works across
//! crates. An op is a list of steps; each round replaces the first class in it by that class's steps.

use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::{Ident, Literal, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::parse::{Parse, ParseStream};

use crate::errors::Errors;
use crate::keys::{self, Entry, Form, Key, is_punct, rewrite};
use crate::op::{self, OP_KEYS};
use crate::term::Term;

enum Step {
    /// The keys of a class or of the op itself.
    Layer(TokenStream),
    /// A class, its arguments, and the classes that led to it.
    Class { path: Term, args: TokenStream, chain: TokenStream },
    /// A class, or its use, has an error.
    Mistake,
}

/// What travels through the class macros. Without an item, a class is only being checked.
struct Work {
    item: TokenStream,
    steps: Vec<Step>,
}

fn braced(input: ParseStream) -> syn::Result<TokenStream> {
    input.parse::<proc_macro2::Group>().map(|group| group.stream())
}

impl Parse for Work {
    fn parse(input: ParseStream) -> syn::Result<Work> {
        let mut work = Work { item: braced(input)?, steps: Vec::new() };
        while !input.is_empty() {
            work.steps.push(match () {
                () if input.peek(syn::token::Brace) => Step::Layer(braced(input)?),
                () if input.parse::<Option<syn::Token![?]>>()?.is_some() => Step::Mistake,
                () => Step::Class { path: input.parse()?, args: braced(input)?, chain: braced(input)? },
            });
        }
        Ok(work)
    }
}

impl Work {
    /// Calls the next class, or expands the op once there is none.
    fn run(self, mut errors: Errors) -> TokenStream {
        let Work { item, steps } = self;
        let Some(Step::Class { path: next, .. }) = steps.iter().find(|step| matches!(step, Step::Class { .. })) else {
            let is_mistaken = steps.iter().any(|step| matches!(step, Step::Mistake));
            let layers =
                steps.into_iter().filter_map(|step| if let Step::Layer(keys) = step { Some(keys) } else { None });
            let expansion = if item.is_empty() {
                TokenStream::new()
            } else {
                op::expand(layers.collect(), item, is_mistaken, &mut errors)
            };
            return [expansion, errors.into_tokens()].into_iter().collect();
        };
        let steps = steps.iter().map(|step| match step {
            Step::Layer(keys) => quote!({ #keys }),
            Step::Class { path, args, chain } => quote!(#path { #args } { #chain }),
            Step::Mistake => quote!(?),
        });
        let errors = errors.into_tokens();
        quote!(#errors #next! { { #item } #(#steps)* })
    }
}

/// The classes that `entries` name, and then the rest of them as a layer.
fn steps_of(mut entries: Vec<Entry>, chain: &TokenStream, errors: &mut Errors) -> Vec<Step> {
    let mut steps = Vec::new();
    let mut add = |path, args| steps.push(Step::Class { path, args, chain: chain.clone() });
    for entry in &mut entries {
        if entry.key == "class" {
            entry.parse_items(errors, |input, _| {
                let path = Term::parse_path(input)?;
                add(path, if input.peek(syn::token::Paren) { braced(input)? } else { TokenStream::new() });
                Ok(())
            });
        } else if entry.key == "traits" {
            entry.tokens = take_bundles(entry.tokens.clone(), &mut |path| add(path, TokenStream::new()), errors);
        }
    }
    let rest = entries.iter().filter(|entry| entry.key != "class" && entry.key != "params");
    steps.push(Step::Layer(quote!(#(#rest)*)));
    steps
}

/// Takes each `..Class` out of a list of traits.
fn take_bundles(traits: TokenStream, found: &mut dyn FnMut(Term), errors: &mut Errors) -> TokenStream {
    let tokens: Vec<TokenTree> = traits.into_iter().collect();
    let mut kept = TokenStream::new();
    for piece in tokens.split_inclusive(|token| is_punct(Some(token), ',')) {
        if is_punct(piece.first(), '.') && is_punct(piece.get(1), '.') {
            let path = piece[2..].iter().filter(|token| !is_punct(Some(token), ',')).cloned().collect();
            errors.parse(&path, piece[1].span(), Term::parse_path).map(&mut *found);
        } else {
            kept.extend(piece.iter().cloned());
        }
    }
    kept
}

pub fn start_op(keys: TokenStream, item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let entries = keys::known(keys::flatten(keys), &OP_KEYS, &mut errors);
    Work { item, steps: steps_of(entries, &TokenStream::new(), &mut errors) }.run(errors)
}

fn class_keys() -> Vec<Key> {
    OP_KEYS.into_iter().filter(|key| key.0 != "name").chain([("params", Form::List, false)]).collect()
}

/// A class's parameters: bare, or with a default value.
fn params_of(entries: &[Entry], errors: &mut Errors) -> Vec<Entry> {
    let is_lowercase = |name: &Ident| Term::from(name.clone()).as_field().is_some();
    let listed = entries.iter().find(|entry| entry.key == "params");
    listed.map_or(Vec::new(), |params| keys::split(params.tokens.clone(), &is_lowercase, errors))
}

/// Replaces each `#name` by what `value` gives.
fn substitute(tokens: TokenStream, value: &mut dyn FnMut(&Ident) -> TokenStream) -> TokenStream {
    rewrite(tokens, &mut |rest| match rest {
        [hash, TokenTree::Ident(name), ..] if is_punct(Some(hash), '#') => Some((2, value(name))),
        _ => None,
    })
}

pub fn define(keys: TokenStream, item: TokenStream, place: (String, usize)) -> TokenStream {
    let mut errors = Errors::default();
    let Some(item) = op::unit_struct(item, "a class", &mut errors) else { return errors.into_tokens() };
    let entries = keys::known(keys::flatten(keys), &class_keys(), &mut errors);
    let params: Vec<String> = params_of(&entries, &mut errors).iter().map(|param| param.key.to_string()).collect();
    let mut hasher = DefaultHasher::new();
    (&place, quote!(#item #(#entries)*).to_string()).hash(&mut hasher);
    // Ids ascend with the line, so that which class reports a cycle does not depend on the file's path.
    let id = Literal::u128_unsuffixed((place.1 as u128) << u64::BITS | u128::from(hasher.finish()));

    // What needs no argument is checked here, where its errors keep their place.
    let mut closed = Vec::new();
    for entry in &entries {
        let mut is_open = false;
        substitute(entry.tokens.clone(), &mut |name| {
            is_open = true;
            if !params.contains(&name.to_string()) {
                errors.unknown("parameter", name, &params);
            }
            TokenStream::new()
        });
        if !is_open {
            closed.push(entry.clone());
        }
    }
    let steps = steps_of(closed, &id.to_token_stream(), &mut errors);
    if let Some(Step::Layer(own)) = steps.last() {
        op::check_layer(own.clone(), &mut errors);
    }
    let (body, mistake) = (quote!(#(#entries)*), (errors.count() > 0).then(|| quote!(?)));
    let check = Work { item: TokenStream::new(), steps }.run(errors);

    let body = rewrite(body, &mut |rest| match rest {
        [TokenTree::Ident(root), colon, ..] if root == "crate" && is_punct(Some(colon), ':') => {
            Some((1, quote_spanned!(root.span()=> $crate)))
        }
        _ => None,
    });
    let syn::ItemStruct { attrs, vis, ident, .. } = item;
    let hidden = format_ident!("__ods_class_{}_{id}", crate::names::text(&ident));
    let is_public = matches!(vis, syn::Visibility::Public(_));
    let export = is_public.then(|| quote!(#[macro_export] #[allow(non_local_definitions)]));
    let inline = is_public.then(|| quote!(#[doc(inline)]));
    quote! {
        #[doc(hidden)]
        #export
        macro_rules! #hidden {
            ($($__work:tt)*) => { ::ods::__private::apply_class! { #id { #body } $($__work)* #mistake } };
        }
        #(#attrs)*
        #inline
        #[allow(unused_imports)]
        #vis use #hidden as #ident;
        #check
    }
}

/// Of all that meet a cycle, its class with the least id reports it. One that arguments close is only met by ops.
fn reports_cycle(chain: &TokenStream, id: &Literal, is_class: bool) -> bool {
    let links: Vec<String> = chain.clone().into_iter().map(|link| link.to_string()).collect();
    match links.iter().any(|link| link == "open") {
        true => !is_class,
        false => {
            is_class
                && links.first() == Some(&id.to_string())
                && links.first() == links.iter().min_by_key(|link| (link.len(), *link))
        }
    }
}

pub fn apply(input: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let parsed = errors.parse(&input, Span::call_site(), |input| {
        Ok((input.parse::<Literal>()?, braced(input)?, input.parse::<Work>()?))
    });
    let Some((id, body, mut work)) = parsed else { return errors.into_tokens() };
    let Some(position) = work.steps.iter().position(|step| matches!(step, Step::Class { .. })) else {
        return work.run(errors);
    };
    let Step::Class { path, args, chain } = work.steps.remove(position) else { return work.run(errors) };
    if chain.clone().into_iter().any(|earlier| earlier.to_string() == id.to_string()) {
        if reports_cycle(&chain, &id, work.item.is_empty()) {
            errors.add(path.span(), format!("the class `{path}` inherits from itself; break the cycle"));
        }
        work.steps.push(Step::Mistake);
        return work.run(errors);
    }

    // The class's own errors were reported where it is defined.
    let entries = keys::known(keys::flatten(body), &class_keys(), &mut Errors::default());
    let params = params_of(&entries, &mut Errors::default());
    let args = keys::split(args, &|_| false, &mut errors);
    let names: Vec<String> = params.iter().map(|param| param.key.to_string()).collect();
    for (index, arg) in args.iter().enumerate() {
        if !names.contains(&arg.key.to_string()) {
            errors.unknown("parameter", &arg.key, &names);
        } else if arg.form != Form::Value {
            errors.add(arg.key.span(), format!("write this as `{} = ..`", arg.key));
        } else if args[..index].iter().any(|earlier| earlier.key == arg.key) {
            errors.add(arg.key.span(), format!("`{}` is given twice; remove one", arg.key));
        }
    }
    let value_of =
        |name: &Ident| args.iter().chain(&params).find(|given| given.key == *name && given.form == Form::Value);
    if errors.count() == 0 {
        for Entry { key, .. } in params.iter().filter(|param| value_of(&param.key).is_none()) {
            errors.add(
                path.span(),
                format!("the class `{path}` needs its parameter `{key}`, as in `{path}({key} = ..)`"),
            );
        }
    }
    let (mut complete, mut open) = (Vec::new(), None);
    for entry in entries.iter().filter(|entry| entry.key != "params") {
        let mut is_complete = true;
        let tokens = substitute(entry.tokens.clone(), &mut |name| {
            is_complete &= value_of(name).is_some();
            if entry.key == "class" || entry.key == "traits" {
                open = Some(quote!(open));
            }
            value_of(name).map_or_else(|| quote!(AnyType), |given| given.tokens.clone())
        });
        // The op keeps its fields, so that the code which uses it still compiles.
        let has_fields = entry.key == "ins" || entry.key == "outs";
        complete.extend((is_complete || has_fields).then(|| Entry { tokens, ..entry.clone() }));
    }
    let muted = &mut Errors::default();
    let is_mistaken = errors.count() > 0 || work.steps.iter().any(|step| matches!(step, Step::Mistake));
    let mut steps = steps_of(complete, &quote!(#chain #id #open), if is_mistaken { muted } else { &mut errors });
    steps.extend(is_mistaken.then_some(Step::Mistake));
    work.steps.splice(position..position, steps);
    work.run(errors)
}
