//! Attachments that hold profiles.

use pliron::{context::Ptr, operation::Operation};

use super::{Check, attachments::is_call, ensure, graph::*};
use crate::{metadata::MdOperandAttr, ops::*};

const UNNAMED: &str = "it must start with the name of a kind of profile, and hold data";

pub(super) fn of_function(operands: &[MdOperandAttr]) -> Check {
    let [kind, value, ..] = operands else { return Err(UNNAMED.into()) };
    match kind.as_bytes().ok_or(UNNAMED)? {
        b"unknown" => unknown(&operands[1..]),
        b"function_entry_count" | b"synthetic_function_entry_count" => {
            ensure(matches!(value, MdOperandAttr::Constant(_)), "the entry count must be a constant")
        }
        _ => Err("a function's profile must be an entry count".into()),
    }
}

pub(super) fn of_instruction(graph: &Graph, op: Ptr<Operation>, operands: &[MdOperandAttr]) -> Check {
    let ctx = graph.ctx;
    let [kind, data @ ..] = operands else { return Err(UNNAMED.into()) };
    let successors = op.deref(ctx).get_num_successors();
    let outcomes = if is_invoke(graph, op) {
        1..=2
    } else if successors > 0 {
        successors..=successors
    } else if is_call(ctx, op) {
        1..=1
    } else if Operation::is_op::<SelectOp>(op, ctx) {
        2..=2
    } else {
        0..=0
    };
    match kind.as_bytes().ok_or(UNNAMED)? {
        b"unknown" => ensure(*outcomes.end() > 0, "this instruction has no outcomes to weigh").and(unknown(data)),
        _ if data.is_empty() => Err(UNNAMED.into()),
        b"branch_weights" => {
            let weights = &data[usize::from(is_string(&data[0]))..];
            ensure(outcomes.contains(&weights.len()), "it needs one weight for each outcome of the instruction")?;
            ensure(weights.iter().all(is_integer), "weights must be integers")
        }
        b"VP" => {
            const LAST_CALL_KIND: u64 = 1;
            const LAST_KIND: u64 = 2;
            let kind = unsigned(&data[0]).filter(|&kind| kind <= LAST_KIND).ok_or("the kind of value is unknown")?;
            ensure(data.len() % 2 == 0, "each value needs a count")?;
            ensure(kind > LAST_CALL_KIND || is_call(ctx, op), "only a call has this kind of value")
        }
        _ => Err("an instruction's profile must be `branch_weights`, `VP` or `unknown`".into()),
    }
}

fn is_invoke(graph: &Graph, op: Ptr<Operation>) -> bool {
    let ctx = graph.ctx;
    Operation::is_op::<InvokeOp>(op, ctx)
        || Operation::is_op::<InvokeAsmOp>(op, ctx)
        || Operation::is_op::<InvokeIntrinsicOp>(op, ctx)
}

fn unknown(data: &[MdOperandAttr]) -> Check {
    let names_pass = matches!(data, [pass] if pass.as_bytes().is_some_and(|name| !name.is_empty()));
    ensure(names_pass, "an unknown profile must name the pass that left it")
}

pub(super) fn call_stack(frames: &[MdOperandAttr]) -> Check {
    ensure(!frames.is_empty() && frames.iter().all(is_integer), "a call stack must be one or more integers")
}

pub(super) fn allocations(graph: &Graph, contexts: &[MdOperandAttr]) -> Check {
    const FORM: &str = "each context needs a call stack and a kind, and then pairs of integers";
    ensure(!contexts.is_empty(), "it needs at least one context")?;
    for context in contexts {
        let [stack, kind, sizes @ ..] = graph.nested(context, FORM)? else { return Err(FORM.into()) };
        call_stack(graph.nested(stack, FORM)?)?;
        ensure(is_string(kind), FORM)?;
        for size in sizes {
            ensure(matches!(graph.nested(size, FORM)?, [id, bytes] if is_integer(id) && is_integer(bytes)), FORM)?;
        }
    }
    Ok(())
}
