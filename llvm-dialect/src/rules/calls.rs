//! Rules for every call site.

use alloc::{string::String, vec::Vec};

use pliron::{
    builtin::op_interfaces::CallOpCallable,
    context::{Context, Ptr},
    operation::Operation,
    printable::Printable,
    result::Result,
    symbol_table::SymbolTableCollection,
    r#type::{TypeHandle, Typed},
    utils::table::HSet,
    value::Value,
};

use super::{asm, intrinsics, is_constant, pads::is_funclet_token, require, uniform_integer};
use crate::{
    attributes::{CallingConvAttr as Conv, FastmathFlags, TailKindAttr},
    constraints::takes_fastmath,
    intrinsics::{Argument, Call},
    llvm_attrs::{LlvmAttributesAttr, verify_call},
    names,
    op_interfaces::{CallDetails, CallSite, CallTarget, HasCallTarget},
    ops::{AddressOfOp, AllocaOp, CallIntrinsicOp, CallOp, FuncOp, TerminatorResultOp},
    types::{FuncType, TypeKind, is_token_like},
};

/// Entry points, which only a runtime can start.
const NOT_CALLABLE: [Conv; 12] = [
    Conv::AMDGPU_CS,
    Conv::AMDGPU_CS_CHAIN,
    Conv::AMDGPU_CS_CHAIN_PRESERVE,
    Conv::AMDGPU_ES,
    Conv::AMDGPU_GFX_WHOLE_WAVE,
    Conv::AMDGPU_GS,
    Conv::AMDGPU_HS,
    Conv::AMDGPU_KERNEL,
    Conv::AMDGPU_LS,
    Conv::AMDGPU_PS,
    Conv::AMDGPU_VS,
    Conv::SPIR_KERNEL,
];

/// Bundles that a call may have only one of.
const SINGLE_BUNDLES: [&[u8]; 9] = [
    b"cfguardtarget",
    b"clang.arc.attachedcall",
    b"deopt",
    b"funclet",
    b"gc-live",
    b"gc-transition",
    b"kcfi",
    b"preallocated",
    b"ptrauth",
];

const SPECULATABLE: &str = "a call is `speculatable` only if its callee is";

pub(crate) fn one_callee(named: bool, by_address: bool) -> Result<()> {
    require!(named != by_address, "it needs either `callee` or `callee_pointer`");
    Ok(())
}

pub(crate) fn callee(
    op: impl HasCallTarget,
    attrs: LlvmAttributesAttr,
    ctx: &Context,
    symbols: &mut SymbolTableCollection,
) -> Result<()> {
    let target = op.call_target(ctx);
    if attrs.is_set("speculatable") {
        let named = match &target {
            CallTarget::Function(CallOpCallable::Direct(name), _) => Some(name.clone()),
            // A function of another type is called through its address.
            CallTarget::Function(CallOpCallable::Indirect(pointer), _) => (pointer.defining_op())
                .and_then(|def| Operation::get_op::<AddressOfOp>(def, ctx))
                .map(|address| address.get_global_name(ctx)),
            _ => None,
        };
        let callee = named.and_then(|name| symbols.lookup_symbol_in_nearest_table(ctx, op.get_operation(), &name));
        let callee = callee.and_then(|callee| Operation::get_op::<FuncOp>(callee.get_operation(), ctx));
        require!(callee.is_some_and(|callee| callee.fn_attrs(ctx).is_set("speculatable")), "{SPECULATABLE}");
    }
    let CallTarget::Function(CallOpCallable::Direct(name), found) = target else { return Ok(()) };
    let callee = symbols.lookup_symbol_in_nearest_table(ctx, op.get_operation(), &name);
    if let Some(callee) = callee.and_then(|callee| Operation::get_op::<FuncOp>(callee.get_operation(), ctx)) {
        let expected = callee.get_attr_llvm_func_type(ctx).map(|ty| ty.get_type(ctx));
        require!(
            expected.is_none_or(|expected| expected == found.to_handle()),
            "@{name} is not of type {}; call through its address to use another type",
            found.disp(ctx)
        );
    }
    Ok(())
}

pub(crate) fn call_site(op: impl CallSite, ctx: &Context) -> Result<()> {
    check(ctx, op.get_operation(), &op.call_target(ctx), &op.call_details(ctx))
}

