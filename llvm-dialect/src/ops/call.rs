//! Calls. Each is one kind of target (function, intrinsic or assembly) reached in one way
//! (plainly, with an unwind edge, or with further destinations).

use alloc::vec::Vec;
use core::ops::Range;

use ods::{def_class, def_op};
use pliron::{
    basic_block::BasicBlock,
    builtin::{
        attributes::StringAttr,
        op_interfaces::{CallOpCallable, CallOpInterface},
    },
    context::{Context, Ptr},
    identifier::Identifier,
    r#type::{TypeHandle, TypedHandle},
    value::Value,
};

use super::FuncOp;
use crate::{
    attributes::{BundlesAttr, CallingConvAttr, FastmathFlags, FastmathFlagsAttr, TailKindAttr},
    constraints::{AnyValue, IntrinsicName, ResultOf, StructOf},
    directives::{AsmAttrs, AsmCall, Bundles, Callee, CallingConv, FunctionAttrs, FunctionCall, IntrinsicCall},
    ll,
    llvm_attrs::{LlvmAttributesAttr, ParamAttrsAttr},
    op_interfaces::{CallDetails, CallSite, CallTarget, HasCallTarget, TerminatorValue},
    rules,
    types::{FuncType, PointerType},
};

/// What every call passes.
#[def_class(
    ins(
        #[accessor = arguments]
        args: Variadic<AnyType>,
        bundle_operands: Variadic<AnyType>,
        bundles: Attr<BundlesAttr> = Vec::new(),
        calling_conv: Attr<CallingConvAttr> = CallingConvAttr::C,
        /// The attributes of the whole call.
        attrs: Attr<LlvmAttributesAttr> = Default::default(),
        /// The attributes of the result and the arguments.
        param_attrs: Attr<ParamAttrsAttr> = Default::default(),
        fastmath_flags: Attr<FastmathFlagsAttr> = FastmathFlags::empty(),
    ),
    traits(unchecked CallSite {
        fn call_details(&self, ctx: &Context) -> CallDetails {
            CallDetails {
                args: self.arguments(ctx),
                bundles: self.bundles(ctx),
                bundle_operands: self.bundle_operands(ctx),
                calling_conv: self.calling_conv(ctx),
                attrs: self.attrs(ctx),
                param_attrs: self.param_attrs(ctx),
                fastmath: self.fastmath_flags(ctx),
            }
        }
    }),
    verify = rules::call_site,
)]
struct Passing;

/// A call in both syntaxes: `target` and `ll_target` are what it calls, and the rest is how.
#[def_class(
    params(target, signature, edges, ll_start, ll_target, ll_edges),
    class(Passing),
    format(#target (" " $fastmath_flags^)? " (" $args ")"
        custom<Bundles>($bundles, $bundle_operands) #edges " : " #signature),
    syntax(ll: #ll_start ($fastmath_flags^)? custom<CallingConv>($calling_conv) #ll_target custom<FunctionAttrs>($attrs)
        custom<Bundles>($bundles, typed($bundle_operands)) #ll_edges),
)]
struct Call;

/// The address of a function, or its name.
#[def_class(
    ins(
        /// The function, in a direct call.
        #[accessor = callee_name]
        callee: Optional<SymbolRef<FuncOp>>,
        /// The function's address, in an indirect call.
        callee_pointer: Optional<PointerType>,
        #[key = "builtin_callee_type"]
        #[accessor = signature]
        callee_type: Attr<TypeAttrOf<FuncType>>,
    ),
    verify = |op, ctx| rules::one_callee(op.callee_name(ctx).is_some(), op.callee_pointer(ctx).is_some()),
)]
struct FunctionFields;

/// A call of a function.
#[def_class(
    params(edges, ll_start, ll_edges),
    class(FunctionFields, Call(
        target = $callee $callee_pointer,
        signature = $callee_type,
        ll_target = custom<FunctionCall>($callee, typed($callee_pointer), $callee_type, typed($args), $param_attrs),
        edges = #edges, ll_start = #ll_start, ll_edges = #ll_edges,
    )),
    traits(
        unchecked CallOpInterface {
            fn callee(&self, ctx: &Context) -> CallOpCallable {
                match self.callee_name(ctx) {
                    Some(name) => CallOpCallable::Direct(name),
                    None => CallOpCallable::Indirect(self.callee_pointer(ctx).expect("the op is verified")),
                }
            }

            fn arg_range(&self, ctx: &Context) -> Range<usize> {
                let def = <Self as ods::DeclaredOp>::DEF;
                ods::field_range(ctx, def, self.op, def.field("args").expect("the class declares it"))
            }
        },
        unchecked HasCallTarget {
            fn call_target(&self, ctx: &Context) -> CallTarget {
                CallTarget::Function(self.callee(ctx), self.signature(ctx))
            }
        },
    ),
    data(Callee::Function),
    verify_symbols = |op, ctx, symbols| rules::callee(op, op.attrs(ctx), ctx, symbols),
)]
struct OfFunction;

