//! Intrinsics on floats.

use ods::{def_class, def_constraint, def_op};
use pliron::context::Context;

use crate::{constraints::*, intrinsics::Intrinsic};

/// An intrinsic on one float.
#[def_class(
    params(intrinsic, overloads = [$res]),
    class(Intrinsic(intrinsic = #intrinsic, overloads = #overloads)),
    ins(arg: FloatLike),
    outs(res: TypeOf<arg>),
    traits(Pure),
)]
struct UnaryFloat;

/// An intrinsic on two floats.
#[def_class(
    params(intrinsic),
    class(Intrinsic(intrinsic = #intrinsic, overloads = [$res])),
    ins(lhs: FloatLike, rhs: TypeOf<lhs>),
    outs(res: TypeOf<lhs>),
    traits(Pure),
)]
struct BinaryFloat;

/// An intrinsic that rounds a float to an integer.
#[def_class(
    params(intrinsic),
    class(UnaryFloat(intrinsic = #intrinsic, overloads = [$res, $arg])),
    outs(res: IntegerLike where ShapedLike<arg>),
)]
struct RoundToInt;

/// A conversion that rounds, and heeds the floating-point environment.
#[def_class(
    params(intrinsic, from),
    class(Intrinsic(intrinsic = #intrinsic, overloads = [$res, $arg])),
    ins(
        arg: #from,
        rounding: Attr<StringAttr> where RoundingMode,
        exceptions: Attr<StringAttr> where ExceptionBehavior,
    ),
    outs(res: FloatLike where ShapedLike<arg>),
)]
struct Constrained;

#[def_constraint("`round.` and then `dynamic`, `tonearest`, `tonearestaway`, `downward`, `upward` or `towardzero`")]
fn rounding_mode(_ctx: &Context, value: &str) -> bool {
    value.strip_prefix("round.").is_some_and(|mode| {
        mode == "dynamic" || crate::constraints::STATIC_ROUNDING.split(' ').any(|known| known == mode)
    })
}

#[def_constraint("`fpexcept.` and then `ignore`, `maytrap` or `strict`")]
fn exception_behavior(_ctx: &Context, value: &str) -> bool {
    crate::constraints::EXCEPTION_BEHAVIORS.split(' ').any(|known| Some(known) == value.strip_prefix("fpexcept."))
}

/// The absolute value.
#[def_op(name = "llvm_intr.fabs", class(UnaryFloat(intrinsic = "llvm.fabs")))]
pub struct FAbsOp;

/// The square root.
#[def_op(name = "llvm_intr.sqrt", class(UnaryFloat(intrinsic = "llvm.sqrt")))]
pub struct SqrtOp;

/// The sine.
#[def_op(name = "llvm_intr.sin", class(UnaryFloat(intrinsic = "llvm.sin")))]
pub struct SinOp;

/// The cosine.
#[def_op(name = "llvm_intr.cos", class(UnaryFloat(intrinsic = "llvm.cos")))]
pub struct CosOp;

/// The tangent.
#[def_op(name = "llvm_intr.tan", class(UnaryFloat(intrinsic = "llvm.tan")))]
pub struct TanOp;

/// The sine and the cosine.
#[def_op(name = "llvm_intr.sincos", class(UnaryFloat(intrinsic = "llvm.sincos")), outs(cos: TypeOf<arg>))]
pub struct SinCosOp;

/// The inverse sine.
#[def_op(name = "llvm_intr.asin", class(UnaryFloat(intrinsic = "llvm.asin")))]
pub struct ASinOp;

/// The inverse cosine.
#[def_op(name = "llvm_intr.acos", class(UnaryFloat(intrinsic = "llvm.acos")))]
pub struct ACosOp;

/// The inverse tangent.
#[def_op(name = "llvm_intr.atan", class(UnaryFloat(intrinsic = "llvm.atan")))]
pub struct ATanOp;

/// The angle of the point whose y is `lhs` and whose x is `rhs`.
#[def_op(name = "llvm_intr.atan2", class(BinaryFloat(intrinsic = "llvm.atan2")))]
pub struct ATan2Op;

