//! `traits(..)`: the language's own traits, checked against the fields, and the listed interfaces.

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::parse::{Parse, ParseStream};
use syn::{Token, token};

use super::field::{Arity, Field, Holds, Section};
use super::interfaces::DERIVED;
use super::model::{Op, number};
use crate::errors::{Errors, nearest};
use crate::term::{Arg, Term};

const TRAITS: [&str; 29] = [
    "Terminator",
    "ReturnLike",
    "HasParent",
    "IsolatedFromAbove",
    "SingleBlock",
    "NoTerminator",
    "GraphRegion",
    "Symbol",
    "SymbolTable",
    "SameTypeOperands",
    "SameOperandsAndResultType",
    "AllTypesMatch",
    "SameLength",
    "Pure",
    "NoMemoryEffect",
    "Speculatable",
    "Reads",
    "Writes",
    "Allocates",
    "Frees",
    "SideEffectsIf",
    "RecursiveEffects",
    "ConstantLike",
    "Commutative",
    "Idempotent",
    "Involution",
    "Elementwise",
    "AllocationScope",
    "WeakUses",
];

pub const MEMORY_EFFECTS: [&str; 6] = ["Reads", "Writes", "Allocates", "Frees", "SideEffectsIf", "RecursiveEffects"];

/// One entry of `traits(..)`.
#[derive(Clone)]
pub struct Listed {
    pub term: Term,
    pub is_checked: bool,
    /// Whether the user writes the `impl`.
    pub is_implemented: bool,
    pub methods: Option<TokenStream>,
}

impl Parse for Listed {
    fn parse(input: ParseStream) -> syn::Result<Listed> {
        let is_checked = !input.fork().parse::<Ident>().is_ok_and(|word| word == "unchecked");
        if !is_checked {
            input.parse::<Ident>()?;
        }
        let is_implemented = input.parse::<Option<Token![impl]>>()?.is_some();
        let term = input.parse()?;
        let has_methods = input.peek(token::Brace) && !is_implemented;
        let methods = if has_methods { Some(input.parse::<proc_macro2::Group>()?.stream()) } else { None };
        Ok(Listed { term, is_checked, is_implemented, methods })
    }
}

impl Listed {
    fn is_bare(&self) -> bool {
        self.is_checked && !self.is_implemented && self.methods.is_none()
    }

    /// Reports a name that is nearly one of the language's, and goes on with that one.
    pub fn respelt(mut self, errors: &mut Errors) -> Listed {
        let word = self.term.word();
        let is_plirons = word == "SideEffects" && self.term.args.is_empty();
        let own = nearest(&word, &TRAITS, if word.len() > 5 { 2 } else { 1 }).filter(|_| self.is_bare() && !is_plirons);
        if let Some(meant) = own.or(nearest(&word, &DERIVED, 1)).filter(|meant| *meant != word) {
            let span = self.term.span();
            errors.add(
                span,
                format!(
                    "unknown trait `{word}`; did you mean `{meant}`? For an interface of yours write `self::{word}`"
                ),
            );
            self.term.name = Ident::new(meant, span);
        }
        self
    }
}

#[derive(Default)]
pub struct Traits {
    /// Each `ods::Trait`'s name, and its arguments.
    own: Vec<(&'static str, TokenStream)>,
    pub interfaces: Vec<Listed>,
}

impl Traits {
    pub fn has(&self, name: &str) -> bool {
        self.own.iter().any(|own| own.0 == name)
    }

