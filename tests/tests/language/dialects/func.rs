//! Functions, besides `func.call`.

use ods::{def_class, def_op};
use pliron::builtin::type_interfaces::FunctionTypeInterface;
use pliron::builtin::types::FunctionType;
use pliron::context::Context;
use pliron::op::Op;
use pliron::operation::Operation;
use pliron::result::Result;
use pliron::r#type::{Typed, TypedHandle};
use pliron::verify_err_noloc;

/// A symbol with a signature, and a body that takes its inputs.
#[def_class(
    ins(signature: Attr<TypeAttrOf<::pliron::builtin::types::FunctionType>>, private: Flag),
    regions(body: Region(blocks = 1.., args(arguments: Variadic<InputsOf<signature>>))),
    traits(Symbol, IsolatedFromAbove, AllocationScope),
    format($private $sym_name ":" $signature $body),
)]
pub struct FunctionLike;

/// A function.
#[def_op(name = "func.func", class(FunctionLike))]
pub struct FuncOp;

/// Returns from a function.
#[def_op(
    name = "func.return",
    ins(values: Variadic<AnyType>),
    traits(Pure, ReturnLike, HasParent<FuncOp>),
    format(($values^ ":" type($values))?),
    verify = |op, ctx| returns_results(&op, ctx, FuncOp::signature),
)]
pub struct ReturnOp;

/// Checks that `op` has the result types of the function around it as its operand types.
pub fn returns_results<F: Op>(
    op: &dyn Op,
    ctx: &Context,
    signature: fn(&F, &Context) -> TypedHandle<FunctionType>,
) -> Result<()> {
    let op = op.get_operation().deref(ctx);
    let Some(function) = op.get_parent_op(ctx).and_then(|parent| Operation::get_op(parent, ctx)) else { return Ok(()) };
    match op.operands().map(|value| value.get_type(ctx)).eq(signature(&function, ctx).deref(ctx).res_types()) {
        true => Ok(()),
        false => verify_err_noloc!("the function has other result types"),
    }
}
