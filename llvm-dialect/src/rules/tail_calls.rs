//! What `musttail` demands of a call and its caller.

use pliron::{
    context::{Context, Ptr},
    linked_list::LinkedList,
    operation::Operation,
    result::Result,
    value::Value,
};

use super::{enclosing_function, instruction_from, require};
use crate::{
    attributes::{CallingConvAttr, TailKindAttr},
    llvm_attrs::{LlvmAttributesAttr, ParamAttrsAttr},
    op_interfaces::{CallSite, CallTarget},
    ops::{BitcastOp, PoisonOp, ReturnOp, UndefOp},
};

/// Attributes that change how a parameter is passed.
const ABI_ATTRS: [&str; 10] = [
    "inalloca",
    "inreg",
    "swifterror",
    "preallocated",
    "byref",
    "sret",
    "byval",
    "alignstack",
    "swiftself",
    "swiftasync",
];
/// Those that the conventions which guarantee tail calls cannot honour.
const NOT_WITH_TAIL_CONVENTIONS: &[&str] = ABI_ATTRS.split_at(5).0;

pub(crate) fn tail_call(op: &dyn CallSite, kind: Option<TailKindAttr>, ctx: &Context) -> Result<()> {
    if kind != Some(TailKindAttr::MustTail) {
        return Ok(());
    }
    let target = op.call_target(ctx);
    let (CallTarget::Function(_, callee) | CallTarget::Intrinsic(_, callee)) = target else {
        return pliron::verify_err_noloc!("inline assembly cannot be `musttail`");
    };
    let Some(function) = enclosing_function(ctx, op.get_operation()) else { return Ok(()) };
    let (caller, callee) = (function.get_type(ctx).deref(ctx), callee.deref(ctx));
    let (call, own_attrs) = (op.call_details(ctx), function.param_attrs(ctx));
    require!(
        caller.is_var_arg() == callee.is_var_arg() && caller.result_type() == callee.result_type(),
        "a `musttail` callee must return what its caller does, and be variadic only if that is"
    );
    require!(
        call.calling_conv == function.calling_conv(ctx),
        "a `musttail` call must use its caller's calling convention"
    );
    require!(is_returned(ctx, op.get_operation()), "a `musttail` call must be followed by a return of its result");

    if [CallingConvAttr::TAIL, CallingConvAttr::SWIFT_TAIL].contains(&call.calling_conv) {
        let uses = |attrs: &ParamAttrsAttr, count, name| (0..count).any(|index| attrs.param(index).is_set(name));
        for name in NOT_WITH_TAIL_CONVENTIONS {
            let used =
                uses(&own_attrs, caller.params().len(), name) || uses(&call.param_attrs, callee.params().len(), name);
            require!(!used, "`{name}` is not allowed around a `musttail` call of this convention");
        }
        require!(!caller.is_var_arg(), "a `musttail` call of this convention cannot be variadic");
        return Ok(());
    }
    let is_intrinsic = matches!(target, CallTarget::Intrinsic(..));
    require!(is_intrinsic || caller.params() == callee.params(), "a `musttail` callee must take what its caller does");
    for index in 0..caller.params().len() {
        require!(
            passed_alike(own_attrs.param(index), call.param_attrs.param(index)),
            "a `musttail` call must pass argument {index} as its caller received it"
        );
    }
    Ok(())
}

fn passed_alike(a: &LlvmAttributesAttr, b: &LlvmAttributesAttr) -> bool {
    let alignment_matters = a.is_set("byval") || a.is_set("byref");
    ABI_ATTRS.iter().all(|name| a.get(name) == b.get(name)) && (!alignment_matters || a.get("align") == b.get("align"))
}

/// Whether only a return follows `call`, with at most a bitcast of its result between.
fn is_returned(ctx: &Context, call: Ptr<Operation>) -> bool {
    let after = |op: Ptr<Operation>| instruction_from(ctx, op.deref(ctx).get_next());
    let result = |op: Ptr<Operation>| op.deref(ctx).get_result(0);
    let casts_result = |&next: &Ptr<Operation>| {
        Operation::is_op::<BitcastOp>(next, ctx)
            && next.deref(ctx).operands().eq([result(call)])
            && next.deref(ctx).get_num_results() == 1
    };
    let last = after(call).filter(casts_result).unwrap_or(call);
    let is_undefined = |value: Value| {
        value
            .defining_op()
            .is_some_and(|op| Operation::is_op::<UndefOp>(op, ctx) || Operation::is_op::<PoisonOp>(op, ctx))
    };
    after(last)
        .and_then(|next| Operation::get_op::<ReturnOp>(next, ctx))
        .is_some_and(|ret| ret.retval(ctx).is_none_or(|value| value == result(last) || is_undefined(value)))
}
