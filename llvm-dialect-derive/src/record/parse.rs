//! Reads a record's keys, its item, and the helper attributes on its fields and cases.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::parse::ParseStream;
use syn::spanned::Spanned;
use syn::{Attribute, Data, DeriveInput, Expr, Fields, LitStr, Member, Meta, Token, Visibility};

use super::model::{Flavor, Getter, Override, Parameter, Record, Variant};
use super::types::{is_named, wrapped_type};
use crate::errors::Errors;
use crate::format::{Declared, Shape};
use crate::keys::{self, Entry, Form, Key};
use crate::names::{FullName, text};

/// The engine keeps one bit for each key of a `struct(..)`.
const MAX_PARAMS: usize = 128;
const FLAG_STORAGE: [&str; 4] = ["u8", "u16", "u32", "u64"];

const NAME: Key = ("name", Form::Value, false);
const FORMAT: Key = ("format", Form::List, false);
const SYNTAX: Key = ("syntax", Form::List, true);
const VERIFY: Key = ("verify", Form::Value, true);
const BUILDER: Key = ("builder", Form::Value, false);
const IDENTITY: Key = ("identity", Form::Value, false);

fn keys_of(flavor: Flavor) -> &'static [Key] {
    match flavor {
        Flavor::Type => &[NAME, FORMAT, SYNTAX, VERIFY, BUILDER, IDENTITY, ("intern", Form::Value, false)],
        Flavor::Attr => &[NAME, FORMAT, SYNTAX, VERIFY, BUILDER, IDENTITY],
        Flavor::Enum => &[NAME, FORMAT, SYNTAX, VERIFY, ("flags", Form::Value, false)],
        Flavor::Param => &[FORMAT, SYNTAX, VERIFY, BUILDER, IDENTITY],
    }
}

const PARAM_KEYS: [Key; 5] = [
    ("default", Form::Value, false),
    ("check", Form::Value, false),
    ("getter", Form::Value, false),
    ("copy", Form::Bare, false),
    ("key", Form::Value, false),
];

