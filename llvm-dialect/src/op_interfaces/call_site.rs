//! What calls, invokes and `callbr`s share, and the values that terminators define.

use alloc::{string::String, vec::Vec};

use pliron::{
    builtin::{attributes::TypeAttr, op_interfaces::CallOpCallable},
    context::{Context, Ptr},
    operation::Operation,
    r#type::{TypeHandle, Typed, TypedHandle},
    value::Value,
};

use crate::{
    attributes::{Bundle, CallingConvAttr, FastmathFlags},
    constraints::result_of,
    llvm_attrs::{LlvmAttributesAttr, ParamAttrsAttr},
    types::{FuncType, TokenType},
};

/// What a call site calls.
#[derive(Clone)]
pub enum CallTarget {
    /// A function, by name or by address.
    Function(CallOpCallable, TypedHandle<FuncType>),
    /// An intrinsic, by its full name.
    Intrinsic(String, TypedHandle<FuncType>),
    /// Inline assembly.
    Asm {
        /// How the assembly takes its arguments and gives its results.
        constraints: String,
        /// The type of its result.
        result_type: TypeHandle,
    },
}

impl CallTarget {
    /// The type that the call returns, which may be `void`.
    pub fn result_type(&self, ctx: &Context) -> TypeHandle {
        match self {
            Self::Function(_, ty) | Self::Intrinsic(_, ty) => ty.deref(ctx).result_type(),
            Self::Asm { result_type, .. } => *result_type,
        }
    }
}

/// Everything that a call site passes to its target.
#[derive(Clone)]
pub struct CallDetails {
    /// The arguments.
    pub args: Vec<Value>,
    /// The operand bundles.
    pub bundles: Vec<Bundle>,
    /// The operands of all bundles, in order.
    pub bundle_operands: Vec<Value>,
    /// The calling convention.
    pub calling_conv: CallingConvAttr,
    /// The attributes of the whole call.
    pub attrs: LlvmAttributesAttr,
    /// The attributes of the result and the arguments.
    pub param_attrs: ParamAttrsAttr,
    /// The fast-math flags.
    pub fastmath: FastmathFlags,
}

impl CallDetails {
    /// Each bundle's tag and operands.
    pub fn each_bundle(&self) -> impl Iterator<Item = (&[u8], &[Value])> {
        Bundle::divide(&self.bundles, &self.bundle_operands)
    }
}

interface! {
    /// An op that names something to call.
    pub trait HasCallTarget {
        /// What the op calls.
        fn call_target(&self, ctx: &Context) -> CallTarget;
    }
}

interface! {
    /// A call, an invoke or a `callbr`, of any kind of target.
    pub trait CallSite: [HasCallTarget] {
        /// What the op passes.
        fn call_details(&self, ctx: &Context) -> CallDetails;
    }
}

/// Marks, in `data(..)`, a terminator that defines a value in LLVM. The op itself has no result.
#[derive(Clone, Copy, Debug)]
pub struct TerminatorValue {
    /// Whether the value exists only on the edge to the first successor, where an
    /// [`InvokeResultOp`](crate::ops::InvokeResultOp) yields it. Otherwise a
    /// [`TerminatorResultOp`](crate::ops::TerminatorResultOp) does, for every edge.
    pub first_edge_only: bool,
    /// The attribute field that holds the value's type, or a function type that returns it.
    /// Without one the value is a token.
    pub typed_by: Option<u8>,
}

impl TerminatorValue {
    /// The mark on `op`'s declaration.
    pub fn of(ctx: &Context, op: Ptr<Operation>) -> Option<&'static Self> {
        ods::def_of(ctx, op)?.data()
    }

    /// The type of `op`'s value, which is `void` if it has none. `None` means that `op` is malformed.
    pub fn value_type(&self, ctx: &Context, op: Ptr<Operation>) -> Option<TypeHandle> {
        let Some(field) = self.typed_by else { return Some(TokenType::get(ctx).into()) };
        let key = ods::def_of(ctx, op)?.fields.get(usize::from(field))?.attr()?.key;
        let ty = op.deref(ctx).attributes.get::<TypeAttr>(key)?.get_type(ctx);
        Some(result_of(ctx, ty).unwrap_or(ty))
    }
}
