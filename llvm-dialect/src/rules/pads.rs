//! How exceptions may flow between the blocks of a function.

use pliron::{
    basic_block::BasicBlock,
    context::{Context, Ptr},
    linked_list::ContainsLinkedList,
    op::{Op, op_cast},
    operation::Operation,
    region::Region,
    result::Result,
    r#type::{TypeHandle, Typed},
    utils::table::IMap,
    value::Value,
};

use super::{funclet_exits, instruction_from, is_constant, require};
use crate::{
    op_interfaces::{CallSite, TerminatorValue},
    ops::*,
    types::TypeKind,
};

/// How deep funclets may nest.
pub(super) const MAX_FUNCLET_DEPTH: usize = 4096;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pad {
    Landing,
    Switch,
    Catch,
    Cleanup,
}

impl Pad {
    fn of(ctx: &Context, op: Ptr<Operation>) -> Option<Self> {
        (Operation::is_op::<LandingPadOp>(op, ctx).then_some(Self::Landing))
            .or_else(|| Operation::is_op::<CatchSwitchOp>(op, ctx).then_some(Self::Switch))
            .or_else(|| Operation::is_op::<CatchPadOp>(op, ctx).then_some(Self::Catch))
            .or_else(|| Operation::is_op::<CleanupPadOp>(op, ctx).then_some(Self::Cleanup))
    }
}

/// The pad that `token` names.
fn pad_named(ctx: &Context, token: Value) -> Option<(Pad, Ptr<Operation>)> {
    let mut op = token.defining_op()?;
    if Operation::is_op::<TerminatorResultOp>(op, ctx) {
        op = op.deref(ctx).get_parent_block()?.deref(ctx).get_tail()?;
    }
    Some((Pad::of(ctx, op)?, op))
}

/// The pad named by the first operand of `op`: a pad's parent, or the pad that a return leaves.
pub(super) fn pad_operand(ctx: &Context, op: Ptr<Operation>) -> Option<(Pad, Ptr<Operation>)> {
    pad_named(ctx, op.deref(ctx).operands().next()?)
}

pub(super) fn is_funclet_token(ctx: &Context, token: Value) -> bool {
    matches!(pad_named(ctx, token), Some((Pad::Catch | Pad::Cleanup, _)))
}

pub(crate) fn pad_comes_first(op: impl Op, ctx: &Context) -> Result<()> {
    let op = op.get_operation();
    let Some(block) = op.deref(ctx).get_parent_block() else { return Ok(()) };
    require!(
        instruction_from(ctx, block.deref(ctx).get_head()) == Some(op),
        "a pad must be the first instruction of its block"
    );
    Ok(())
}

pub(super) type Pads = IMap<Ptr<BasicBlock>, (Pad, Ptr<Operation>)>;

pub(super) fn check(ctx: &Context, function: FuncOp, body: Ptr<Region>) -> Result<()> {
    let has_personality = function.personality(ctx).is_some();
    let mut pads = Pads::default();
    let mut exception_type = None;
    let body = body.deref(ctx);
    for block in body.iter(ctx) {
        let (head, tail) = (block.deref(ctx).get_head(), block.deref(ctx).get_tail());
        if let Some(op) = instruction_from(ctx, head)
            && let Some(pad) = Pad::of(ctx, op)
        {
            require!(at op, ctx, has_personality, "a pad needs a function with a personality");
            require!(at op, ctx, body.get_head() != Some(block), "a pad cannot be in the entry block");
            check_pad(ctx, pad, op, &mut exception_type)?;
            pads.insert(block, (pad, op));
        }
        if let Some(op) = tail
            && let Some(resume) = Operation::get_op::<ResumeOp>(op, ctx)
        {
            require!(at op, ctx, has_personality, "`resume` needs a function with a personality");
            same_exception_type(ctx, op, resume.exception(ctx), &mut exception_type)?;
        }
    }
    body.iter(ctx).filter_map(|block| block.deref(ctx).get_tail()).try_for_each(|op| check_edges(ctx, op, &pads))?;
    if pads.values().all(|pad| pad.0 == Pad::Landing) {
        return Ok(());
    }
    funclet_exits::check(ctx, body.iter(ctx).filter_map(|block| block.deref(ctx).get_tail()).collect(), &pads)
}

fn same_exception_type(
    ctx: &Context,
    op: Ptr<Operation>,
    exception: Value,
    first: &mut Option<TypeHandle>,
) -> Result<()> {
    let ty = exception.get_type(ctx);
    require!(at op, ctx, *first.get_or_insert(ty) == ty, "a function's landing pads and resumes must share one type");
    Ok(())
}

