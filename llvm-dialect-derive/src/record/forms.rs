//! Lowers and proves the formats of a record, and works out how its text starts and ends.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::spanned::Spanned;

use super::hooks::{Hook, Hooks};
use super::model::{Override, Record, Variant, as_param};
use super::types::{holds, is_small, list_items, spelling};
use crate::errors::{Errors, const_check};
use crate::format::{self, Declared, Element, Lowered, Proof, Rule, Shape, Start, syntax_constant};
use crate::term::Term;

/// A variant in one syntax.
pub struct Form {
    pub elements: Vec<Element>,
    start: Start,
    tail: Start,
}

pub struct VariantForms<'r> {
    pub index: usize,
    pub variant: &'r Variant,
    /// One for each of the variant's formats.
    pub forms: Vec<Form>,
    pub hooks: Hooks<'r>,
    pub rules: Vec<Rule>,
}

impl VariantForms<'_> {
    /// Its form in a syntax, or else the one in pliron text.
    fn form(&self, syntax: Option<&Term>) -> (&Form, Span) {
        let name = syntax.map(Term::to_string).unwrap_or_default();
        let index = self.variant.formats.iter().position(|format| format.syntax_name() == name).unwrap_or(0);
        (&self.forms[index], self.variant.formats[index].span)
    }
}

pub struct Forms<'r> {
    pub variants: Vec<VariantForms<'r>>,
    /// `Param::START`.
    pub start: TokenStream,
    /// `Param::TAIL`.
    pub tail: TokenStream,
    pub checks: TokenStream,
}

