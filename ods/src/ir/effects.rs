//! What an op does besides giving its results.

use alloc::vec::Vec;

use pliron::builtin::op_interfaces::IsTerminatorInterface;
use pliron::context::{Context, Ptr};
use pliron::derive::op_interface;
use pliron::linked_list::ContainsLinkedList;
use pliron::op::{Op, op_cast, op_impls};
use pliron::operation::Operation;
use pliron::opts::dce::SideEffects;
use pliron::result::Result;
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

/// For an op that is speculatable only sometimes, as a division is when its divisor is known.
#[op_interface]
pub trait ConditionallySpeculatable {
    /// Whether running the op where it would not have run is harmless, apart from its memory effects.
    fn is_speculatable(&self, ctx: &Context) -> bool;

    /// It requires nothing of the op.
    fn verify(_op: &dyn Op, _ctx: &Context) -> Result<()>
    where
        Self: Sized,
    {
        Ok(())
    }
}

/// Whether `op` may run where it would not have. With `RecursiveEffects`, its nested ops must allow that too.
pub fn is_speculatable(ctx: &Context, op: Ptr<Operation>) -> bool {
    let has = |wanted| def_of(ctx, op).is_some_and(|def| def.has(wanted));
    let is_itself = match op_cast::<dyn ConditionallySpeculatable>(&*Operation::get_op_dyn(op, ctx)) {
        Some(conditional) => conditional.is_speculatable(ctx),
        None => has(Trait::Speculatable),
    };
    is_itself && (!has(Trait::RecursiveEffects) || nested_ops(ctx, op).iter().all(|op| is_speculatable(ctx, *op)))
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
