//! Intrinsics as typed ops.
//!
//! The class [`Intrinsic`] declares one, in any crate. The feature `intrinsics` adds ops for LLVM's
//! common ones. A call that no typed op can hold is a [`CallIntrinsicOp`].

mod call;
mod import;
mod mangling;
#[cfg(feature = "intrinsics")]
mod ops;

use ods::def_class;
use pliron::{
    context::{Context, Ptr},
    derive::op_interface,
    op::Op,
    operation::Operation,
    result::Result,
};

pub use call::{Argument, Call};

#[doc(hidden)]
pub use crate::rules::lacks_types;
pub use import::type_calls;
#[cfg(feature = "intrinsics")]
pub use ops::*;

use crate::ops::CallIntrinsicOp;

/// An op that stands for a call of `intrinsic`.
///
/// The op's own `ins` are the arguments, in order. An attribute among them is an immediate: a flag is
/// an `i1`, a number is itself, and a string is a metadata string. Several `outs` are the fields of a
/// returned struct. `overloads` lists the fields whose types are spelled after the name.
#[def_class(
    params(intrinsic, overloads = []),
    ins(
        /// Whether the call is marked `tail` or `notail`.
        #[key = "llvm_intrinsic_tail"]
        tail: Optional<Attr<crate::attributes::TailKindAttr>>,
        /// What the call may assume or approximate.
        #[key = "llvm_intrinsic_fastmath_flags"]
        fastmath_flags: Attr<crate::attributes::FastmathFlagsAttr> = crate::attributes::FastmathFlags::empty(),
        /// The attributes of the whole call.
        #[key = "llvm_intrinsic_attrs"]
        attrs: Attr<crate::llvm_attrs::LlvmAttributesAttr> = ::core::default::Default::default(),
        /// The attributes of the result and the arguments, such as an access's `align`.
        #[key = "llvm_intrinsic_param_attrs"]
        param_attrs: Attr<crate::llvm_attrs::ParamAttrsAttr> = ::core::default::Default::default(),
    ),
    traits(crate::intrinsics::IntrinsicInterface),
    data(crate::intrinsics::IntrinsicDef { name: #intrinsic, overloads: &#overloads }),
)]
pub struct Intrinsic;

/// The fields of [`Intrinsic`], which a [`CallIntrinsicOp`] has under the same names.
const CALL_FIELDS: [&str; 4] = ["tail", "fastmath_flags", "attrs", "param_attrs"];

/// What the class [`Intrinsic`] records of an op, in its `data(..)`.
#[derive(Clone, Copy, Debug)]
pub struct IntrinsicDef {
    /// The name without types, such as `llvm.ctpop`.
    pub name: &'static str,
    /// The indices of the fields whose types follow the name.
    pub overloads: &'static [u8],
}

/// An op of the class [`Intrinsic`].
#[op_interface]
pub trait IntrinsicInterface {
    /// The call that the op stands for.
    fn as_call(&self, ctx: &Context) -> Call {
        Call::of(ctx, self.get_operation()).expect("the op is verified")
    }

    /// Holds the op to the rules of that call.
    fn verify(op: &dyn Op, ctx: &Context) -> Result<()>
    where
        Self: Sized,
    {
        let op = op.get_operation();
        Call::of(ctx, op).and_then(|call| crate::rules::typed_intrinsic(ctx, op, &call)).map_err(|mut error| {
            error.loc = op.deref(ctx).loc().clone();
            error
        })
    }
}

/// Whether `op` calls an intrinsic of `family`, as a typed op or by name. `llvm.lifetime` is the family
/// of `llvm.lifetime.start.p0`, and so is `llvm.lifetime.start`.
pub fn calls(ctx: &Context, op: Ptr<Operation>, family: &str) -> bool {
    let belongs = |name: &str| name.strip_prefix(family).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    match Operation::get_op::<CallIntrinsicOp>(op, ctx) {
        Some(call) => belongs(&call.intrinsic(ctx)),
        None => ods::def_of(ctx, op).and_then(|def| def.data::<IntrinsicDef>()).is_some_and(|def| belongs(def.name)),
    }
}
