//! Arithmetic and bitwise instructions.

use ods::{def_class, def_op};
use pliron::{
    builtin::{op_interfaces, type_interfaces::FloatTypeInterface, types::IntegerType},
    context::Context,
    value::Value,
};

use crate::{
    attributes::FastmathFlagsAttr,
    constraints::{AnyValue, FloatLike, SignlessLike},
    folds, ll,
    op_interfaces::*,
};

/// An op whose operands and result have one type.
#[def_class(
    traits(
        unchecked op_interfaces::SameOperandsType,
        unchecked op_interfaces::SameResultsType,
        unchecked op_interfaces::SameOperandsAndResultType,
    ),
)]
struct OneType;

/// An op with fast-math flags.
#[def_class(
    ins(
        /// What the op may assume or approximate.
        #[key = "llvm_fast_math_flags"]
        fastmath: Attr<crate::attributes::FastmathFlagsAttr> = crate::attributes::FastmathFlags::empty(),
    ),
    traits(unchecked crate::op_interfaces::FastMathFlags),
)]
pub(crate) struct WithFastmath;

/// An op with wrap flags.
#[def_class(
    ins(
        /// The kinds of wrapping that give poison.
        #[key = "llvm_integer_overflow_flags"]
        flags: Attr<crate::attributes::IntegerOverflowFlagsAttr> = Default::default(),
    ),
)]
pub(crate) struct WithWrapFlags;

/// An op on two integers.
#[def_class(
    params(keyword, effects = Pure),
    class(OneType),
    ins(lhs: SignlessLike, rhs: TypeOf<lhs>),
    outs(res: TypeOf<lhs>),
    traits(#effects, unchecked BinArithOp, unchecked IntBinArithOp, unchecked ScalarOrVectorOpd<IntegerType, 0>),
    format($lhs "," $rhs ":" type($res)),
    syntax(ll: #keyword typed($lhs) "," $rhs),
)]
struct IntOp;

/// An integer op that can promise not to wrap.
#[def_class(
    params(keyword),
    class(IntOp(keyword = #keyword), WithWrapFlags),
    traits(unchecked IntBinArithOpWithOverflowFlag),
    format($lhs "," $rhs " <" $flags ">: " type($res)),
    syntax(ll: #keyword ($flags^)? typed($lhs) "," $rhs),
)]
struct WrappingIntOp;

/// An integer op that can promise to lose no bits.
#[def_class(
    params(keyword, effects = Pure),
    class(IntOp(keyword = #keyword, effects = #effects)),
    ins(
        /// The result is poison if there is a remainder.
        exact: Flag,
    ),
    syntax(ll: #keyword $exact typed($lhs) "," $rhs),
)]
struct ExactIntOp;

/// An op on two floats.
#[def_class(
    params(keyword),
    class(OneType, WithFastmath),
    ins(lhs: FloatLike, rhs: TypeOf<lhs>),
    outs(res: TypeOf<lhs>),
    traits(
        Pure,
        unchecked BinArithOp,
        unchecked FloatBinArithOp,
        unchecked FloatBinArithOpWithFastMathFlags,
        unchecked ScalarOrVectorOpdImpls<dyn FloatTypeInterface, 0>,
    ),
    format($fastmath $lhs "," $rhs ":" type($res)),
    syntax(ll: #keyword ($fastmath^)? typed($lhs) "," $rhs),
)]
struct FloatOp;

/// Integer addition.
#[def_op(name = "llvm.add", class(WrappingIntOp(keyword = "add")), traits(Commutative), fold = folds::add)]
pub struct AddOp;

/// Integer subtraction.
#[def_op(name = "llvm.sub", class(WrappingIntOp(keyword = "sub")), fold = folds::sub)]
pub struct SubOp;

/// Integer multiplication.
#[def_op(name = "llvm.mul", class(WrappingIntOp(keyword = "mul")), traits(Commutative), fold = folds::mul)]
pub struct MulOp;

/// Shifts `lhs` left by `rhs` bits.
#[def_op(name = "llvm.shl", class(WrappingIntOp(keyword = "shl")), fold = folds::shl)]
pub struct ShlOp;

/// Unsigned division.
#[def_op(name = "llvm.udiv", class(ExactIntOp(keyword = "udiv", effects = NoMemoryEffect)), fold = folds::udiv)]
pub struct UDivOp;

/// Signed division, rounding toward zero.
#[def_op(name = "llvm.sdiv", class(ExactIntOp(keyword = "sdiv", effects = NoMemoryEffect)), fold = folds::sdiv)]
pub struct SDivOp;

/// Shifts `lhs` right by `rhs` bits, filling with zeros.
#[def_op(name = "llvm.lshr", class(ExactIntOp(keyword = "lshr")), fold = folds::lshr)]
pub struct LShrOp;

/// Shifts `lhs` right by `rhs` bits, filling with its sign.
#[def_op(name = "llvm.ashr", class(ExactIntOp(keyword = "ashr")), fold = folds::ashr)]
pub struct AShrOp;

/// The remainder of an unsigned division.
#[def_op(name = "llvm.urem", class(IntOp(keyword = "urem", effects = NoMemoryEffect)), fold = folds::urem)]
pub struct URemOp;

/// The remainder of a signed division, with the sign of `lhs`.
#[def_op(name = "llvm.srem", class(IntOp(keyword = "srem", effects = NoMemoryEffect)), fold = folds::srem)]
pub struct SRemOp;

/// Bitwise and.
#[def_op(name = "llvm.and", class(IntOp(keyword = "and")), traits(Commutative), fold = folds::and)]
pub struct AndOp;

/// Bitwise exclusive or.
#[def_op(name = "llvm.xor", class(IntOp(keyword = "xor")), traits(Commutative), fold = folds::xor)]
pub struct XorOp;

/// Bitwise or.
#[def_op(
    name = "llvm.or",
    class(IntOp(keyword = "or")),
    ins(
        /// The result is poison if a bit is set in both operands.
        disjoint: Flag,
    ),
    traits(Commutative),
    syntax(ll: "or" $disjoint typed($lhs) "," $rhs),
    fold = folds::or,
)]
pub struct OrOp;