/// The hyperbolic sine.
#[def_op(name = "llvm_intr.sinh", class(UnaryFloat(intrinsic = "llvm.sinh")))]
pub struct SinhOp;

/// The hyperbolic cosine.
#[def_op(name = "llvm_intr.cosh", class(UnaryFloat(intrinsic = "llvm.cosh")))]
pub struct CoshOp;

/// The hyperbolic tangent.
#[def_op(name = "llvm_intr.tanh", class(UnaryFloat(intrinsic = "llvm.tanh")))]
pub struct TanhOp;

/// e to the power `arg`.
#[def_op(name = "llvm_intr.exp", class(UnaryFloat(intrinsic = "llvm.exp")))]
pub struct ExpOp;

/// 2 to the power `arg`.
#[def_op(name = "llvm_intr.exp2", class(UnaryFloat(intrinsic = "llvm.exp2")))]
pub struct Exp2Op;

/// 10 to the power `arg`.
#[def_op(name = "llvm_intr.exp10", class(UnaryFloat(intrinsic = "llvm.exp10")))]
pub struct Exp10Op;

/// The natural logarithm.
#[def_op(name = "llvm_intr.log", class(UnaryFloat(intrinsic = "llvm.log")))]
pub struct LogOp;

/// The logarithm to base 2.
#[def_op(name = "llvm_intr.log2", class(UnaryFloat(intrinsic = "llvm.log2")))]
pub struct Log2Op;

/// The logarithm to base 10.
#[def_op(name = "llvm_intr.log10", class(UnaryFloat(intrinsic = "llvm.log10")))]
pub struct Log10Op;

/// `lhs` to the power `rhs`.
#[def_op(name = "llvm_intr.pow", class(BinaryFloat(intrinsic = "llvm.pow")))]
pub struct PowOp;

/// `arg` to an integer power.
#[def_op(name = "llvm_intr.powi", class(UnaryFloat(intrinsic = "llvm.powi", overloads = [$res, $power])),
    ins(power: AnyInteger))]
pub struct PowIOp;

/// `arg` times 2 to the power `exponent`.
#[def_op(name = "llvm_intr.ldexp", class(UnaryFloat(intrinsic = "llvm.ldexp", overloads = [$res, $exponent])),
    ins(exponent: IntegerLike where ShapedLike<arg>))]
pub struct LdexpOp;

/// Splits a float into a fraction and a power of 2.
#[def_op(name = "llvm_intr.frexp", class(UnaryFloat(intrinsic = "llvm.frexp", overloads = [$res, $exponent])),
    outs(exponent: IntegerLike where ShapedLike<arg>))]
pub struct FrexpOp;

/// Rounds up to a whole number.
#[def_op(name = "llvm_intr.ceil", class(UnaryFloat(intrinsic = "llvm.ceil")))]
pub struct CeilOp;

/// Rounds down to a whole number.
#[def_op(name = "llvm_intr.floor", class(UnaryFloat(intrinsic = "llvm.floor")))]
pub struct FloorOp;

/// Rounds toward zero to a whole number.
#[def_op(name = "llvm_intr.trunc", class(UnaryFloat(intrinsic = "llvm.trunc")))]
pub struct FTruncOp;

/// Rounds to the nearest whole number, and a tie away from zero.
#[def_op(name = "llvm_intr.round", class(UnaryFloat(intrinsic = "llvm.round")))]
pub struct RoundOp;

/// Rounds to the nearest whole number, and a tie to the even one.
#[def_op(name = "llvm_intr.roundeven", class(UnaryFloat(intrinsic = "llvm.roundeven")))]
pub struct RoundEvenOp;

/// Rounds to a whole number as C's `rint` does.
#[def_op(name = "llvm_intr.rint", class(UnaryFloat(intrinsic = "llvm.rint")))]
pub struct RintOp;

/// Rounds to a whole number as C's `nearbyint` does.
#[def_op(name = "llvm_intr.nearbyint", class(UnaryFloat(intrinsic = "llvm.nearbyint")))]
pub struct NearbyIntOp;