impl<'r> Forms<'r> {
    pub fn new(record: &'r Record, errors: &mut Errors) -> Self {
        let mut checks = TokenStream::new();
        let variants =
            (0..record.variants.len()).map(|index| lower_variant(record, index, &mut checks, errors)).collect();
        let mut forms = Forms { variants, start: TokenStream::new(), tail: TokenStream::new(), checks };
        let (start, tail) = forms.bounds(record, None, errors);
        (forms.start, forms.tail) = (quote!(#start), quote!(#tail));

        let in_variants =
            record.variants.iter().flat_map(|variant| &variant.formats).filter_map(|format| format.syntax.as_ref());
        let mut seen = Vec::new();
        for module in record.overrides.iter().map(|entry| &entry.0).chain(in_variants) {
            if seen.contains(&&module.name) {
                continue;
            }
            seen.push(&module.name);
            let (start, tail) = forms.bounds(record, Some(module), errors);
            let (syntax, Forms { start: other_start, tail: other_tail, .. }) = (syntax_constant(Some(module)), &forms);
            (forms.start, forms.tail) = (
                quote!(__Start::In(#syntax.name, &#start, &#other_start)),
                quote!(__Start::In(#syntax.name, &#tail, &#other_tail)),
            );
        }
        forms
    }

    /// How the record starts in one syntax, and what must not follow it.
    fn bounds(&mut self, record: &Record, module: Option<&Term>, errors: &mut Errors) -> (Start, Start) {
        let whole = record.overrides.iter().find(|entry| module.is_some_and(|module| entry.0.name == module.name));
        let separator = match whole.map(|entry| &entry.1) {
            Some(Override::Supplied(start, tail)) => {
                return (Start::Constant(start.clone(), true), Start::Constant(tail.clone(), false));
            }
            Some(Override::Separator(separator)) => separator.trim(),
            None => "|",
        };
        self.prove_distinct(module, errors);
        let forms = || self.variants.iter().map(|variant| variant.form(module).0);
        let start = Start::one_of(forms().map(|form| form.start.clone()));
        let is_named_in_pliron = record.full_name.is_some() && module.is_none();
        if record.flags.is_some() {
            let again = if separator.is_empty() { Start::Never } else { Start::text(separator) };
            return match is_named_in_pliron {
                true => (Start::text("<"), Start::Never),
                false => (start.clone().or_empty(), Start::one_of([start, again])),
            };
        }
        let mut tails: Vec<Start> = forms().map(|form| form.tail.clone()).collect();
        // After a case that prints nothing, the start of any other would be read as that case.
        if self.variants.len() > 1 && start.may_be_empty() {
            let syntax = syntax_constant(module);
            tails.push(Start::Constant(
                quote!((if #start.may_be_empty(&#syntax) { #start } else { __Start::Never })),
                false,
            ));
            if is_named_in_pliron {
                let message =
                    "a case of an attribute must print something, since anything may follow it; give it a keyword";
                for (form, span) in self.variants.iter().map(|variant| variant.form(None)) {
                    let start = &form.start;
                    self.checks.extend(const_check(span, quote!(!#start.may_be_empty(&#syntax)), message));
                }
            }
        }
        (start, Start::one_of(tails))
    }

    fn prove_distinct(&mut self, module: Option<&Term>, errors: &mut Errors) {
        if self.variants.len() == 1 {
            return;
        }
        let (forms, spans): (Vec<&Form>, Vec<Span>) = self.variants.iter().map(|variant| variant.form(module)).unzip();
        let name = |index: usize| &self.variants[index].variant.name;
        if let Some(words) = forms.iter().map(|form| form.start.as_word()).collect::<Option<Vec<_>>>() {
            for (index, word) in words.iter().enumerate() {
                let is_own = module.is_none() || self.variants[index].variant.formats.len() > 1;
                let earlier = words[..index].iter().position(|earlier| earlier == word);
                if let Some(earlier) =
                    earlier.filter(|&earlier| is_own || self.variants[earlier].variant.formats.len() > 1)
                {
                    let message =
                        format!("`{}` and `{}` are both written `{word}`; respell one", name(earlier), name(index));
                    errors.add(spans[index], message);
                }
            }
            return;
        }
        let (syntax, starts) = (syntax_constant(module), forms.iter().map(|form| &form.start));
        let checks = (1..forms.len()).map(|index| {
            let message =
                format!("`{}` could be confused with an earlier case; start it with a keyword of its own", name(index));
            const_check(spans[index], quote!(__::is_distinct(__STARTS, #index, &#syntax)), &message)
        });
        let checks = quote!(const _: () = { const __STARTS: &[__Start] = &[#(#starts),*]; #(#checks)* };);
        self.checks.extend(checks);
    }
}

fn lower_variant<'r>(
    record: &'r Record,
    index: usize,
    checks: &mut TokenStream,
    errors: &mut Errors,
) -> VariantForms<'r> {
    let variant = &record.variants[index];
    let mut lowering =
        VariantForms { index, variant, forms: Vec::new(), hooks: Hooks::new(variant, None), rules: Vec::new() };
    let own_name = record.name().to_string();
    let is_recursive = variant.params.iter().any(|param| holds(&param.ty, &own_name));
    for declared in &variant.formats {
        let errors_before = errors.count();
        let nodes = format::parse_nodes(&declared.tokens, declared.span, errors);
        let lowered = format::lower(&nodes, &mut lowering.hooks, errors);
        if errors.count() == errors_before {
            check_complete(variant, declared, &lowered, errors);
        }
        let prove =
            |elements: &[Element]| Proof::new(syntax_constant(declared.syntax.as_ref()), elements, Start::Empty);
        let mut proof = prove(&lowered.elements);
        checks.extend(std::mem::take(&mut proof.checks));
        if record.full_name.is_some() && declared.syntax.is_none() {
            checks.extend(proof.tails.iter().map(|(tail, label, span)| prove_closed(record, tail, label, *span)));
        }
        checks.extend(prove_lists(variant, &lowering.hooks, declared));
        let mut start = Start::of(&lowered.elements);
        if is_recursive {
            let opaque =
                format::lower(&nodes, &mut Hooks::new(variant, Some(own_name.clone())), &mut Errors::default());
            (start, proof) = (Start::of(&opaque.elements), prove(&opaque.elements));
        }
        if record.flags.is_some() && start.may_be_empty() && errors.count() == errors_before {
            errors.add(declared.span, "a flag must print something; give it a keyword");
        }
        for rule in lowered.rules {
            if !lowering.rules.contains(&rule) {
                lowering.rules.push(rule);
            }
        }
        let tail = Start::one_of(proof.tails.into_iter().map(|tail| tail.0));
        lowering.forms.push(Form { elements: lowered.elements, start, tail });
    }
    if lowering.hooks.has_overflowed() {
        errors.add(variant.name.span(), "these formats have too many parts; group some parameters with `def_param`");
    }
    lowering
}

/// A `Vec` that is read in one piece is `[a, b]`, so its items must show where they end.
fn prove_lists(variant: &Variant, hooks: &Hooks, declared: &Declared) -> TokenStream {
    let syntax = syntax_constant(declared.syntax.as_ref());
    let read = hooks.list.iter().filter_map(|(_, hook)| match *hook {
        Hook::Whole(field) => Some(variant.params[field].whole_type()),
        Hook::Item(field) => Some(variant.params[field].item_type()),
        _ => None,
    });
    let check = |item: &syn::Type| {
        let (param, name) = (as_param(item), spelling(item));
        let message = format!("in a list, one `{name}` could not be told from the next; put its format in brackets");
        const_check(item.span(), quote!(__::is_list_item(&#param::START, &#param::TAIL, &#syntax)), &message)
    };
    read.flat_map(list_items).filter(|item| !is_small(item)).map(check).collect()
}

/// Whoever reads a type or attribute by its name cannot know what it would go on to read.
fn prove_closed(record: &Record, tail: &Start, label: &str, span: Span) -> TokenStream {
    let noun = record.flavor.noun();
    let message = format!(
        "{label} could be confused with whatever follows this {noun}; end the format with a literal, such as a closing bracket"
    );
    const_check(span, quote!(!#tail.overlaps(&__Start::Anything, &::ods::PLIRON)), &message)
}

fn check_complete(variant: &Variant, declared: &Declared, lowered: &Lowered, errors: &mut Errors) {
    for used in &lowered.omitted {
        let param = &variant.params[used.field];
        if declared.syntax.is_none() {
            errors.add(used.span, "pliron text must hold every parameter; `omit` is for further syntaxes");
        } else if param.shape == Shape::One {
            errors
                .add(used.span, format!("`${}` could not be read back; give it a default, or print it", param.label()));
        }
    }
    let is_mentioned = |index| lowered.uses.iter().chain(&lowered.omitted).any(|used| used.field == index);
    for param in variant.params.iter().filter(|param| !is_mentioned(param.index)) {
        let name = param.label();
        errors.add(declared.span, format!("this format leaves out the parameter `{name}`; add `${name}`"));
    }
}
