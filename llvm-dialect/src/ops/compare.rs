//! Comparisons and choices between values.

use ods::def_op;
use pliron::{
    builtin::{op_interfaces::SameOperandsType, type_interfaces::FloatTypeInterface, types::IntegerType},
    context::Context,
    value::Value,
};

use super::arith::WithFastmath;
use crate::{
    attributes::{FCmpPredicateAttr, FastmathFlags, FastmathFlagsAttr, ICmpPredicateAttr},
    constraints::*,
    folds, ll,
    op_interfaces::{ScalarOrVectorOpdImpls, ScalarOrVectorRes},
};

/// Compares two integers or pointers.
#[def_op(
    name = "llvm.icmp",
    ins(
        predicate: Attr<ICmpPredicateAttr>,
        lhs: AnyOf<IntegerLike, PointerLike>,
        rhs: TypeOf<lhs>,
        /// The result is poison if the operands' signs differ.
        samesign: Flag,
    ),
    outs(res: ComparisonOf<lhs>),
    traits(Pure, unchecked SameOperandsType, unchecked ScalarOrVectorRes<IntegerType, 0>),
    format($lhs " <" $predicate ">" $rhs ":" type($res)),
    syntax(ll: "icmp" $samesign $predicate typed($lhs) "," $rhs),
    fold = folds::icmp,
)]
pub struct ICmpOp;

/// Compares two floats.
#[def_op(
    name = "llvm.fcmp",
    class(WithFastmath),
    ins(predicate: Attr<FCmpPredicateAttr>, lhs: FloatLike, rhs: TypeOf<lhs>),
    outs(res: ComparisonOf<lhs>),
    traits(
        Pure,
        unchecked SameOperandsType,
        unchecked ScalarOrVectorRes<IntegerType, 0>,
        unchecked ScalarOrVectorOpdImpls<dyn FloatTypeInterface, 0>,
    ),
    format($fastmath $lhs " <" $predicate ">" $rhs ":" type($res)),
    syntax(ll: "fcmp" ($fastmath^)? $predicate typed($lhs) "," $rhs),
    fold = folds::fcmp(lhs, rhs, predicate, fastmath, type(res)),
)]
pub struct FCmpOp;

/// Picks one of two values, lane by lane if `condition` is a vector.
#[def_op(
    name = "llvm.select",
    ins(
        condition: IntegerLike where ConditionFor<true_value>,
        true_value: AllOf<AnyValue, Not<Token>>,
        false_value: TypeOf<true_value>,
        #[key = "llvm_select_fast_math_flags"]
        fastmath: Attr<FastmathFlagsAttr> = FastmathFlags::empty(),
    ),
    outs(res: TypeOf<true_value> where FitsFastmath<fastmath>),
    traits(Pure),
    format(($fastmath^)? " " $condition "?" $true_value ":" $false_value ":" type($res)),
    syntax(ll: "select" ($fastmath^)? typed($condition) "," typed($true_value) "," typed($false_value)),
)]
pub struct SelectOp;

impl SelectOp {
    /// Builds the op with these flags.
    pub fn new_with_fast_math_flags(
        ctx: &mut Context,
        cond: Value,
        true_val: Value,
        false_val: Value,
        flags: FastmathFlagsAttr,
    ) -> Self {
        Self::new(ctx, cond, true_val, false_val).with_fastmath(ctx, flags.0)
    }
}

/// Gives `arg`, and holds the flags and metadata of the phi that `arg` stands for.
///
/// A phi is a block argument, which has no attributes. One that needs some has this op at the head of
/// its block, and is used only through it. On any other operand the op means nothing.
#[def_op(
    name = "llvm.phi",
    class(WithFastmath),
    ins(arg: AnyValue),
    outs(res: TypeOf<arg> where FitsFastmath<fastmath>),
    traits(Pure),
    format($fastmath $arg ":" type($res)),
    fold = folds::identity(arg),
)]
pub struct PhiOp;
