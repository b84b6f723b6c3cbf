//! The guard round pliron's mem2reg.

use alloc::vec::Vec;
use pliron::{
    builtin::op_interfaces::OneResultInterface,
    context::{Context, Ptr},
    irbuild::IRStatus,
    op::{Op, op_cast},
    operation::Operation,
    opts::mem2reg::{AllocInfo, PromotableAllocationInterface, PromotableOpInterface, PromotableOpKind, mem2reg},
    pass::AnalysisManager,
    result::Result,
    utils::table::{HMap, HSet, IMap},
    value::Value,
};

use super::{unreachable, walk};
use crate::{
    metadata::{DIExpression, MdValueAttr, dwarf::DwOp, find_metadata_table},
    ops::{AllocaOp, DbgDeclareOp, LoadOp, PoisonOp, StoreOp, UndefOp},
};

/// The records that name each stack slot as the home of a source variable.
type Variables = IMap<Value, Vec<DbgDeclareOp>>;

pub(super) fn run(ctx: &mut Context, function: Ptr<Operation>) -> Result<IRStatus> {
    // pliron visits only reachable blocks, and would leave the others using an erased slot.
    let mut status = unreachable::remove(ctx, function);
    let variables = release_slots(ctx, function);
    let load_records = describe_accesses(ctx, function, &variables);
    for record in variables.into_values().flatten() {
        Operation::erase(record.get_operation(), ctx);
    }

    let old_poison: HSet<_> = poison_ops(ctx, function).collect();
    status |= mem2reg(function, ctx, &mut AnalysisManager::default())?;
    // A fresh slot holds undef. Poison would spread, for instance to a whole word of bit fields.
    let new_poison: Vec<_> = poison_ops(ctx, function).filter(|op| !old_poison.contains(op)).collect();
    for poison in new_poison {
        let ty = poison.deref(ctx).get_type(0);
        let undef = UndefOp::new(ctx, ty).get_operation();
        walk::replace_by_op(ctx, poison, undef);
    }

    // Any other value was described where it was stored.
    for record in load_records {
        let block = record.deref(ctx).get_operand(0).defining_block();
        if !block.is_some_and(|block| block.has_pred(ctx)) {
            Operation::erase(record, ctx);
        }
    }
    Ok(status)
}

fn poison_ops(ctx: &Context, function: Ptr<Operation>) -> impl Iterator<Item = Ptr<Operation>> {
    walk::ops(ctx, function).into_iter().filter(|op| Operation::is_op::<PoisonOp>(*op, ctx))
}

fn can_promote(ctx: &Context, alloca: AllocaOp, slot: &AllocInfo, user: Ptr<Operation>) -> bool {
    let region = alloca.get_operation().deref(ctx).get_parent_region(ctx);
    user.deref(ctx).get_parent_region(ctx) == region
        && op_cast::<dyn PromotableOpInterface>(&*Operation::get_op_dyn(user, ctx))
            .is_some_and(|user| !matches!(user.promotion_kind(ctx, slot), PromotableOpKind::NonPromotableUse))
}

/// Frees the slots that only debug records and lifetime markers keep from being promoted.
///
/// The records that declare variables are left to the caller.
fn release_slots(ctx: &mut Context, function: Ptr<Operation>) -> Variables {
    let mut variables = Variables::default();
    let ops = walk::ops(ctx, function);
    let allocas: Vec<AllocaOp> = ops.into_iter().filter_map(|op| Operation::get_op(op, ctx)).collect();
    for alloca in allocas {
        for slot in alloca.alloc_info(ctx) {
            let mut obstacles = slot.ptr.uses(ctx);
            obstacles.retain(|used| !can_promote(ctx, alloca, &slot, used.user_op()));
            let is_removable = |user| walk::has_weak_uses(ctx, user) || is_lifetime_marker(ctx, user);
            if !obstacles.iter().all(|used| is_removable(used.user_op())) {
                continue;
            }
            for used in obstacles {
                if let Some(record) = Operation::get_op(used.user_op(), ctx).filter(|record| fills_slot(ctx, record)) {
                    variables.entry(slot.ptr).or_default().push(record);
                } else if is_lifetime_marker(ctx, used.user_op()) {
                    Operation::erase(used.user_op(), ctx);
                } else {
                    walk::release(ctx, used);
                }
            }
        }
    }
    variables
}

/// Whether the expression of `record` means the same for the slot's content as for its address.
/// One that adds an offset does not.
fn fills_slot(ctx: &Context, record: &DbgDeclareOp) -> bool {
    let Some(table) = find_metadata_table(ctx, record.get_operation()) else { return false };
    let expression = table.get(record.expression(ctx)).and_then(|node| node.downcast_ref::<DIExpression>());
    record.form(ctx) == MdValueAttr::Value
        && expression.is_some_and(|expression| {
            expression.operations().all(|(op, _)| op == DwOp::deref || op == DwOp::LLVM_fragment)
        })
}

/// Records the value of each of `variables` after every store, and after a load that is the first
/// access in its block, where it may become a phi. Gives the records of those loads.
fn describe_accesses(ctx: &mut Context, function: Ptr<Operation>, variables: &Variables) -> Vec<Ptr<Operation>> {
    let mut load_records = Vec::new();
    if variables.is_empty() {
        return load_records;
    }
    let mut last_accessed_in = HMap::default();
    for op in walk::ops(ctx, function) {
        let (slot, value, is_load) = if let Some(store) = Operation::get_op::<StoreOp>(op, ctx) {
            (store.address(ctx), store.value(ctx), false)
        } else if let Some(load) = Operation::get_op::<LoadOp>(op, ctx) {
            (load.address(ctx), load.get_result(ctx), true)
        } else {
            continue;
        };
        let Some(declarations) = variables.get(&slot) else {
            continue;
        };
        let block = op.deref(ctx).get_parent_block();
        if last_accessed_in.insert(slot, block) == Some(block) && is_load {
            continue;
        }
        for declaration in declarations {
            let record = declaration.to_value(ctx, value).get_operation();
            record.insert_after(ctx, op);
            load_records.extend(is_load.then_some(record));
        }
    }
    load_records
}

fn is_lifetime_marker(ctx: &Context, op: Ptr<Operation>) -> bool {
    crate::intrinsics::calls(ctx, op, "llvm.lifetime")
}