/// A call of an intrinsic, which needs no declaration.
#[def_class(
    params(edges, ll_start, ll_edges),
    class(Call(
        target = "@" $intrinsic,
        signature = $callee_type,
        ll_target = custom<IntrinsicCall>($intrinsic, $callee_type, typed($args), $param_attrs),
        edges = #edges, ll_start = #ll_start, ll_edges = #ll_edges,
    )),
    ins(
        /// The full name, such as `llvm.ctpop.i32`.
        #[key = "llvm_intrinsic_name"]
        intrinsic: Attr<StringAttr> where IntrinsicName,
        #[key = "llvm_intrinsic_type"]
        callee_type: Attr<TypeAttrOf<FuncType>>,
        #[key = "llvm_intrinsic_attrs"]
        attrs: Attr<LlvmAttributesAttr> = Default::default(),
        #[key = "llvm_intrinsic_fastmath_flags"]
        fastmath_flags: Attr<FastmathFlagsAttr> = FastmathFlags::empty(),
    ),
    traits(unchecked HasCallTarget {
        fn call_target(&self, ctx: &Context) -> CallTarget {
            CallTarget::Intrinsic(self.intrinsic(ctx), self.callee_type(ctx))
        }
    }),
    data(Callee::Intrinsic),
)]
struct OfIntrinsic;

/// A call of inline assembly.
#[def_class(
    params(edges, ll_start, ll_edges),
    class(Call(
        target = $template "," $constraints "side_effects" "=" value($side_effects) " " custom<AsmAttrs>($attrs),
        signature = $return_type,
        ll_target = custom<AsmCall>($return_type, $side_effects, $align_stack, $intel_dialect, $can_unwind,
            $template, $constraints, typed($args), $param_attrs),
        edges = #edges, ll_start = #ll_start, ll_edges = #ll_edges,
    )),
    ins(
        return_type: Attr<TypeAttr>,
        /// The assembly text.
        template: Attr<StringAttr>,
        /// How the assembly takes its arguments and gives its results.
        constraints: Attr<StringAttr>,
        /// It has effects that the constraints do not show.
        side_effects: Flag,
        /// It needs an aligned stack.
        align_stack: Flag,
        /// It is in Intel's syntax.
        intel_dialect: Flag,
        /// It may throw.
        can_unwind: Flag,
    ),
    traits(unchecked HasCallTarget {
        fn call_target(&self, ctx: &Context) -> CallTarget {
            CallTarget::Asm { constraints: self.constraints(ctx), result_type: self.return_type(ctx) }
        }
    }),
    data(Callee::Asm),
)]
struct OfAsm;

/// A call that continues with the next op. It has one result, of type `void` if there is no value.
#[def_class(
    params(of, result),
    class(#of(edges = "", ll_start = ($tail^)? "call", ll_edges = "")),
    ins(tail: Optional<Attr<TailKindAttr>>),
    outs(res: #result),
    verify = |op, ctx| rules::tail_call(&op, op.tail(ctx), ctx),
)]
struct Plain;

/// A call that continues at `normal_dest`, or at `unwind_dest` if the target throws.
#[def_class(
    params(of, typed_by = $callee_type),
    class(#of(
        edges = "to" $normal_dest "unwind" $unwind_dest,
        ll_start = "invoke",
        ll_edges = indent(newline "to" "label" $normal_dest "unwind" "label" $unwind_dest),
    )),
    successors(normal_dest: Successor(normal_operands), unwind_dest: Successor(unwind_operands)),
    data(TerminatorValue { first_edge_only: true, typed_by: Some(#typed_by) }),
)]
struct Invoking;

/// A call that continues at `default_dest`, or jumps to one of `indirect_dests`.
#[def_class(
    params(of, typed_by = $callee_type),
    class(#of(
        edges = "to" $default_dest " [" $indirect_dests "]",
        ll_start = "callbr",
        ll_edges = indent(newline "to" "label" $default_dest " [" ("label" $indirect_dests),* "]"),
    )),
    successors(default_dest: Successor(default_operands), indirect_dests: Variadic<Successor(indirect_operands)>),
    data(TerminatorValue { first_edge_only: false, typed_by: Some(#typed_by) }),
)]
struct Branching;

/// Calls a function.
#[def_op(
    name = "llvm.call",
    class(Plain(of = OfFunction, result = ResultOf<callee_type>)),
    builders(pub(crate) build(callee, callee_pointer, callee_type, args)),
)]
pub struct CallOp;

/// Calls an intrinsic by name.
#[def_op(
    name = "llvm.call_intrinsic",
    class(Plain(of = OfIntrinsic, result = ResultOf<callee_type>)),
    builders(pub(crate) build(intrinsic, callee_type, args)),
)]
pub struct CallIntrinsicOp;

