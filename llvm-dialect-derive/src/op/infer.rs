//! Which types follow from which, as far as the declaration's tokens tell.

use proc_macro2::{Ident, TokenStream};
use quote::quote_spanned;

use super::field::{Field, Holds, Section};
use super::model::Op;
use crate::errors::{Errors, const_check};
use crate::term::{FIXED_TYPES, Term};

/// One bit for each field.
pub type FieldSet = u64;

pub fn set_of(fields: impl IntoIterator<Item = usize>) -> FieldSet {
    fields.into_iter().fold(0, |set, field| set | 1 << field)
}

pub fn contains(set: FieldSet, field: usize) -> bool {
    set & 1 << field != 0
}

fn named_fields(term: &Term) -> Vec<&Ident> {
    term.terms().flat_map(|inner| inner.as_field().map_or_else(|| named_fields(inner), |name| vec![name])).collect()
}

fn conjuncts(term: &Term) -> Vec<&Term> {
    if term.is("AllOf") { term.terms().flat_map(conjuncts).collect() } else { vec![term] }
}

/// Every constraint that a field's types satisfy, and whether it stands before `where`.
fn constraints(field: &Field) -> Vec<(&Term, bool)> {
    let Some(head) = field.constraint() else { return Vec::new() };
    let checks = field.checks.iter().flat_map(conjuncts).map(|check| (check, false));
    conjuncts(head).into_iter().map(|term| (term, true)).chain(checks).collect()
}

/// The constraint before `where`, if it is a user's and names fields, so must compute the type.
fn computed(term: &Term, is_head: bool) -> bool {
    is_head && !term.is_vocabulary() && !named_fields(term).is_empty()
}

impl Op {
    /// The fields whose type `field` must have.
    fn twins(&self, field: usize) -> Vec<usize> {
        let same = constraints(&self.fields[field]).into_iter().filter(|(term, _)| term.is("TypeOf"));
        same.flat_map(|(term, _)| named_fields(term)).filter_map(|name| self.find(name)).collect()
    }

    /// The sets of fields that each give the types of `field`, by its own constraints.
    fn sources(&self, index: usize) -> Vec<FieldSet> {
        let field = &self.fields[index];
        // A list of operands has its length already. Any other list needs a constraint that gives it.
        let needs_length = field.is_list() && !field.is_operand();
        let source = |(term, is_head): (&Term, bool)| {
            let inputs: Vec<usize> = named_fields(term).into_iter().filter_map(|name| self.find(name)).collect();
            let determines = match &*term.word() {
                "InputsOf" | "ResultsOf" => true,
                "TypeOf" | "ElementOf" => !needs_length || inputs.iter().any(|&input| self.fields[input].is_list()),
                word if FIXED_TYPES.contains(&word) => !needs_length,
                _ => computed(term, is_head),
            };
            determines.then(|| set_of(inputs))
        };
        constraints(field).into_iter().filter_map(source).collect()
    }

    /// `known`, and every field whose types follow from it.
    pub fn inferable(&self, mut known: FieldSet) -> FieldSet {
        let mut rules: Vec<(FieldSet, usize)> = Vec::new();
        for index in 0..self.fields.len() {
            rules.extend(self.sources(index).into_iter().map(|inputs| (inputs, index)));
            let is_alike = |twin: &usize| {
                self.fields[*twin].arity == self.fields[index].arity && self.fields[*twin].attr().is_none()
            };
            rules.extend(self.twins(index).into_iter().filter(is_alike).map(|twin| (set_of([index]), twin)));
        }
        while let Some(rule) = rules.iter().find(|(inputs, field)| !contains(known, *field) && inputs & !known == 0) {
            known |= 1 << rule.1;
        }
        known
    }

    /// The operands and attributes, whose types a builder can see.
    pub fn inputs(&self) -> FieldSet {
        set_of(self.indices(|field| field.section <= Section::Forwarded))
    }