/// Floating-point addition.
#[def_op(name = "llvm.fadd", class(FloatOp(keyword = "fadd")), traits(Commutative), fold = folds::fadd)]
pub struct FAddOp;

/// Floating-point subtraction.
#[def_op(name = "llvm.fsub", class(FloatOp(keyword = "fsub")), fold = folds::fsub)]
pub struct FSubOp;

/// Floating-point multiplication.
#[def_op(name = "llvm.fmul", class(FloatOp(keyword = "fmul")), traits(Commutative), fold = folds::fmul)]
pub struct FMulOp;

/// Floating-point division.
#[def_op(name = "llvm.fdiv", class(FloatOp(keyword = "fdiv")), fold = folds::fdiv)]
pub struct FDivOp;

/// The remainder of a floating-point division, with the sign of `lhs`.
#[def_op(name = "llvm.frem", class(FloatOp(keyword = "frem")), fold = folds::frem)]
pub struct FRemOp;

/// Flips the sign of a float.
#[def_op(
    name = "llvm.fneg",
    class(OneType, WithFastmath),
    ins(arg: FloatLike),
    outs(res: TypeOf<arg>),
    traits(Pure, Involution, unchecked ScalarOrVectorOpdImpls<dyn FloatTypeInterface, 0>),
    format($fastmath $arg ":" type($res)),
    syntax(ll: "fneg" ($fastmath^)? typed($arg)),
    fold = folds::fneg,
)]
pub struct FNegOp;

impl FNegOp {
    /// Builds the op with these flags.
    pub fn new_with_fast_math_flags(ctx: &mut Context, arg: Value, flags: FastmathFlagsAttr) -> Self {
        Self::new(ctx, arg).with_fastmath(ctx, flags.0)
    }
}

/// Gives `arg`, or some fixed value if that is undefined or poison.
#[def_op(
    name = "llvm.freeze",
    ins(arg: AnyValue),
    outs(res: TypeOf<arg>),
    traits(Pure, Idempotent),
    format($arg ":" type($res)),
    syntax(ll: "freeze" typed($arg)),
)]
pub struct FreezeOp;