/// `None` if the item is of a kind that nothing can be generated for.
pub fn record(flavor: Flavor, keys: TokenStream, item: TokenStream, errors: &mut Errors) -> Option<Record> {
    let wrong_item = |span| syn::Error::new(span, "this macro goes on a struct or an enum");
    let mut item: DeriveInput = errors.keep(syn::parse2(item).map_err(|error| wrong_item(error.span())))?;
    let name = item.ident.clone();
    let mut variants = match &mut item.data {
        Data::Struct(data) => vec![variant(&name, quote!(Self), Vec::new(), &mut data.fields, &name, errors)],
        Data::Enum(data) => data.variants.iter_mut().map(|it| case(it, &name, errors)).collect(),
        Data::Union(data) => return errors.keep(Err(wrong_item(data.union_token.span))),
    };
    if !item.generics.params.is_empty() {
        errors.add(item.generics.span(), "a declaration cannot be generic; make what varies a field");
        return None;
    }
    // The compiler reports a name that is declared twice, or is none.
    let has_bad_name =
        |names: Vec<&Ident>| (0..names.len()).any(|at| names[at] == "_" || names[..at].contains(&names[at]));
    let mut params = variants.iter().map(|variant| variant.params.iter().map(|param| &param.name).collect());
    if has_bad_name(variants.iter().map(|variant| &variant.name).collect()) || params.any(has_bad_name) {
        return None;
    }
    if variants.is_empty() {
        errors.add(name.span(), "an enum without cases has no value to read; add a case");
        return None;
    }

    let entries = keys::known(keys::flatten(keys), keys_of(flavor), errors);
    let builder = Ident::new(if flavor == Flavor::Type { "get" } else { "new" }, name.span());
    let mut record = Record {
        flavor,
        full_name: None,
        variants: Vec::new(),
        overrides: Vec::new(),
        verifiers: Vec::new(),
        builder: Some((item.vis.clone(), builder)),
        intern: None,
        derives_identity: true,
        flags: None,
        item,
    };
    for entry in &entries {
        apply(entry, &mut record, &mut variants, errors);
    }
    let written = entries.iter().find(|entry| entry.key == "name");
    if written.is_some() || matches!(flavor, Flavor::Type | Flavor::Attr) {
        let stand_in = || LitStr::new(&format!("unnamed.{}", flavor.noun()), name.span());
        let written = written
            .map(|entry| entry.expect(r#"a name in quotes, as in `"dialect.name"`"#, errors).unwrap_or_else(stand_in));
        record.full_name = Some(FullName::new(written.as_ref(), flavor.noun(), &name, errors));
    }
    for variant in &mut variants {
        if variant.formats.iter().all(|format| format.syntax.is_some()) {
            variant.formats.push(default_format(variant, record.is_enum()));
        }
        variant.formats.sort_by_key(|format| format.syntax.is_some());
    }
    record.variants = variants;
    check_shape(&mut record, &entries, errors);
    Some(record)
}

fn apply(entry: &Entry, record: &mut Record, variants: &mut [Variant], errors: &mut Errors) {
    match &*entry.key.to_string() {
        "format" | "syntax" => {
            let Some(declared) = declared(entry, errors) else { return };
            if let Some(module) = &declared.syntax
                && let Some(whole) = whole_override(&declared, errors)
            {
                if record.overrides.iter().any(|earlier| earlier.0.name == module.name) {
                    return errors.add(module.span(), format!("the syntax `{module}` is given twice; remove one"));
                }
                record.overrides.push((module.clone(), whole));
            } else if record.is_enum() && declared.tokens.to_string() == "lowercase" {
                variants.iter_mut().for_each(|case| add_lowercase(case, &declared));
            } else if record.is_enum() {
                let message = format!(
                    "each case of an enum has its own form; put `#[{}(..)]` on the cases, or write `lowercase` here",
                    entry.key
                );
                errors.add(entry.key.span(), message);
            } else {
                add_format(&mut variants[0], declared, errors);
            }
        }
        "verify" => record.verifiers.extend(entry.expect("a function", errors)),
        "intern" => record.intern = entry.expect("a function", errors),
        "builder" => {
            let builder = entry.parse_with(errors, |input| Ok((input.parse::<Visibility>()?, input.parse::<Ident>()?)));
            if let Some((vis, name)) = builder {
                record.builder = (name != "none").then_some((vis, name));
            }
        }
        "identity" => {
            record.derives_identity = entry.tokens.to_string() != "manual";
            if record.derives_identity {
                errors.add(entry.key.span(), "the only choice is `identity = manual`");
            }
        }
        "flags" => {
            let storage = entry.parse::<Ident>(errors).filter(|storage| {
                let is_known = FLAG_STORAGE.iter().any(|known| storage == known);
                if !is_known {
                    errors.add(storage.span(), "flags are stored in `u8`, `u16`, `u32` or `u64`");
                }
                is_known
            });
            record.flags = Some(storage.unwrap_or_else(|| format_ident!("u64")));
        }
        _ => {}
    }
}

/// Reports an item that does not suit its macro, and goes on with the macro that it suits.
fn check_shape(record: &mut Record, entries: &[Entry], errors: &mut Errors) {
    let with_data = record.variants.iter().find(|variant| !variant.params.is_empty());
    if record.flavor == Flavor::Enum && (!record.is_enum() || with_data.is_some()) {
        let span = with_data.map_or(record.name(), |variant| &variant.name).span();
        errors.add(span, "`def_enum` takes an enum without data; declare this with `def_attr` or `def_param`");
        record.flavor = if record.full_name.is_some() { Flavor::Attr } else { Flavor::Param };
        record.flags = None;
    }
    if record.is_enum() && record.flavor == Flavor::Type {
        errors.add(
            record.name().span(),
            "a type is a struct; declare this enum with `def_param`, and hold it in a field",
        );
    }
    if let Some(entry) = entries.iter().find(|entry| entry.key == "builder" && record.is_enum()) {
        errors.add(entry.key.span(), "an enum is built from its cases and has no builder; remove this");
    }
    for (module, whole) in &record.overrides {
        if matches!(whole, Override::Separator(_)) && record.flags.is_none() {
            errors.add(module.span(), "only a flag set has a separator; declare it with `#[def_enum(flags = u8)]`");
        }
    }
}

fn declared(entry: &Entry, errors: &mut Errors) -> Option<Declared> {
    if entry.key == "syntax" {
        return entry.parse_with(errors, Declared::further);
    }
    Some(Declared { syntax: None, tokens: entry.tokens.clone(), span: entry.span })
}

fn add_format(variant: &mut Variant, declared: Declared, errors: &mut Errors) {
    if variant.formats.iter().any(|earlier| earlier.syntax_name() == declared.syntax_name()) {
        return errors.add(declared.span, "this syntax already has a form here; remove one");
    }
    variant.formats.push(declared);
}

/// Gives a case without data its name in lower case, unless it has a form in that syntax.
fn add_lowercase(case: &mut Variant, declared: &Declared) {
    if case.params.is_empty() && case.formats.iter().all(|own| own.syntax_name() != declared.syntax_name()) {
        let span = case.name.span();
        let tokens = LitStr::new(&text(&case.name).to_lowercase(), span).into_token_stream();
        case.formats.push(Declared { syntax: declared.syntax.clone(), tokens, span });
    }
}

/// `supplied(START, TAIL)` or `separator("..")`, if the form is one of them.
fn whole_override(declared: &Declared, errors: &mut Errors) -> Option<Override> {
    let tokens: Vec<TokenTree> = declared.tokens.clone().into_iter().collect();
    let [TokenTree::Ident(word), TokenTree::Group(arguments)] = &tokens[..] else { return None };
    let (span, arguments) = (arguments.span(), arguments.stream());
    if word == "separator" {
        let separator = errors.parse(&arguments, span, |input| input.parse::<LitStr>());
        return Some(Override::Separator(separator.map_or("|".into(), |separator| separator.value())));
    }
    let bounds = |input: ParseStream| {
        let bounds: Vec<Expr> = input.parse_terminated(|input| input.parse::<Expr>(), Token![,])?.into_iter().collect();
        match &bounds[..] {
            [start, tail] => Ok(Override::Supplied(quote!(#start), quote!(#tail))),
            _ => Err(syn::Error::new(span, "`supplied` takes how the text starts and what must not follow it")),
        }
    };
    let stand_in = || Override::Supplied(quote!(__Start::Never), quote!(__Start::Never));
    (word == "supplied").then(|| errors.parse(&arguments, span, bounds).unwrap_or_else(stand_in))
}

/// `<a, b>` for a struct and `Case(a, b)` for a case, with keys where positions would not do.
fn default_format(variant: &Variant, is_case: bool) -> Declared {
    let span = variant.name.span();
    let has_one_item = |param: &Parameter| !matches!(param.shape, Shape::Optional | Shape::List);
    let params = match variant.params.len() == 1 || variant.params.iter().all(has_one_item) {
        true => quote_spanned!(span=> params),
        false => quote_spanned!(span=> struct(params)),
    };
    let keyword = is_case.then(|| LitStr::new(&text(&variant.name), span));
    let tokens = match (variant.params.is_empty(), is_case) {
        (true, _) => quote!(#keyword),
        (false, true) => quote_spanned!(span=> #keyword "(" #params ")"),
        (false, false) => quote_spanned!(span=> "<" #params ">"),
    };
    Declared { syntax: None, tokens, span }
}

/// An item that nothing is generated for, without the helper attributes that nothing would read.
pub fn without_helpers(item: TokenStream) -> TokenStream {
    keys::rewrite(item, &mut |rest| {
        let [hash, TokenTree::Group(attribute), ..] = rest else { return None };
        let name = attribute.stream().into_iter().next()?.to_string();
        (keys::is_punct(Some(hash), '#') && ["param", "format", "syntax"].contains(&&*name)).then(|| (2, quote!()))
    })
}

/// Removes the attributes with these names, and gives each as an entry.
fn take_helpers(attrs: &mut Vec<Attribute>, names: &[&str], errors: &mut Errors) -> Vec<Entry> {
    let mut entries = Vec::new();
    attrs.retain(|attr| {
        let Some(key) = attr.path().get_ident().filter(|key| names.iter().any(|name| key == name)) else { return true };
        match &attr.meta {
            Meta::List(list) => entries.push(Entry {
                key: key.clone(),
                form: Form::List,
                tokens: keys::flatten(list.tokens.clone()),
                span: list.delimiter.span().join(),
            }),
            _ => errors.add(key.span(), format!("write this as `#[{key}(..)]`")),
        }
        false
    });
    entries
}

fn case(case: &mut syn::Variant, record: &Ident, errors: &mut Errors) -> Variant {
    let (name, helpers) = (&case.ident, take_helpers(&mut case.attrs, &["format", "syntax"], errors));
    let mut variant = variant(name, quote!(Self::#name), case.attrs.clone(), &mut case.fields, record, errors);
    variant.value = case.discriminant.as_ref().map(|(_, value)| value.clone());
    for entry in helpers {
        if let Some(declared) = declared(&entry, errors) {
            add_format(&mut variant, declared, errors);
        }
    }
    variant
}

fn variant(
    name: &Ident,
    path: TokenStream,
    attrs: Vec<Attribute>,
    fields: &mut Fields,
    record: &Ident,
    errors: &mut Errors,
) -> Variant {
    if fields.len() > MAX_PARAMS {
        errors.add(name.span(), format!("there may be at most {MAX_PARAMS} parameters; group some with `def_param`"));
    }
    let params = fields.iter_mut().enumerate().map(|(index, field)| parameter(index, field, record, errors)).collect();
    Variant { name: name.clone(), path, attrs, params, formats: Vec::new(), value: None }
}

/// Tables stand outside any `impl`, where `Self` means nothing.
fn without_self(ty: &syn::Type, record: &Ident) -> syn::Type {
    let replace = &mut |tokens: &[TokenTree]| match &tokens[0] {
        TokenTree::Ident(word) if word == "Self" => Some((1, record.to_token_stream())),
        _ => None,
    };
    syn::parse2(keys::rewrite(ty.to_token_stream(), replace)).unwrap_or_else(|_| ty.clone())
}

fn parameter(index: usize, field: &mut syn::Field, record: &Ident, errors: &mut Errors) -> Parameter {
    let helpers = take_helpers(&mut field.attrs, &["param"], errors);
    let span: Span = field.ty.span();
    let mut param = Parameter {
        index,
        member: field.ident.clone().map_or(Member::Unnamed(index.into()), Member::Named),
        name: field.ident.clone().unwrap_or_else(|| format_ident!("_{index}", span = span)),
        vis: field.vis.clone(),
        attrs: field.attrs.clone(),
        ty: without_self(&field.ty, record),
        shape: Shape::One,
        default: None,
        check: None,
        getter: Getter::Usual,
        is_copy: false,
        key: None,
    };
    let options = helpers.iter().flat_map(|helper| keys::split(helper.tokens.clone(), &|name| name == "copy", errors));
    let options: TokenStream = options.map(ToTokens::into_token_stream).collect();
    for entry in keys::known(options, &PARAM_KEYS, errors) {
        match &*entry.key.to_string() {
            "default" if wrapped_type(&param.ty, "Option").is_some() => {
                errors.add(
                    entry.key.span(),
                    "an `Option` is `None` when the text has no value; remove the default or the `Option`",
                );
            }
            "default" => param.default = entry.parse(errors),
            "check" => param.check = entry.parse(errors),
            "getter" => {
                let name = entry.parse::<Ident>(errors);
                param.getter =
                    name.map_or(Getter::Usual, |name| if name == "none" { Getter::None } else { Getter::Named(name) });
            }
            "key" => param.key = entry.parse::<LitStr>(errors).map(|key| key.value()),
            _ => param.is_copy = true,
        }
    }
    let starts_false = param.default.as_ref().is_none_or(|default| default.to_token_stream().to_string() == "false");
    param.shape = match () {
        () if is_named(&param.ty, "bool") && starts_false => Shape::Flag,
        () if param.default.is_some() => Shape::Defaulted,
        () if wrapped_type(&param.ty, "Option").is_some() => Shape::Optional,
        () if wrapped_type(&param.ty, "Vec").is_some() => Shape::List,
        () => Shape::One,
    };
    param
}