/// Runs inline assembly.
#[def_op(
    name = "llvm.inline_asm",
    class(Plain(of = OfAsm, result = TypeOf<return_type>)),
    builders(pub(crate) build(return_type, args, template, constraints, side_effects)),
)]
pub struct InlineAsmOp;

/// Calls a function that may throw. An [`InvokeResultOp`] in `normal_dest` yields the result.
#[def_op(
    name = "llvm.invoke",
    class(Invoking(of = OfFunction)),
    builders(pub(crate) build(callee, callee_pointer, callee_type, args, normal_dest, normal_operands, unwind_dest, unwind_operands)),
)]
pub struct InvokeOp;

/// Calls an intrinsic that may throw.
#[def_op(
    name = "llvm.invoke_intrinsic",
    class(Invoking(of = OfIntrinsic)),
    builders(new(intrinsic, callee_type, args, normal_dest, normal_operands, unwind_dest, unwind_operands)),
)]
pub struct InvokeIntrinsicOp;

/// Runs inline assembly that may throw.
#[def_op(
    name = "llvm.invoke_asm",
    class(Invoking(of = OfAsm, typed_by = $return_type)),
    builders(new(return_type, args, template, constraints, normal_dest, normal_operands, unwind_dest, unwind_operands)),
)]
pub struct InvokeAsmOp;

/// Runs inline assembly that may jump. A [`TerminatorResultOp`] just before it yields the result.
#[def_op(
    name = "llvm.callbr",
    class(Branching(of = OfAsm, typed_by = $return_type)),
    builders(new(return_type, args, template, constraints, default_dest, default_operands, indirect_dests, indirect_operands)),
)]
pub struct CallBrOp;

/// Calls an intrinsic that may jump.
#[def_op(
    name = "llvm.callbr_intrinsic",
    class(Branching(of = OfIntrinsic)),
    builders(new(intrinsic, callee_type, args, default_dest, default_operands, indirect_dests, indirect_operands)),
)]
pub struct CallBrIntrinsicOp;

/// Yields the result of an invoke, in a block that only its normal edge enters.
///
/// It declares no effects, so that it stays when it is unused: it holds the invoke's name, and marks
/// a block that `.ll` does not have.
#[def_op(
    name = "llvm.invoke_result",
    outs(res: AnyValue),
    format(":" type($res)),
    verify = rules::invoke_result,
)]
pub struct InvokeResultOp;

/// Yields the value of the `callbr` or `catchswitch` that follows it, for use on and after its edges.
#[def_op(
    name = "llvm.terminator_result",
    outs(res: AnyValue),
    format(":" type($res)),
    verify = rules::terminator_result,
)]
pub struct TerminatorResultOp;

/// Yields all the results of one op as the struct that LLVM's instruction gives.
#[def_op(
    name = "llvm.struct_of_results",
    ins(values: Variadic<AnyValue>),
    outs(res: StructOf<values>),
    traits(Pure),
    format($values ":" type($res)),
    verify = rules::struct_of_results,
)]
pub struct StructOfResultsOp;

fn split(callee: CallOpCallable) -> (Option<Identifier>, Option<Value>) {
    match callee {
        CallOpCallable::Direct(name) => (Some(name), None),
        CallOpCallable::Indirect(pointer) => (None, Some(pointer)),
    }
}

impl CallOp {
    /// Builds the op.
    pub fn new(ctx: &mut Context, callee: CallOpCallable, callee_ty: TypedHandle<FuncType>, args: Vec<Value>) -> Self {
        let (name, pointer) = split(callee);
        Self::build(ctx, name, pointer, callee_ty, args)
    }
}

impl CallIntrinsicOp {
    /// Builds the op.
    pub fn new(
        ctx: &mut Context,
        intrinsic_name: StringAttr,
        intrinsic_type: TypedHandle<FuncType>,
        operands: Vec<Value>,
    ) -> Self {
        Self::build(ctx, intrinsic_name.into(), intrinsic_type, operands)
    }
}

impl InlineAsmOp {
    /// Builds the op.
    pub fn new(
        ctx: &mut Context,
        result_ty: TypeHandle,
        inputs: Vec<Value>,
        asm_template: &str,
        constraints: &str,
        side_effects: bool,
    ) -> Self {
        Self::build(ctx, result_ty, inputs, asm_template.into(), constraints.into(), side_effects)
    }
}

impl InvokeOp {
    /// Builds the op. Each destination comes with the values passed to it.
    pub fn new(
        ctx: &mut Context,
        callee: CallOpCallable,
        callee_ty: TypedHandle<FuncType>,
        args: Vec<Value>,
        normal: (Ptr<BasicBlock>, Vec<Value>),
        unwind: (Ptr<BasicBlock>, Vec<Value>),
    ) -> Self {
        let (name, pointer) = split(callee);
        Self::build(ctx, name, pointer, callee_ty, args, normal.0, normal.1, unwind.0, unwind.1)
    }
}