fn check(ctx: &Context, op: Ptr<Operation>, target: &CallTarget, call: &CallDetails) -> Result<()> {
    let types: Vec<TypeHandle> = call.args.iter().map(|&arg| ods::type_of(ctx, arg)).collect();
    let result = target.result_type(ctx);
    let fixed = match target {
        CallTarget::Function(_, ty) | CallTarget::Intrinsic(_, ty) => signature(ctx, &ty.deref(ctx), &types)?,
        CallTarget::Asm { constraints, .. } => {
            asm::check(ctx, op, constraints, result, call)?;
            types.len()
        }
    };
    // A named function's own verifier covers its signature.
    if matches!(target, CallTarget::Asm { .. } | CallTarget::Function(CallOpCallable::Indirect(_), _)) {
        for &ty in types[..fixed].iter().chain([&result]) {
            let reserved =
                matches!(TypeKind::of(ctx, ty), TypeKind::Metadata | TypeKind::Label) || is_token_like(ctx, ty);
            require!(!reserved, "only an intrinsic can take or return {}", ty.disp(ctx));
        }
        require!(TypeKind::of(ctx, result) != TypeKind::X86Amx, "only an intrinsic can return a tile");
    }
    require!(!NOT_CALLABLE.contains(&call.calling_conv), "this calling convention does not permit calls");
    fastmath(ctx, call.fastmath, result)?;
    if op.deref(ctx).get_num_successors() > 0 {
        require!(call.fastmath.is_empty(), "only a plain call takes fast-math flags");
        let own = |arg: &Value| {
            arg.defining_op().is_some_and(|def| {
                Operation::is_op::<TerminatorResultOp>(def, ctx)
                    && def.deref(ctx).get_parent_block() == op.deref(ctx).get_parent_block()
            })
        };
        require!(!call.args.iter().any(own), "it cannot take its own result as an argument");
    }
    verify_call(ctx, &call.attrs, &call.param_attrs, result, &types, fixed)?;
    if !call.param_attrs.is_empty() {
        marked_arguments(ctx, op, call)?;
    }
    bundles(ctx, target, call)?;
    match target {
        CallTarget::Intrinsic(name, ty) => {
            let args: Vec<_> = call.args.iter().copied().map(Argument::Value).collect();
            intrinsics::check(ctx, op, name, *ty, &args, call)
        }
        _ => intrinsics_only(target, call),
    }
}

/// Refuses the attributes that only a call of an intrinsic can have.
fn intrinsics_only(target: &CallTarget, call: &CallDetails) -> Result<()> {
    let on_argument = |name| call.param_attrs.params().iter().any(|attrs| attrs.is_set(name));
    match target {
        CallTarget::Function(CallOpCallable::Direct(name), _) if names::decode(name).starts_with(b"llvm.") => {
            return Ok(());
        }
        CallTarget::Function(..) => {}
        _ => require!(!call.attrs.is_set("speculatable"), "{SPECULATABLE}"),
    }
    require!(!on_argument("immarg"), "the attribute `immarg` belongs on an intrinsic");
    require!(
        matches!(target, CallTarget::Asm { .. }) || !on_argument("elementtype"),
        "the attribute `elementtype` belongs on a call of an intrinsic or of assembly"
    );
    require!(!call.attrs.is_set("preallocated"), "only `llvm.call.preallocated.arg` is `preallocated` as a whole");
    Ok(())
}

pub(crate) fn typed_intrinsic(ctx: &Context, op: Ptr<Operation>, call: &Call) -> Result<()> {
    let ty = call.ty.deref(ctx);
    require!(call.tail != Some(TailKindAttr::MustTail), "a `musttail` call must be an `llvm.call_intrinsic`");
    fastmath(ctx, call.fastmath, ty.result_type())?;
    verify_call(ctx, &call.attrs, &call.param_attrs, ty.result_type(), ty.params(), ty.params().len())?;
    let details = CallDetails {
        args: op.deref(ctx).operands().collect(),
        bundles: Vec::new(),
        bundle_operands: Vec::new(),
        calling_conv: Conv::C,
        attrs: call.attrs.clone(),
        param_attrs: call.param_attrs.clone(),
        fastmath: call.fastmath,
    };
    intrinsics::check(ctx, op, &call.name, call.ty, &call.args, &details)
}

fn fastmath(ctx: &Context, flags: FastmathFlags, result: TypeHandle) -> Result<()> {
    require!(
        flags.is_empty() || takes_fastmath(ctx, result),
        "fast-math flags need a floating-point result, found {}",
        result.disp(ctx)
    );
    Ok(())
}

/// Checks the arguments against `ty`, and gives the number of its parameters.
fn signature(ctx: &Context, ty: &FuncType, args: &[TypeHandle]) -> Result<usize> {
    let (expected, found) = (ty.params().len(), args.len());
    require!(
        found == expected || (ty.is_var_arg() && found > expected),
        "the callee takes {expected} arguments, found {found}"
    );
    for (index, (expected, found)) in ty.params().iter().zip(args).enumerate() {
        require!(expected == found, "argument {index} must be {}, found {}", expected.disp(ctx), found.disp(ctx));
    }
    let is_void = |&ty: &TypeHandle| matches!(TypeKind::of(ctx, ty), TypeKind::Void);
    require!(!args[expected..].iter().any(is_void), "an argument cannot be void");
    Ok(expected)
}

