//! Rules for calls of intrinsics: their signatures, and what each asks of its arguments and its place.

mod arithmetic;
mod call;
mod context;
mod signature;
mod table;
mod vectors;

use pliron::{
    context::{Context, Ptr},
    operation::Operation,
    printable::Printable,
    result::Result,
    r#type::{Typed, TypedHandle},
    verify_error_noloc,
};

use self::{call::Call, signature::Signature};
use super::{is_constant, require};
use crate::{
    intrinsics::Argument,
    op_interfaces::CallDetails,
    ops::CallBrIntrinsicOp,
    types::{FuncType, TypeKind},
};

/// The outcome of a rule, which says what the intrinsic needs.
type Check = core::result::Result<(), &'static str>;

fn needs(holds: bool, what: &'static str) -> Check {
    if holds { Ok(()) } else { Err(what) }
}

/// Checks the call `op` of the intrinsic `name`, whose arguments have been found to fit `ty`.
pub(super) fn check(
    ctx: &Context,
    op: Ptr<Operation>,
    name: &str,
    ty: TypedHandle<FuncType>,
    args: &[Argument],
    details: &CallDetails,
) -> Result<()> {
    let call = Call { ctx, op, args, details, result: ty.deref(ctx).result_type() };
    let is_tile = |arg: &pliron::value::Value| TypeKind::of(ctx, arg.get_type(ctx)) == TypeKind::X86Amx;
    require!(!details.args.iter().any(|arg| is_tile(arg) && is_constant(ctx, *arg)), "a tile cannot be a constant");

    require!(
        !Operation::is_op::<CallBrIntrinsicOp>(op, ctx)
            || (name == "llvm.amdgcn.kill" && op.deref(ctx).get_num_successors() == 2 && details.bundles.is_empty()),
        "`callbr` takes only assembly, or `llvm.amdgcn.kill` with one indirect destination"
    );

    let stem = current_name(name.strip_prefix("llvm.").unwrap_or(name));
    let checked = match Signature::find(stem) {
        Some(signature) if signature.fits(ctx, &ty.deref(ctx)) => {
            for &index in signature.3 {
                require!(call.is_number(index), "argument {index} of `{name}` must be a constant number");
            }
            let stem = signature.0;
            (arithmetic::check(&call, stem).and_then(|()| vectors::check(&call, stem)))
                .and_then(|()| context::check(&call, stem))
        }
        Some(signature) => {
            require!(signature.has_older_form(ctx, &ty.deref(ctx)), "`{name}` cannot have the type {}", ty.disp(ctx));
            Ok(())
        }
        None if stem.starts_with("vector.splice.") && args.len() == 3 => vectors::signed_splice(&call),
        None => context::exclusive_access(&call, stem),
    };
    checked.map_err(|what| verify_error_noloc!("`{name}` needs {what}"))
}

/// Whether `name` is that of an overloaded intrinsic without its types, as `llvm.ctpop` is.
pub fn lacks_types(name: &str) -> bool {
    let stem = name.strip_prefix("llvm.").unwrap_or(name);
    Signature::find(stem).is_some_and(|signature| signature.0 == stem && signature.is_overloaded())
}

/// Takes `experimental.` off the intrinsics that LLVM has renamed so.
fn current_name(name: &str) -> &str {
    const RENAMED: [&str; 7] = [
        "stepvector.",
        "vector.deinterleave2.",
        "vector.extract.",
        "vector.insert.",
        "vector.interleave2.",
        "vector.reverse.",
        "vector.splice.",
    ];
    let is_renamed = |rest: &&str| RENAMED.iter().any(|new| rest.starts_with(new)) && Signature::find(name).is_none();
    name.strip_prefix("experimental.").filter(is_renamed).unwrap_or(name)
}
