//! What an op does besides giving its results.

use alloc::vec::Vec;

use pliron::builtin::op_interfaces::IsTerminatorInterface;
use pliron::context::{Context, Ptr};
use pliron::linked_list::ContainsLinkedList;
use pliron::op::{op_cast, op_impls};
use pliron::operation::Operation;
use pliron::opts::dce::SideEffects;
use pliron::value::Value;

use super::access::At;
use super::layout::find_attr;
use crate::{OpDef, Trait, def_of};

/// One memory effect of an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    /// What it does.
    pub kind: EffectKind,
    /// The operand or result that it does it to, or else any memory.
    pub on: Option<Value>,
}

/// What an [`Effect`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum EffectKind {
    Read,
    Write,
    Allocate,
    Free,
}

/// The memory effects of `op`, with those of nested ops where it has `RecursiveEffects`.
/// They are unknown, so `None`, where an op declares nothing about them.
pub fn effects(ctx: &Context, op: Ptr<Operation>) -> Option<Vec<Effect>> {
    let def = def_of(ctx, op)?;
    let mut found = def.has(Trait::NoMemoryEffect).then(Vec::new);
    for declared in def.traits {
        let (kind, field) = match *declared {
            Trait::Reads(field) => (EffectKind::Read, field),
            Trait::Writes(field) => (EffectKind::Write, field),
            Trait::Allocates(field) => (EffectKind::Allocate, field),
            Trait::Frees(field) => (EffectKind::Free, field),
            Trait::RecursiveEffects => {
                let found = found.get_or_insert_default();
                for nested in nested_ops(ctx, op) {
                    found.extend(effects(ctx, nested)?);
                }
                continue;
            }
            _ => continue,
        };
        let found = found.get_or_insert_default();
        match field {
            None => found.push(Effect { kind, on: None }),
            Some(field) => {
                found.extend(At(op, def, field).all(ctx).into_iter().map(|value| Effect { kind, on: Some(value) }))
            }
        }
    }
    found
}

/// The ops directly inside `op`, but for terminators that say nothing of their effects.
fn nested_ops(ctx: &Context, op: Ptr<Operation>) -> Vec<Ptr<Operation>> {
    let mut nested = Vec::new();
    for region in op.deref(ctx).regions() {
        for block in region.deref(ctx).iter(ctx) {
            nested.extend(block.deref(ctx).iter(ctx).filter(|nested| {
                let nested = Operation::get_op_dyn(*nested, ctx);
                op_impls::<dyn SideEffects>(&*nested) || !op_impls::<dyn IsTerminatorInterface>(&*nested)
            }));
        }
    }
    nested
}

/// An unused op that only reads or allocates can go.
pub fn has_side_effects(ctx: &Context, def: &OpDef, op: Ptr<Operation>) -> bool {
    def.traits.iter().any(|declared| match *declared {
        Trait::Writes(_) | Trait::Frees(_) => true,
        Trait::SideEffectsIf(field) => def.at(field).attr().is_some_and(|attr| {
            find_attr(&op.deref(ctx).attributes, attr.key).is_some_and(|stored| !attr.is_default(ctx, &**stored))
        }),
        Trait::RecursiveEffects => nested_ops(ctx, op).into_iter().any(|nested| {
            op_cast::<dyn SideEffects>(&*Operation::get_op_dyn(nested, ctx))
                .is_none_or(|nested| nested.has_side_effects(ctx))
        }),
        _ => false,
    })
}