fn marked_arguments(ctx: &Context, op: Ptr<Operation>, call: &CallDetails) -> Result<()> {
    for (index, &arg) in call.args.iter().enumerate() {
        let attrs = call.param_attrs.param(index);
        if attrs.is_empty() {
            continue;
        }
        require!(
            !attrs.is_set("immarg") || is_constant(ctx, arg),
            "argument {index} is `immarg`, and must be a constant"
        );
        let slot = || arg.defining_op().and_then(|def| Operation::get_op::<AllocaOp>(def, ctx));
        if attrs.is_set("swifterror") {
            let marked = slot().map_or(arg.defining_block().is_some(), |slot| slot.swifterror(ctx));
            require!(marked, "argument {index} must be a swifterror slot or parameter");
        }
        if attrs.is_set("preallocated") {
            let is_musttail =
                Operation::get_op::<CallOp>(op, ctx).and_then(|op| op.tail(ctx)) == Some(TailKindAttr::MustTail);
            require!(
                is_musttail != call.each_bundle().any(|(tag, _)| tag == b"preallocated"),
                "a `preallocated` argument needs either a \"preallocated\" bundle or `musttail`"
            );
        }
        if attrs.is_set("inalloca") {
            require!(slot().is_none_or(|slot| slot.inalloca(ctx)), "argument {index} must be an inalloca slot");
        }
    }
    Ok(())
}

fn bundles(ctx: &Context, target: &CallTarget, call: &CallDetails) -> Result<()> {
    let is_int = |value: Value, width| matches!(TypeKind::of(ctx, value.get_type(ctx)), TypeKind::Integer(found) if found == width);
    let is_key = |value| is_int(value, 32) && is_constant(ctx, value);
    let mut seen = HSet::default();
    let (expected, found) =
        (call.bundles.iter().map(|bundle| bundle.len as usize).sum::<usize>(), call.bundle_operands.len());
    require!(expected == found, "the bundles take {expected} operands, found {found}");
    for (tag, operands) in call.each_bundle() {
        let name = String::from_utf8_lossy(tag);
        require!(!SINGLE_BUNDLES.contains(&tag) || seen.insert(tag), "there can be only one \"{name}\" bundle");
        let (fits, needs) = match (tag, operands) {
            (b"funclet", operands) => {
                (matches!(operands, &[pad] if is_funclet_token(ctx, pad)), "a catchpad or a cleanuppad")
            }
            (b"cfguardtarget", operands) => (operands.len() == 1, "one operand"),
            (b"preallocated", operands) => (
                matches!(operands, &[setup] if preallocates(ctx, setup, call)),
                "the token of a setup of its arguments",
            ),
            (b"clang.arc.attachedcall", operands) => {
                let result = TypeKind::of(ctx, target.result_type(ctx));
                let is_symbol =
                    |value: Value| value.defining_op().is_some_and(|op| Operation::is_op::<AddressOfOp>(op, ctx));
                (
                    matches!(operands, &[function] if is_symbol(function))
                        && matches!(result, TypeKind::Pointer(_) | TypeKind::Void),
                    "one function, on a call that gives a pointer or never returns",
                )
            }
            (b"kcfi", operands) => (matches!(operands, &[id] if is_key(id)), "an i32 constant"),
            (b"ptrauth", operands) => (
                matches!(operands, &[key, discriminator] if is_key(key) && is_int(discriminator, 64))
                    && !matches!(
                        target,
                        CallTarget::Function(CallOpCallable::Direct(_), _) | CallTarget::Intrinsic(..)
                    ),
                "an i32 constant and an i64, on an indirect call",
            ),
            _ => continue,
        };
        require!(fits, "a \"{name}\" bundle needs {needs}");
    }
    Ok(())
}

/// Whether `token` comes from a setup of as many arguments as `call` marks `preallocated`.
fn preallocates(ctx: &Context, token: Value, call: &CallDetails) -> bool {
    let marked = call.param_attrs.params().iter().filter(|attrs| attrs.is_set("preallocated")).count() as u64;
    let setup = token.defining_op().and_then(|op| Operation::get_op::<CallIntrinsicOp>(op, ctx));
    setup.is_some_and(|setup| {
        setup.intrinsic(ctx) == "llvm.call.preallocated.setup"
            && matches!(setup.arguments(ctx)[..], [count] if marked > 0 && uniform_integer(ctx, count) == Some(marked))
    })
}
