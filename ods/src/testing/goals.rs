//! The variety that the instances of an op should show, and how many items each field gets.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use pliron::context::{Context, Ptr};
use pliron::operation::Operation;

use super::random::Random;
use crate::ir::view::View;
use crate::{Arity, Field, Kind, OpDef, Trait};

/// A list of this length has a first, a middle and a last item.
pub const LONG: usize = 3;

/// One field, absent or empty, or else present or long.
#[derive(Clone, Copy, PartialEq)]
pub struct Goal {
    field: u8,
    is_filled: bool,
}

fn is_list(field: &Field) -> bool {
    matches!(field.arity, Arity::Variadic | Arity::Nested) || field.attr().is_some_and(|attr| attr.def.list.is_some())
}

fn varies(field: &Field) -> bool {
    field.arity != Arity::One || is_list(field)
}

impl Goal {
    pub fn all(def: &OpDef) -> Vec<Goal> {
        let fields = def.indexed().filter(|(_, field)| varies(field));
        fields.flat_map(|(field, _)| [false, true].map(|is_filled| Goal { field, is_filled })).collect()
    }

    pub fn is_met(self, ctx: &Context, def: &'static OpDef, op: Ptr<Operation>) -> bool {
        View::new(ctx, def, &op.deref(ctx)).is_ok_and(|view| match self.is_filled {
            true if is_list(def.at(self.field)) => view.count(self.field) >= LONG,
            is_filled => view.is_present(self.field) == is_filled,
        })
    }

    pub fn describe(self, def: &OpDef) -> String {
        let field = def.at(self.field);
        let words = if is_list(field) { ["empty", "long"] } else { ["absent", "present"] };
        format!("`{}` {}", field.name, words[usize::from(self.is_filled)])
    }
}

/// How many items each field is to have, as far as no constraint decides that.
pub fn counts(random: &mut Random, def: &OpDef, goal: Option<Goal>) -> Vec<usize> {
    let mut count = |(index, field): (u8, &Field)| match goal {
        _ if !varies(field) => 1,
        Some(goal) if goal.field == index => usize::from(goal.is_filled) * if is_list(field) { LONG } else { 1 },
        _ if !random.chance(random.density) => 0,
        _ if is_list(field) => random.rng.usize(1..=LONG + 2),
        _ => 1,
    };
    let mut counts: Vec<usize> = def.indexed().map(&mut count).collect();
    let forwarding = def.indexed().filter_map(|(index, field)| match (field.kind, field.arity) {
        (Kind::Successor(Some(rows), _), Arity::Variadic) => Some(Trait::SameLength(index, rows)),
        (Kind::Successor(Some(operands), _), _) => Some(Trait::Implies((operands, true), (index, true))),
        _ => None,
    });
    let rules: Vec<Trait> = def.traits.iter().copied().chain(forwarding).collect();
    // A rule moves the field that is not settled yet, so that the goal spreads along chains of rules.
    let mut settled: Vec<u8> = goal.iter().map(|goal| goal.field).collect();
    for rule in rules.iter().cycle().take(rules.len() * 3) {
        let count = |field: u8| counts[usize::from(field)];
        let (field, wanted) = match *rule {
            Trait::SameLength(a, b) if count(a) == count(b) => continue,
            Trait::SameLength(a, b) if has_priority(&settled, b, a) => (a, count(b)),
            Trait::SameLength(a, b) => (b, count(a)),
            Trait::Implies((a, when), (b, then)) if (count(a) > 0) == when && (count(b) > 0) != then => {
                if has_priority(&settled, b, a) { (a, usize::from(!when)) } else { (b, usize::from(then)) }
            }
            _ => continue,
        };
        counts[usize::from(field)] = wanted;
        settled.push(field);
    }
    counts
}

/// Whether `field` was settled, and before `other`.
fn has_priority(settled: &[u8], field: u8, other: u8) -> bool {
    settled.iter().find(|settled| [field, other].contains(settled)) == Some(&field)
}
