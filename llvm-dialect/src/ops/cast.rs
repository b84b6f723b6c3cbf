//! Conversions.

use ods::{def_class, def_op};
use pliron::builtin::{type_interfaces::FloatTypeInterface, types::IntegerType};

use super::arith::{WithFastmath, WithWrapFlags};
use crate::{constraints::*, folds, ll, op_interfaces::*, rules};

/// A conversion that keeps the vector shape.
#[def_class(
    params(keyword, from, to),
    ins(arg: #from),
    outs(res: #to where ShapedLike<arg>),
    traits(Pure, unchecked CastOpInterface),
    format($arg "to" type($res)),
    syntax(ll: #keyword typed($arg) "to" type($res)),
)]
struct Cast;

/// A conversion from integers.
#[def_class(
    params(keyword, to),
    class(Cast(keyword = #keyword, from = IntegerLike, to = #to)),
    traits(unchecked ScalarOrVectorOpd<IntegerType, 0>),
)]
struct FromInt;

/// A conversion from floats.
#[def_class(
    params(keyword, to),
    class(Cast(keyword = #keyword, from = FloatLike, to = #to)),
    traits(unchecked ScalarOrVectorOpdImpls<dyn FloatTypeInterface, 0>),
)]
struct FromFloat;

/// A conversion to integers.
#[def_class(traits(unchecked ScalarOrVectorRes<IntegerType, 0>))]
struct ToInt;

/// A conversion to floats.
#[def_class(traits(unchecked ScalarOrVectorResImpls<dyn FloatTypeInterface, 0>))]
struct ToFloat;

/// A conversion from unsigned integers.
#[def_class(
    params(keyword, to),
    class(FromInt(keyword = #keyword, to = #to)),
    ins(
        /// The result is poison if the operand's top bit is set.
        #[key = "llvm_nneg_flag"]
        nneg: Flag,
    ),
    traits(unchecked NNegFlag, unchecked CastOpWithNNegInterface),
    format("<nneg=" "" value($nneg) ">" $arg "to" type($res)),
    syntax(ll: #keyword $nneg typed($arg) "to" type($res)),
)]
struct FromUnsigned;

/// A conversion between float formats.
#[def_class(
    params(keyword, width),
    class(FromFloat(keyword = #keyword, to = FloatLike), ToFloat, WithFastmath),
    outs(res: FloatLike where ShapedLike<arg> + #width<arg>),
    format($fastmath $arg "to" type($res)),
    syntax(ll: #keyword ($fastmath^)? typed($arg) "to" type($res)),
)]
struct FloatResize;

/// Drops the high bits of an integer.
#[def_op(
    name = "llvm.trunc",
    class(FromInt(keyword = "trunc", to = IntegerLike), ToInt, WithWrapFlags),
    outs(res: IntegerLike where ShapedLike<arg> + Truncates<arg>),
    syntax(ll: "trunc" ($flags^)? typed($arg) "to" type($res)),
    fold = folds::trunc,
)]
pub struct TruncOp;

/// Widens an integer with zeros.
#[def_op(
    name = "llvm.zext",
    class(FromUnsigned(keyword = "zext", to = IntegerLike), ToInt),
    outs(res: IntegerLike where ShapedLike<arg> + Extends<arg>),
    fold = folds::zext,
)]
pub struct ZExtOp;

/// Widens an integer with its sign.
#[def_op(
    name = "llvm.sext",
    class(FromInt(keyword = "sext", to = IntegerLike), ToInt),
    outs(res: IntegerLike where ShapedLike<arg> + Extends<arg>),
    fold = folds::sext,
)]
pub struct SExtOp;

/// Rounds a float to a narrower format.
#[def_op(
    name = "llvm.fptrunc",
    class(FloatResize(keyword = "fptrunc", width = Truncates)),
    fold = folds::fptrunc,
)]
pub struct FPTruncOp;

/// Converts a float to a wider format.
#[def_op(
    name = "llvm.fpext",
    class(FloatResize(keyword = "fpext", width = Extends)),
    fold = folds::fpext,
)]
pub struct FPExtOp;

/// Rounds a float toward zero, to an unsigned integer.
#[def_op(
    name = "llvm.fptoui",
    class(FromFloat(keyword = "fptoui", to = IntegerLike), ToInt),
    fold = folds::fptoui,
)]
pub struct FPToUIOp;

/// Rounds a float toward zero, to a signed integer.
#[def_op(
    name = "llvm.fptosi",
    class(FromFloat(keyword = "fptosi", to = IntegerLike), ToInt),
    fold = folds::fptosi,
)]
pub struct FPToSIOp;

/// Converts an unsigned integer to the nearest float.
#[def_op(
    name = "llvm.uitofp",
    class(FromUnsigned(keyword = "uitofp", to = FloatLike), ToFloat),
    fold = folds::uitofp,
)]
pub struct UIToFPOp;

/// Converts a signed integer to the nearest float.
#[def_op(
    name = "llvm.sitofp",
    class(FromInt(keyword = "sitofp", to = FloatLike), ToFloat),
    fold = folds::sitofp,
)]
pub struct SIToFPOp;

/// Converts a pointer to an integer, exposing its provenance.
#[def_op(
    name = "llvm.ptrtoint",
    class(Cast(keyword = "ptrtoint", from = PointerLike, to = IntegerLike)),
)]
pub struct PtrToIntOp;

/// Gives a pointer's address, in an integer of the data layout's index width.
#[def_op(
    name = "llvm.ptrtoaddr",
    class(Cast(keyword = "ptrtoaddr", from = PointerLike, to = IntegerLike)),
    verify = rules::address_width,
)]
pub struct PtrToAddrOp;

/// Converts an integer to a pointer.
#[def_op(
    name = "llvm.inttoptr",
    class(Cast(keyword = "inttoptr", from = IntegerLike, to = PointerLike)),
)]
pub struct IntToPtrOp;

/// Converts a pointer to another address space.
#[def_op(
    name = "llvm.addrspacecast",
    class(Cast(keyword = "addrspacecast", from = PointerLike, to = PointerLike)),
    outs(res: PointerLike where ShapedLike<arg> + OtherSpaceThan<arg>),
)]
pub struct AddrSpaceCastOp;

/// Reads the bits of a value as another type.
#[def_op(
    name = "llvm.bitcast",
    class(Cast(keyword = "bitcast", from = AnyValue, to = AnyValue)),
    outs(res: AnyValue where SameBitsAs<arg>),
)]
pub struct BitcastOp;

operand_getters! {
    PtrToIntOp { get_operand_arg = arg }
    IntToPtrOp { get_operand_arg = arg }
    AddrSpaceCastOp { get_operand_arg = arg }
}
