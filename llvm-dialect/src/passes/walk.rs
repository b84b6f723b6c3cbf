//! What the guards share: lists of ops and blocks to edit, and the handling of weak uses.

use alloc::{vec, vec::Vec};
use pliron::{
    basic_block::BasicBlock,
    builtin::op_interfaces::OneResultInterface,
    context::{Context, Ptr},
    linked_list::{ContainsLinkedList, LinkedList},
    op::Op,
    operation::Operation,
    r#type::Typed,
    value::{Use, Value},
};

use crate::ops::PoisonOp;

fn own_blocks(ctx: &Context, op: Ptr<Operation>) -> Vec<Ptr<BasicBlock>> {
    op.deref(ctx).regions().flat_map(|region| region.deref(ctx).iter(ctx)).collect()
}

/// The ops directly in the regions of `op`.
pub(super) fn children(ctx: &Context, op: Ptr<Operation>) -> Vec<Ptr<Operation>> {
    ops_in(ctx, &own_blocks(ctx, op))
}

/// The ops directly in `blocks`, in order.
pub(super) fn ops_in(ctx: &Context, blocks: &[Ptr<BasicBlock>]) -> Vec<Ptr<Operation>> {
    blocks.iter().flat_map(|block| block.deref(ctx).iter(ctx)).collect()
}

/// The blocks at any depth in `root`. `visit` gets their ops, those of one block together and in order.
fn walk(ctx: &Context, root: Ptr<Operation>, mut visit: impl FnMut(Ptr<Operation>)) -> Vec<Ptr<BasicBlock>> {
    let (mut found, mut pending) = (Vec::new(), vec![root]);
    while let Some(parent) = pending.pop() {
        for block in own_blocks(ctx, parent) {
            found.push(block);
            let mut next = block.deref(ctx).get_head();
            while let Some(pointer) = next {
                let op = pointer.deref(ctx);
                if op.num_regions() > 0 {
                    pending.push(pointer);
                }
                visit(pointer);
                next = op.get_next();
            }
        }
    }
    found
}

/// The blocks at any depth in `root`.
pub(super) fn blocks(ctx: &Context, root: Ptr<Operation>) -> Vec<Ptr<BasicBlock>> {
    walk(ctx, root, |_| {})
}

/// The ops at any depth in `root`. Those of one block are together and in order.
pub(super) fn ops(ctx: &Context, root: Ptr<Operation>) -> Vec<Ptr<Operation>> {
    let mut ops = Vec::new();
    walk(ctx, root, |op| ops.push(op));
    ops
}

/// Whether `op`, like a debug record, names values without needing them.
pub(super) fn has_weak_uses(ctx: &Context, op: Ptr<Operation>) -> bool {
    ods::def_of(ctx, op).is_some_and(|def| def.has(ods::Trait::WeakUses))
}

/// Makes `used` refer to a new poison op, which tells a debugger "optimised out", and gives that op.
pub(super) fn release(ctx: &mut Context, used: Use<Value>) -> Ptr<Operation> {
    let value = used.get_def(ctx);
    let poison = PoisonOp::new(ctx, value.get_type(ctx));
    poison.get_operation().insert_before(ctx, used.user_op());
    value.replace_use_with(ctx, used, &poison.get_result(ctx));
    poison.get_operation()
}

/// Erases `op`, which has one result, and gives its uses to `value`.
pub(super) fn replace(ctx: &mut Context, op: Ptr<Operation>, value: Value) {
    let result = op.deref(ctx).get_result(0);
    result.replace_all_uses_with(ctx, &value);
    Operation::erase(op, ctx);
}

/// Erases `op`, an identity, and gives its uses to its operand.
pub(super) fn bypass(ctx: &mut Context, op: Ptr<Operation>) {
    let operand = op.deref(ctx).get_operand(0);
    replace(ctx, op, operand);
}

/// Replaces `op`, which has one result, by the unlinked `new`.
pub(super) fn replace_by_op(ctx: &mut Context, op: Ptr<Operation>, new: Ptr<Operation>) {
    new.insert_before(ctx, op);
    let value = new.deref(ctx).get_result(0);
    replace(ctx, op, value);
}
