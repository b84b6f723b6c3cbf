//! Five ops that take the most hand-written code without declarations, with all that they need.

use ods::{def_attr, def_constraint, def_op};
use pliron::builtin::attributes::IntegerAttr;
use pliron::builtin::op_interfaces::{CallOpCallable, CallOpInterface};
use pliron::builtin::types::FunctionType;
use pliron::context::Context;
use pliron::result::Result;
use pliron::symbol_table::SymbolTableCollection;
use pliron::r#type::TypeHandle;
use pliron::verify_err_noloc;

use super::arith::{IntegerOrIndex, index};
use super::func::FuncOp;
use super::memref::MemRefType;
use super::scf::YieldOp;

/// A counted loop, which carries values from one round to the next.
#[def_op(
    name = "scf.for",
    ins(lower: IntegerOrIndex, upper: TypeOf<lower>, step: TypeOf<lower>, inits: Variadic<AnyType>, unsigned: Flag),
    outs(results: Variadic<TypeOf<inits>>),
    regions(body: Region(
        blocks = 1,
        args(induction: TypeOf<lower>, carried: Variadic<TypeOf<inits>>),
        implicit_terminator = YieldOp,
        yields(yielded: Variadic<TypeOf<inits>>),
    )),
    traits(RecursiveEffects, AllocationScope),
    format($lower "to" $upper "step" $step $unsigned ("iter_args(" $inits^ ") -> (" type($results) ")")? $body),
)]
pub struct ForOp;

/// Runs one of two regions.
#[def_op(
    name = "scf.if",
    ins(condition: I1),
    outs(results: Variadic<AnyType>),
    regions(
        then: Region(blocks = 1, args(), implicit_terminator = YieldOp, yields(then_values: Variadic<TypeOf<results>>)),
        otherwise: Optional<Region(
            blocks = 1,
            args(),
            implicit_terminator = YieldOp,
            yields(else_values: Variadic<TypeOf<results>>),
        )>,
    ),
    traits(RecursiveEffects),
    format($condition ("-> (" type($results)^ ")")? $then ("else" $otherwise^)?),
    verify = |op, ctx| match op.results(ctx).is_empty() || op.otherwise(ctx).is_some() {
        true => Ok(()),
        false => verify_err_noloc!("an `scf.if` with results needs an `else` region"),
    },
)]
pub struct IfOp;

/// The values that a switch tells apart.
#[def_attr(name = "cf.cases", format("[" $0 "]"))]
pub struct CasesAttr(pub Vec<IntegerAttr>);

#[def_constraint("the type of every one of {cases}")]
fn type_of_cases(_: &Context, ty: TypeHandle, cases: &CasesAttr) -> bool {
    cases.0.iter().all(|case| case.get_type().to_handle() == ty)
}

/// Branches on the value of an integer.
#[def_op(
    name = "cf.switch",
    ins(flag: AnyInteger where TypeOfCases<cases>, cases: Attr<CasesAttr>),
    successors(default: Successor(default_operands), targets: Variadic<Successor(target_operands)>),
    format(typed($flag) ", [default:" $default ("," $cases "" ":" $targets)* "]"),
)]
pub struct SwitchOp;

/// Calls a function by its name.
#[def_op(
    name = "func.call",
    ins(
        #[accessor = callee_name]
        callee: SymbolRef<FuncOp>,
        arguments: Variadic<InputsOf<signature>>,
        #[key = "builtin_callee_type"]
        signature: Attr<TypeAttrOf<FunctionType>>,
    ),
    outs(results: Variadic<ResultsOf<signature>>),
    traits(CallOpInterface {
        fn callee(&self, ctx: &Context) -> CallOpCallable { CallOpCallable::Direct(self.callee_name(ctx)) }
        fn arg_range(&self, ctx: &Context) -> std::ops::Range<usize> { 0..self.arguments(ctx).len() }
    }),
    format($callee "(" $arguments ")" ":" $signature),
    verify_symbols = has_signature_of_callee,
)]
pub struct CallOp;

fn has_signature_of_callee(call: CallOp, ctx: &Context, tables: &mut SymbolTableCollection) -> Result<()> {
    let callee = ods::resolve::<FuncOp>(ctx, &call, &call.callee_name(ctx), tables).expect("the reference is checked");
    if callee.signature(ctx) == call.signature(ctx) { Ok(()) } else { verify_err_noloc!("the callee has another type") }
}

/// Allocates a buffer, given the size of each dynamic dimension.
#[def_op(
    name = "memref.alloc",
    ins(sizes: Variadic<DynamicSizesOf<memref>>, alignment: Optional<Attr<U64Attr>> where PowerOfTwo),
    outs(memref: MemRefType),
    traits(Allocates<memref>),
    format("(" $sizes ")" ("align" $alignment^)? ":" type($memref)),
)]
pub struct AllocOp;

#[def_constraint("an index for each dynamic dimension of {memref}")]
fn dynamic_sizes_of(ctx: &Context, memref: TypeHandle) -> Option<ods::TypeList> {
    Some(vec![index(ctx); memref.deref(ctx).downcast_ref::<MemRefType>()?.dynamic_dimensions()].into())
}