    /// `ods::Trait`s.
    pub fn table(&self) -> impl Iterator<Item = TokenStream> {
        self.own.iter().map(|(name, args)| {
            let name = quote::format_ident!("{name}");
            quote!(::ods::Trait::#name #args)
        })
    }

    fn add(&mut self, names: &[&'static str]) {
        for name in names {
            if !self.has(name) {
                self.own.push((name, TokenStream::new()));
            }
        }
    }
}

/// Shorthands for `TypeOf` become constraints on `op`'s fields.
pub fn resolve(op: &mut Op, errors: &mut Errors) -> Traits {
    let mut traits = Traits::default();
    if !op.section(Section::Successors).is_empty() {
        traits.add(&["Terminator"]);
    }
    for listed in op.declared.traits.clone() {
        let (term, word) = (&listed.term, listed.term.word());
        match TRAITS.iter().find(|name| **name == word) {
            Some(name) => {
                if !listed.is_bare() {
                    errors.add(term.span(), format!("`{word}` is a trait of the language, so list it bare; for an interface of yours write `self::{word}`"));
                }
                add_own(op, name, term, &mut traits, errors);
            }
            None if term.name == "SymbolUserOpInterface" && op.uses_symbols() => errors.add(
                term.span(),
                "this would replace the checks of the op's `SymbolRef`s and `verify_symbols`; put yours in `verify_symbols = ..`",
            ),
            None => match contradiction(op, term).filter(|_| listed.is_checked && !op.has_mistaken_field()) {
                Some(problem) => errors.add(term.span(), format!("{problem}; remove `{term}`, since the fields give the right interfaces")),
                None => traits.interfaces.push(listed),
            },
        }
    }
    if traits.has("NoMemoryEffect") {
        for listed in op.declared.traits.iter().filter(|listed| MEMORY_EFFECTS.contains(&&*listed.term.word())) {
            errors.add(
                listed.term.span(),
                format!("`{}` contradicts the trait that says this op has no effects; remove one", listed.term),
            );
        }
    }
    traits
}

/// Why no op with these fields could pass the check of one of pliron's counting interfaces.
fn contradiction(op: &Op, interface: &Term) -> Option<String> {
    let [operands, results, regions, successors] = op.lists();
    let written = || {
        syn::parse2::<syn::LitInt>(match interface.args.first()? {
            Arg::Other(count) => count.clone(),
            Arg::Term(_) => return None,
        })
        .ok()?
        .base10_parse::<usize>()
        .ok()
    };
    let (list, noun, count) = match &*interface.name.to_string() {
        "OperandSegmentInterface" if !op.is_segmented(&operands) => {
            return Some("this op's operands need no segment sizes".into());
        }
        "NOpdsInterface" => (operands, "operand", written()?),
        "OneOpdInterface" => (operands, "operand", 1),
        "NResultsInterface" => (results, "result", written()?),
        "OneResultInterface" => (results, "result", 1),
        "NRegionsInterface" => (regions, "region", written()?),
        "OneRegionInterface" => (regions, "region", 1),
        "NSuccsInterface" => (successors, "successor", written()?),
        "OneSuccInterface" => (successors, "successor", 1),
        _ => return None,
    };
    let fewest = list.iter().filter(|&&field| !op.fields[field].is_list()).count();
    let is_possible = count == fewest || (count > fewest && fewest < list.len());
    (!is_possible).then(|| format!("this op never has {count} {noun}{}", if count == 1 { "" } else { "s" }))
}

/// The fields that a trait's arguments name, if each is `wanted`.
fn named(op: &Op, term: &Term, wanted: (&str, fn(&Field) -> bool), errors: &mut Errors) -> Option<Vec<usize>> {
    let mut fields = Vec::new();
    if term.terms().count() < term.args.len() {
        errors.add(term.span(), format!("`{}` takes {}, by name", term.name, wanted.0));
    }
    for arg in term.terms() {
        match op.lookup(&arg.name, errors) {
            Some(field) if op.fields[field].is_mistaken => {}
            Some(field) if wanted.1(&op.fields[field]) => fields.push(field),
            Some(field) => errors.add(
                arg.span(),
                format!("`{}` takes {}, but `{arg}` is this op's {}", term.name, wanted.0, op.fields[field].noun()),
            ),
            None => {}
        }
    }
    (fields.len() == term.args.len()).then_some(fields)
}

/// What a trait needs of the op, if the op lacks it.
fn unmet_need(op: &Op, name: &str, term: &Term) -> Option<&'static str> {
    let [operands, results, regions, successors] = op.lists();
    let is_one = |list: &[usize]| matches!(list, [only] if op.fields[*only].arity == Arity::One);
    let has_terminator = |field: &Field| matches!(&field.holds, Holds::Regions(region) if region.terminator.is_some() || region.has_yields);
    let count = term.args.len();
    Some(match name {
        "HasParent" if count == 0 => "the ops that may hold this one, as in `HasParent<FuncOp>`",
        "SameLength" | "AllTypesMatch" if count < 2 => "two or more fields, as in `<a, b>`",
        "SideEffectsIf" if count != 1 => "one attribute, as in `SideEffectsIf<volatile>`",
        "Reads" | "Writes" | "Allocates" | "Frees" if count > 1 => "at most one field; list it once for each",
        "HasParent" | "SameLength" | "AllTypesMatch" | "SideEffectsIf" | "Reads" | "Writes" | "Allocates" | "Frees" => {
            return None;
        }
        _ if count > 0 => "no arguments; remove them",
        _ if op.has_mistaken_field() => return None,
        "SymbolTable" if !is_one(&regions) => "exactly one region",
        "SingleBlock" | "NoTerminator" | "GraphRegion" | "RecursiveEffects" if regions.is_empty() => "a region",
        "NoTerminator" if op.fields.iter().any(has_terminator) => "regions without `terminator` and `yields`",
        "ReturnLike" if !successors.is_empty() => "an op without successors",
        "Commutative" if operands.is_empty() || is_one(&operands) => "two or more operands",
        "Involution" if !is_one(&operands) || !is_one(&results) => "one operand and one result",
        "ConstantLike"
            if !operands.is_empty() || !is_one(&results) || op.fields.iter().all(|field| field.attr().is_none()) =>
        {
            "an attribute, one result and no operands"
        }
        _ => return None,
    })
}

fn add_own(op: &mut Op, name: &'static str, term: &Term, traits: &mut Traits, errors: &mut Errors) {
    if let Some(need) = unmet_need(op, name, term) {
        let mend = if term.args.is_empty() && !need.contains('<') { "; declare that, or remove the trait" } else { "" };
        return errors.add(term.span(), format!("`{name}` needs {need}{mend}"));
    }
    let own_operands = op.indices(|field| field.is_operand() && field.section == Section::Ins);
    match name {
        "Pure" => traits.add(&["NoMemoryEffect", "Speculatable"]),
        "ConstantLike" => traits.add(&[name, "NoMemoryEffect", "Speculatable"]),
        "ReturnLike" => traits.add(&[name, "Terminator"]),
        "NoTerminator" | "SymbolTable" => traits.add(&[name, "SingleBlock"]),
        "SameTypeOperands" => tie_types(op, &own_operands, term, errors),
        "SameOperandsAndResultType" => tie_types(op, &[own_operands, op.section(Section::Outs)].concat(), term, errors),
        "AllTypesMatch" => {
            let has_type: fn(&Field) -> bool = |field| field.constraint().is_some() || field.attr().is_some();
            let fields = named(op, term, ("fields that have a type", has_type), errors);
            tie_types(op, &fields.unwrap_or_default(), term, errors);
        }
        "HasParent" => {
            let parents = term.terms().map(|parent| quote_spanned!(parent.span()=> ::ods::OpRef::of::<#parent>()));
            traits.own.push((name, quote!((&[#(#parents),*]))));
        }
        "SameLength" => {
            let lists = named(op, term, ("lists", |field| field.is_list() || field.attr().is_some()), errors)
                .unwrap_or_default();
            let pairs = lists.windows(2).map(|pair| (number(pair[0]), number(pair[1])));
            traits.own.extend(pairs.map(|(a, b)| (name, quote!((#a, #b)))));
        }
        "SideEffectsIf" => {
            let may_be_unset: fn(&Field) -> bool = |field| field.attr().is_some() && field.arity != Arity::One;
            let fields = named(op, term, ("an attribute that may be unset", may_be_unset), errors).unwrap_or_default();
            traits.own.extend(fields.into_iter().map(number).map(|field| (name, quote!((#field)))));
        }
        "Reads" | "Writes" | "Allocates" | "Frees" => {
            let fields =
                named(op, term, ("an operand or result", |field| field.is_operand() || field.is_result()), errors);
            let field = fields.unwrap_or_default().pop().map(number);
            traits.own.push((name, field.map_or(quote!((__::None)), |field| quote!((__::Some(#field))))));
        }
        _ => traits.add(&[name]),
    }
}

/// Gives all of `fields` the type of one that is always there.
fn tie_types(op: &mut Op, fields: &[usize], term: &Term, errors: &mut Errors) {
    let singles = fields.iter().copied().filter(|&field| !op.fields[field].is_list());
    let Some(anchor) = singles.min_by_key(|&field| op.fields[field].attr().is_none()) else {
        if !fields.is_empty() && !op.has_mistaken_field() {
            errors.add(
                term.span(),
                format!("`{}` needs a field that holds exactly one value, to give the others their type", term.name),
            );
        }
        return;
    };
    let mut name = op.fields[anchor].name.clone();
    name.set_span(term.span());
    for &field in fields.iter().filter(|&&field| field != anchor) {
        op.fields[field].checks.push(Term::new("TypeOf", term.span(), [name.clone().into()]));
    }
}