    /// The results and region arguments that must be given beside `known`, for all to have types.
    pub fn undetermined(&self, known: FieldSet) -> Vec<usize> {
        let mut typed = self.indices(|field| matches!(field.section, Section::Outs | Section::Args));
        typed.sort_by_key(|&field| !self.sources(field).is_empty());
        let mut known = self.inferable(known);
        typed.retain(|&field| {
            let is_needed = !contains(known, field);
            if is_needed {
                known = self.inferable(known | 1 << field);
            }
            is_needed
        });
        typed.sort_unstable();
        typed
    }

    /// Has the compiler confirm that each constraint which is taken to compute a type does so.
    pub fn inference_checks(&self) -> TokenStream {
        let mut checks = TokenStream::new();
        for field in &self.fields {
            let needs_length = field.is_list() && !field.is_operand();
            for (term, _) in
                constraints(field).into_iter().filter(|(term, is_head)| term.is("Exactly") || computed(term, *is_head))
            {
                let (span, rust) = (term.span(), self.resolve(term));
                let def = quote_spanned!(span=> <#rust as ::ods::TypeConstraint>::DEF);
                let message = match term.only_arg() {
                    Ok(inner) if term.is("Exactly") => {
                        format!("`{inner}` does not stand for one type; remove `Exactly`")
                    }
                    _ => format!("`{term}` checks a type but does not compute it; write `AnyType where {term}`"),
                };
                checks.extend(const_check(span, quote_spanned!(span=> #def.determines()), &message));
                let names_list = named_fields(term)
                    .into_iter()
                    .filter_map(|name| self.find(name))
                    .any(|input| self.fields[input].is_list());
                if needs_length && !names_list && !term.is("Exactly") {
                    let message = format!(
                        "`{term}` gives one type, but not how many `{}` holds; write `AnyType where {term}` in the list",
                        field.text
                    );
                    let is_each = quote_spanned!(span=> ::core::matches!(#def, ::ods::Constraint::Computed(..)));
                    checks.extend(const_check(span, quote_spanned!(span=> !#is_each), &message));
                }
            }
        }
        checks
    }
}

/// pliron's attributes that neither hold a type nor have one.
const UNTYPED_ATTRS: [&str; 7] =
    ["BoolAttr", "StringAttr", "IdentifierAttr", "SymbolName", "VecAttr", "DictAttr", "UnitAttr"];

/// Reports each constraint of the language that lacks the field which it takes last.
fn check_arguments(term: &Term, errors: &mut Errors) {
    let (count, example) = match &*term.word() {
        "TypeOf" | "InputsOf" | "ResultsOf" | "WiderThan" | "NarrowerThan" => (1, "lhs"),
        "ElementOf" => (2, "VectorType, lhs"),
        _ => return term.terms().for_each(|inner| check_arguments(inner, errors)),
    };
    if term.args.len() != count || term.terms().nth(count - 1).and_then(Term::as_field).is_none() {
        errors
            .add(term.span(), format!("`{0}` takes a field with a lower-case name, as in `{0}<{example}>`", term.name));
    }
}

/// What is wrong with the fields that `term`, a constraint on field `index`, names.
fn check_names(op: &Op, index: usize, term: &Term, errors: &mut Errors) -> bool {
    let (field, before) = (&op.fields[index], errors.count());
    check_arguments(term, errors);
    for name in named_fields(term) {
        let Some(other) = op.lookup(name, errors) else { continue };
        let (named, text) = (&op.fields[other], &op.fields[other].text);
        let problem = match () {
            () if named.is_mistaken => return false,
            () if field.constraint().is_none() => {
                format!("a constraint on this {} cannot name a field; use `verify`", field.noun())
            }
            () if other == index => format!("`{text}` cannot be constrained by itself; name another field"),
            () if matches!(named.holds, Holds::Regions(_) | Holds::Blocks) => {
                format!("the {} `{text}` has no type; name another field", named.noun())
            }
            () if term.is("TypeOf") && named.attr().is_some_and(|attr| UNTYPED_ATTRS.contains(&&*attr.kind.word())) => {
                format!("the attribute `{text}` has no type; name another field")
            }
            () if term.is("TypeOf") && named.is_list() && !field.is_list() => {
                format!(
                    "`{text}` may hold no value or several, so cannot give the one type of `{0}`; put `TypeOf<{0}>` on `{text}`",
                    field.text
                )
            }
            () => continue,
        };
        errors.add(name.span(), problem);
    }
    errors.count() == before
}

/// Whether no type can satisfy both.
fn are_disjoint(a: &Term, b: &Term) -> bool {
    let is_fixed = |term: &Term| FIXED_TYPES.contains(&&*term.word()) && term.args.is_empty();
    let is_float = |term: &Term| match &*term.word() {
        "AnyFloat" | "F16" | "BF16" | "F32" | "F64" => Some(true),
        "AnyInteger" | "AnySignlessInteger" | "IntegerOfWidth" | "I" | "SI" | "UI" => Some(false),
        _ => is_fixed(term).then_some(false),
    };
    is_float(a).zip(is_float(b)).is_some_and(|(a, b)| a != b) || (is_fixed(a) && is_fixed(b) && a.word() != b.word())
}

/// Reports, for each set of fields that share a type, two constraints that no type satisfies.
fn check_satisfiable(op: &Op, errors: &mut Errors) {
    let mut sets: Vec<FieldSet> = Vec::new();
    for index in 0..op.fields.len() {
        let tied = set_of(op.twins(index).into_iter().chain([index]));
        let joined = sets.extract_if(.., |set| *set & tied != 0).fold(tied, |joined, set| joined | set);
        sets.push(joined);
    }
    for set in sets {
        let members = op.fields.iter().enumerate().filter(|(index, _)| contains(set, *index));
        let terms: Vec<(&Term, &String)> = members
            .flat_map(|(_, field)| constraints(field).into_iter().map(|(term, _)| (term, &field.text)))
            .collect();
        let mut pairs =
            terms.iter().enumerate().flat_map(|(at, later)| terms[..at].iter().map(move |earlier| (earlier, later)));
        if let Some(((first, earlier), (second, later))) = pairs.find(|(a, b)| are_disjoint(a.0, b.0)) {
            let reason =
                if earlier == later { String::new() } else { format!("`{later}` has the type of `{earlier}`, but ") };
            errors.add(second.span(), format!("{reason}no type is both `{first}` and `{second}`; change one"));
        }
    }
}

/// Reports constraints that cannot hold. One that names a wrong field is replaced by a harmless one.
pub fn check_relations(op: &mut Op, errors: &mut Errors) {
    for index in 0..op.fields.len() {
        let mut checks = op.fields[index].checks.clone();
        checks.retain(|check| check_names(op, index, check, errors));
        op.fields[index].is_mistaken |= checks.len() < op.fields[index].checks.len();
        op.fields[index].checks = checks;
        if let Some(head) = op.fields[index].constraint().filter(|head| !check_names(op, index, head, errors)) {
            // It still stands for one type, so that builders and formats keep their shape.
            let stand_in = Term::new("Exactly", head.span(), [Term::new("I1", head.span(), [])]);
            op.fields[index].holds = Holds::Values(stand_in);
        }
    }
    check_satisfiable(op, errors);
    let known = op.inferable(op.inputs() | set_of((0..op.fields.len()).filter(|&field| op.sources(field).is_empty())));
    if let Some(field) =
        op.fields.iter_mut().enumerate().find(|(index, _)| !contains(known, *index)).map(|found| found.1)
    {
        field.is_mistaken = true;
        let span = field.constraint().map_or(field.span(), Term::span);
        errors.add(span, format!("the type of `{}` follows from types that follow from it; give one of them a constraint that names no field", field.text));
    }
}
