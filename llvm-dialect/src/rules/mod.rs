//! The rules of LLVM's verifier that no constraint on a field expresses.

mod asm;
mod calls;
mod funclet_exits;
mod function;
mod instructions;
mod intrinsics;
mod pads;
mod tail_calls;

pub(crate) use calls::{call_site, callee, one_callee, typed_intrinsic};
pub(crate) use function::function_body;
pub(crate) use instructions::*;
pub use intrinsics::lacks_types;
pub(crate) use pads::pad_comes_first;
pub(crate) use tail_calls::tail_call;

use pliron::{
    context::{Context, Ptr},
    linked_list::LinkedList,
    operation::Operation,
    value::Value,
};

use crate::{
    metadata::is_debug_record,
    ops::{BlockTagOp, FuncOp, InvokeResultOp, MetadataAsValueOp, PhiOp, TerminatorResultOp, is_constant_op},
};

/// Returns an error unless the condition holds. Without `at`, it gets the verified op's location.
macro_rules! require {
    (at $op:expr, $ctx:expr, $condition:expr, $($message:tt)+) => {
        if !$condition {
            return pliron::verify_err!($op.deref($ctx).loc().clone(), "{}", alloc::format!($($message)+));
        }
    };
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return pliron::verify_err_noloc!("{}", alloc::format!($($message)+));
        }
    };
}
use require;

/// Whether `op` counts in LLVM's rules about which instruction comes first or next.
fn is_instruction(ctx: &Context, op: Ptr<Operation>) -> bool {
    !(is_constant_op(ctx, op)
        || Operation::is_op::<PhiOp>(op, ctx)
        || Operation::is_op::<BlockTagOp>(op, ctx)
        || Operation::is_op::<InvokeResultOp>(op, ctx)
        || Operation::is_op::<TerminatorResultOp>(op, ctx)
        || Operation::is_op::<MetadataAsValueOp>(op, ctx)
        || is_debug_record(ctx, op))
}

/// The first instruction at or after `start`.
fn instruction_from(ctx: &Context, start: Option<Ptr<Operation>>) -> Option<Ptr<Operation>> {
    core::iter::successors(start, |op| op.deref(ctx).get_next()).find(|&op| is_instruction(ctx, op))
}

fn enclosing_function(ctx: &Context, op: Ptr<Operation>) -> Option<FuncOp> {
    Operation::get_op(op.deref(ctx).get_parent_op(ctx)?, ctx)
}

fn is_constant(ctx: &Context, value: Value) -> bool {
    value.defining_op().is_some_and(|op| is_constant_op(ctx, op))
}
