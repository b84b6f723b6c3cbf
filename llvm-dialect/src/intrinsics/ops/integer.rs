//! Intrinsics on integers.

use ods::{def_class, def_op};

use crate::{constraints::*, intrinsics::Intrinsic};

/// An intrinsic on one integer.
#[def_class(
    params(intrinsic),
    class(Intrinsic(intrinsic = #intrinsic, overloads = [$res])),
    ins(arg: IntegerLike),
    outs(res: TypeOf<arg>),
    traits(Pure),
)]
struct UnaryInt;

/// An intrinsic on two integers.
#[def_class(
    params(intrinsic),
    class(Intrinsic(intrinsic = #intrinsic, overloads = [$res])),
    ins(lhs: IntegerLike, rhs: TypeOf<lhs>),
    outs(res: TypeOf<lhs>),
    traits(Pure),
)]
struct BinaryInt;

/// Arithmetic that tells whether it wrapped.
#[def_class(params(intrinsic), class(BinaryInt(intrinsic = #intrinsic)), outs(overflow: ComparisonOf<lhs>))]
struct WithOverflow;

/// A comparison that gives -1, 0 or 1.
#[def_class(
    params(intrinsic),
    class(Intrinsic(intrinsic = #intrinsic, overloads = [$res, $lhs])),
    ins(lhs: IntegerLike, rhs: TypeOf<lhs>),
    outs(res: IntegerLike where ShapedLike<lhs>),
    traits(Pure),
)]
struct ThreeWay;

/// The absolute value.
#[def_op(name = "llvm_intr.abs", class(UnaryInt(intrinsic = "llvm.abs")), ins(min_is_poison: Flag))]
pub struct AbsOp;

/// Reverses the order of the bits.
#[def_op(name = "llvm_intr.bitreverse", class(UnaryInt(intrinsic = "llvm.bitreverse")))]
pub struct BitReverseOp;

/// Reverses the order of the bytes.
#[def_op(name = "llvm_intr.bswap", class(UnaryInt(intrinsic = "llvm.bswap")))]
pub struct ByteSwapOp;

/// Counts the bits that are set.
#[def_op(name = "llvm_intr.ctpop", class(UnaryInt(intrinsic = "llvm.ctpop")))]
pub struct CtPopOp;

/// Counts the zeros above the highest set bit.
#[def_op(name = "llvm_intr.ctlz", class(UnaryInt(intrinsic = "llvm.ctlz")), ins(zero_is_poison: Flag))]
pub struct CtlzOp;

/// Counts the zeros below the lowest set bit.
#[def_op(name = "llvm_intr.cttz", class(UnaryInt(intrinsic = "llvm.cttz")), ins(zero_is_poison: Flag))]
pub struct CttzOp;

/// Joins `lhs` and `rhs`, shifts them left, and gives the high half.
#[def_op(name = "llvm_intr.fshl", class(BinaryInt(intrinsic = "llvm.fshl")), ins(amount: TypeOf<lhs>))]
pub struct FshlOp;

/// Joins `lhs` and `rhs`, shifts them right, and gives the low half.
#[def_op(name = "llvm_intr.fshr", class(BinaryInt(intrinsic = "llvm.fshr")), ins(amount: TypeOf<lhs>))]
pub struct FshrOp;

/// The greater of two signed integers.
#[def_op(name = "llvm_intr.smax", class(BinaryInt(intrinsic = "llvm.smax")), traits(Commutative))]
pub struct SMaxOp;

/// The lesser of two signed integers.
#[def_op(name = "llvm_intr.smin", class(BinaryInt(intrinsic = "llvm.smin")), traits(Commutative))]
pub struct SMinOp;

/// The greater of two unsigned integers.
#[def_op(name = "llvm_intr.umax", class(BinaryInt(intrinsic = "llvm.umax")), traits(Commutative))]
pub struct UMaxOp;

/// The lesser of two unsigned integers.
#[def_op(name = "llvm_intr.umin", class(BinaryInt(intrinsic = "llvm.umin")), traits(Commutative))]
pub struct UMinOp;

/// Gives -1, 0 or 1 as the signed `lhs` is below, at or above `rhs`.
#[def_op(name = "llvm_intr.scmp", class(ThreeWay(intrinsic = "llvm.scmp")))]
pub struct SCmpOp;

/// Gives -1, 0 or 1 as the unsigned `lhs` is below, at or above `rhs`.
#[def_op(name = "llvm_intr.ucmp", class(ThreeWay(intrinsic = "llvm.ucmp")))]
pub struct UCmpOp;

/// Signed addition that stops at the limits of the type.
#[def_op(name = "llvm_intr.sadd_sat", class(BinaryInt(intrinsic = "llvm.sadd.sat")), traits(Commutative))]
pub struct SAddSatOp;

/// Unsigned addition that stops at the limit of the type.
#[def_op(name = "llvm_intr.uadd_sat", class(BinaryInt(intrinsic = "llvm.uadd.sat")), traits(Commutative))]
pub struct UAddSatOp;

/// Signed subtraction that stops at the limits of the type.
#[def_op(name = "llvm_intr.ssub_sat", class(BinaryInt(intrinsic = "llvm.ssub.sat")))]
pub struct SSubSatOp;

/// Unsigned subtraction that stops at zero.
#[def_op(name = "llvm_intr.usub_sat", class(BinaryInt(intrinsic = "llvm.usub.sat")))]
pub struct USubSatOp;

/// A signed left shift that stops at the limits of the type.
#[def_op(name = "llvm_intr.sshl_sat", class(BinaryInt(intrinsic = "llvm.sshl.sat")))]
pub struct SShlSatOp;

/// An unsigned left shift that stops at the limit of the type.
#[def_op(name = "llvm_intr.ushl_sat", class(BinaryInt(intrinsic = "llvm.ushl.sat")))]
pub struct UShlSatOp;

/// Signed addition, and whether it wrapped.
#[def_op(name = "llvm_intr.sadd_with_overflow", class(WithOverflow(intrinsic = "llvm.sadd.with.overflow")))]
pub struct SAddWithOverflowOp;

/// Unsigned addition, and whether it wrapped.
#[def_op(name = "llvm_intr.uadd_with_overflow", class(WithOverflow(intrinsic = "llvm.uadd.with.overflow")))]
pub struct UAddWithOverflowOp;

/// Signed subtraction, and whether it wrapped.
#[def_op(name = "llvm_intr.ssub_with_overflow", class(WithOverflow(intrinsic = "llvm.ssub.with.overflow")))]
pub struct SSubWithOverflowOp;

/// Unsigned subtraction, and whether it wrapped.
#[def_op(name = "llvm_intr.usub_with_overflow", class(WithOverflow(intrinsic = "llvm.usub.with.overflow")))]
pub struct USubWithOverflowOp;

/// Signed multiplication, and whether it wrapped.
#[def_op(name = "llvm_intr.smul_with_overflow", class(WithOverflow(intrinsic = "llvm.smul.with.overflow")))]
pub struct SMulWithOverflowOp;

/// Unsigned multiplication, and whether it wrapped.
#[def_op(name = "llvm_intr.umul_with_overflow", class(WithOverflow(intrinsic = "llvm.umul.with.overflow")))]
pub struct UMulWithOverflowOp;