fn check_pad(ctx: &Context, pad: Pad, op: Ptr<Operation>, exception_type: &mut Option<TypeHandle>) -> Result<()> {
    if let Some(landing) = Operation::get_op::<LandingPadOp>(op, ctx) {
        let clauses = landing.clauses(ctx);
        require!(at op, ctx, landing.cleanup(ctx) || !clauses.is_empty(), "a landing pad needs a clause or `cleanup`");
        for clause in clauses {
            let fits = matches!(TypeKind::of(ctx, clause.get_type(ctx)), TypeKind::Pointer(_) | TypeKind::Array { .. });
            require!(at op, ctx, fits && is_constant(ctx, clause), "a clause must be a constant pointer or array");
        }
        return same_exception_type(ctx, op, landing.res(ctx), exception_type);
    }
    let parent = op.deref(ctx).get_operand(0);
    if pad == Pad::Catch {
        require!(at op, ctx, matches!(pad_named(ctx, parent), Some((Pad::Switch, _))), "a catchpad's parent must be a catchswitch");
    } else {
        let is_none = parent.defining_op().is_some_and(|def| Operation::is_op::<ZeroOp>(def, ctx));
        require!(at op, ctx, is_none || is_funclet_token(ctx, parent), "the parent must be a catchpad, a cleanuppad or none");
    }
    Ok(())
}

fn check_edges(ctx: &Context, op: Ptr<Operation>, pads: &Pads) -> Result<()> {
    let operation = op.deref(ctx);
    let count = operation.get_num_successors();
    let leaves = |pad| pad_operand(ctx, op).filter(|left| left.0 == pad).map(|left| left.1);
    // The successors before `handlers` are handlers, and `unwind` is one with the pad that it leaves.
    let (mut handlers, mut unwind, mut is_invoke) = (0, None, false);
    if let Some(switch) = Operation::get_op::<CatchSwitchOp>(op, ctx) {
        handlers = switch.handlers(ctx).len();
        require!(at op, ctx, handlers > 0, "a catchswitch needs a handler");
        unwind = Some((handlers, Some(op)));
    } else if Operation::is_op::<CleanupRetOp>(op, ctx) {
        require!(at op, ctx, leaves(Pad::Cleanup).is_some(), "`cleanupret` must leave a cleanuppad");
        unwind = Some((0, leaves(Pad::Cleanup)));
    } else if Operation::is_op::<CatchRetOp>(op, ctx) {
        require!(at op, ctx, leaves(Pad::Catch).is_some(), "`catchret` must leave a catchpad");
    } else if count == 2 && TerminatorValue::of(ctx, op).is_some_and(|value| value.first_edge_only) {
        (unwind, is_invoke) = (Some((1, None)), true);
    } else if pads.is_empty() {
        return Ok(());
    }
    for (index, successor) in operation.successors().enumerate() {
        match (pads.get(&successor), unwind.filter(|edge| edge.0 == index)) {
            (dest, _) if index < handlers => {
                let own = dest
                    .is_some_and(|&(pad, dest)| pad == Pad::Catch && pad_operand(ctx, dest) == Some((Pad::Switch, op)));
                require!(at op, ctx, own, "each handler must begin with a catchpad of this catchswitch");
            }
            (dest, None) => require!(at op, ctx, dest.is_none(), "only an unwind edge may enter a pad"),
            (Some((Pad::Landing, _)), Some(_)) => {
                require!(at op, ctx, is_invoke, "only an invoke may unwind to a landing pad")
            }
            (Some(&(Pad::Switch | Pad::Cleanup, dest)), Some((_, source))) => {
                // An intrinsic may be one that never unwinds.
                if !Operation::is_op::<InvokeIntrinsicOp>(op, ctx) {
                    check_nesting(ctx, op, if is_invoke { funclet_of_call(ctx, op) } else { source }, dest)?;
                }
            }
            (None | Some((Pad::Catch, _)), Some(_)) => {
                require!(at op, ctx, false, "the unwind destination must begin with a landingpad, a catchswitch or a cleanuppad");
            }
        }
    }
    Ok(())
}

/// The pad that a call is inside, if any.
pub(super) fn funclet_of_call(ctx: &Context, op: Ptr<Operation>) -> Option<Ptr<Operation>> {
    let call = op_cast::<dyn CallSite>(Operation::get_op_dyn(op, ctx).as_ref())?.call_details(ctx);
    let (_, operands) = call.each_bundle().find(|(tag, _)| tag == b"funclet")?;
    Some(pad_named(ctx, *operands.first()?)?.1)
}

/// An unwind edge leaves any number of pads, starting at `source`, and enters just one.
fn check_nesting(
    ctx: &Context,
    op: Ptr<Operation>,
    mut source: Option<Ptr<Operation>>,
    dest: Ptr<Operation>,
) -> Result<()> {
    let parent = |pad| pad_operand(ctx, pad).map(|parent| parent.1);
    let leaves_source = Operation::is_op::<CleanupRetOp>(op, ctx);
    require!(at op, ctx, !leaves_source || source != parent(dest), "`cleanupret` must leave its cleanup");
    for _ in 0..MAX_FUNCLET_DEPTH {
        require!(at op, ctx, source != Some(dest), "a pad cannot handle exceptions raised within it");
        if source == parent(dest) {
            return Ok(());
        }
        let Some(inner) = source else { break };
        source = parent(inner);
    }
    require!(at op, ctx, false, "an unwind edge may enter only one pad, within {MAX_FUNCLET_DEPTH} levels");
    Ok(())
}