/// Rounds to an integer as C's `lrint` does.
#[def_op(name = "llvm_intr.lrint", class(RoundToInt(intrinsic = "llvm.lrint")))]
pub struct LrintOp;

/// Rounds to an integer as C's `llrint` does.
#[def_op(name = "llvm_intr.llrint", class(RoundToInt(intrinsic = "llvm.llrint")))]
pub struct LlrintOp;

/// Rounds to an integer as C's `lround` does.
#[def_op(name = "llvm_intr.lround", class(RoundToInt(intrinsic = "llvm.lround")))]
pub struct LroundOp;

/// Rounds to an integer as C's `llround` does.
#[def_op(name = "llvm_intr.llround", class(RoundToInt(intrinsic = "llvm.llround")))]
pub struct LlroundOp;

/// `lhs` with the sign of `rhs`.
#[def_op(name = "llvm_intr.copysign", class(BinaryFloat(intrinsic = "llvm.copysign")))]
pub struct CopySignOp;

/// The greater of two floats, passing over a NaN.
#[def_op(name = "llvm_intr.maxnum", class(BinaryFloat(intrinsic = "llvm.maxnum")), traits(Commutative))]
pub struct MaxNumOp;

/// The lesser of two floats, passing over a NaN.
#[def_op(name = "llvm_intr.minnum", class(BinaryFloat(intrinsic = "llvm.minnum")), traits(Commutative))]
pub struct MinNumOp;

/// The greater of two floats, or a NaN if either is one.
#[def_op(name = "llvm_intr.maximum", class(BinaryFloat(intrinsic = "llvm.maximum")), traits(Commutative))]
pub struct MaximumOp;

/// The lesser of two floats, or a NaN if either is one.
#[def_op(name = "llvm_intr.minimum", class(BinaryFloat(intrinsic = "llvm.minimum")), traits(Commutative))]
pub struct MinimumOp;

/// `lhs * rhs + addend`, rounded once.
#[def_op(name = "llvm_intr.fma", class(BinaryFloat(intrinsic = "llvm.fma")), ins(addend: TypeOf<lhs>))]
pub struct FmaOp;

/// `lhs * rhs + addend`, rounded once or twice.
#[def_op(name = "llvm_intr.fmuladd", class(BinaryFloat(intrinsic = "llvm.fmuladd")), ins(addend: TypeOf<lhs>))]
pub struct FMulAddOp;

/// Whether a float is in one of `classes`, which has a bit for each.
#[def_op(name = "llvm_intr.is_fpclass", class(UnaryFloat(intrinsic = "llvm.is.fpclass", overloads = [$arg])),
    ins(classes: Attr<U32Attr> where InRange<0, 1023>), outs(res: ComparisonOf<arg>))]
pub struct IsFpClassOp;

/// Converts a signed integer to a float, heeding the floating-point environment.
#[def_op(name = "llvm_intr.constrained_sitofp",
    class(Constrained(intrinsic = "llvm.experimental.constrained.sitofp", from = IntegerLike)))]
pub struct ConstrainedSIToFPOp;

/// Converts an unsigned integer to a float, heeding the floating-point environment.
#[def_op(name = "llvm_intr.constrained_uitofp",
    class(Constrained(intrinsic = "llvm.experimental.constrained.uitofp", from = IntegerLike)))]
pub struct ConstrainedUIToFPOp;

/// Rounds a float to a narrower format, heeding the floating-point environment.
#[def_op(name = "llvm_intr.constrained_fptrunc",
    class(Constrained(intrinsic = "llvm.experimental.constrained.fptrunc", from = FloatLike)),
    outs(res: FloatLike where ShapedLike<arg> + Truncates<arg>))]
pub struct ConstrainedFPTruncOp;

/// Converts a float to a wider format, heeding the floating-point environment.
#[def_op(name = "llvm_intr.constrained_fpext",
    class(Intrinsic(intrinsic = "llvm.experimental.constrained.fpext", overloads = [$res, $arg])),
    ins(arg: FloatLike, exceptions: Attr<StringAttr> where ExceptionBehavior),
    outs(res: FloatLike where ShapedLike<arg> + Extends<arg>))]
pub struct ConstrainedFPExtOp;
