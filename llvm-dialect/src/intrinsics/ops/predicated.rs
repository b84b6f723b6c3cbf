//! Vector-predicated intrinsics. A lane is active if `mask` picks it and its number is below `length`.

use ods::{def_class, def_op};

use super::vector::{MaskedStore, ReduceFrom};
use crate::{
    constraints::*,
    intrinsics::Intrinsic,
    types::{PointerType, VectorType},
};

/// The last arguments, which pick the active lanes of `of`.
#[def_class(params(of), ins(mask: ComparisonOf<#of>, length: I32))]
struct Active;

/// The operands of an intrinsic on two vectors.
#[def_class(params(of), ins(lhs: AllOf<VectorType, #of>, rhs: TypeOf<lhs>), outs(res: TypeOf<lhs>))]
struct Two;

/// An intrinsic on the active lanes of two vectors.
#[def_class(
    params(intrinsic, of = IntegerLike, effects = Pure),
    class(Intrinsic(intrinsic = #intrinsic, overloads = [$res]), Two(of = #of), Active(of = lhs)),
    traits(#effects),
)]
struct Binary;

/// The third operand of a multiplication and addition.
#[def_class(ins(addend: TypeOf<lhs>))]
struct Addend;

/// A multiplication and addition on the active lanes.
#[def_class(
    params(intrinsic),
    class(Intrinsic(intrinsic = #intrinsic, overloads = [$res]), Two(of = FloatLike), Addend, Active(of = lhs)),
    traits(Pure),
)]
struct MultiplyAdd;

/// A conversion of the active lanes.
#[def_class(
    params(intrinsic, from, to, width = ShapedLike),
    class(Intrinsic(intrinsic = #intrinsic, overloads = [$res, $arg])),
    ins(arg: AllOf<VectorType, #from>, mask: ComparisonOf<arg>, length: I32),
    outs(res: #to where ShapedLike<arg> + #width<arg>),
    traits(Pure),
)]
struct Convert;

/// An intrinsic that combines `start` with the active lanes.
#[def_class(
    params(intrinsic, of = IntegerLike),
    class(ReduceFrom(intrinsic = #intrinsic, of = #of), Active(of = vector)),
)]
struct Reduce;

/// A choice between two vectors, lane by lane.
#[def_class(
    params(intrinsic),
    class(Intrinsic(intrinsic = #intrinsic, overloads = [$res])),
    ins(condition: ComparisonOf<true_value>, true_value: VectorType, false_value: TypeOf<true_value>, length: I32),
    outs(res: TypeOf<true_value>),
    traits(Pure),
)]
struct Choose;

/// `add` on the active lanes.
#[def_op(name = "llvm_intr.vp_add", class(Binary(intrinsic = "llvm.vp.add")))]
pub struct VpAddOp;

/// `sub` on the active lanes.
#[def_op(name = "llvm_intr.vp_sub", class(Binary(intrinsic = "llvm.vp.sub")))]
pub struct VpSubOp;

/// `mul` on the active lanes.
#[def_op(name = "llvm_intr.vp_mul", class(Binary(intrinsic = "llvm.vp.mul")))]
pub struct VpMulOp;

/// `and` on the active lanes.
#[def_op(name = "llvm_intr.vp_and", class(Binary(intrinsic = "llvm.vp.and")))]
pub struct VpAndOp;

/// `or` on the active lanes.
#[def_op(name = "llvm_intr.vp_or", class(Binary(intrinsic = "llvm.vp.or")))]
pub struct VpOrOp;

/// `xor` on the active lanes.
#[def_op(name = "llvm_intr.vp_xor", class(Binary(intrinsic = "llvm.vp.xor")))]
pub struct VpXorOp;

/// `shl` on the active lanes.
#[def_op(name = "llvm_intr.vp_shl", class(Binary(intrinsic = "llvm.vp.shl")))]
pub struct VpShlOp;

/// `lshr` on the active lanes.
#[def_op(name = "llvm_intr.vp_lshr", class(Binary(intrinsic = "llvm.vp.lshr")))]
pub struct VpLShrOp;

/// `ashr` on the active lanes.
#[def_op(name = "llvm_intr.vp_ashr", class(Binary(intrinsic = "llvm.vp.ashr")))]
pub struct VpAShrOp;

/// `sdiv` on the active lanes.
#[def_op(name = "llvm_intr.vp_sdiv", class(Binary(intrinsic = "llvm.vp.sdiv", effects = NoMemoryEffect)))]
pub struct VpSDivOp;

/// `udiv` on the active lanes.
#[def_op(name = "llvm_intr.vp_udiv", class(Binary(intrinsic = "llvm.vp.udiv", effects = NoMemoryEffect)))]
pub struct VpUDivOp;

/// `srem` on the active lanes.
#[def_op(name = "llvm_intr.vp_srem", class(Binary(intrinsic = "llvm.vp.srem", effects = NoMemoryEffect)))]
pub struct VpSRemOp;

/// `urem` on the active lanes.
#[def_op(name = "llvm_intr.vp_urem", class(Binary(intrinsic = "llvm.vp.urem", effects = NoMemoryEffect)))]
pub struct VpURemOp;

/// `llvm.smax` on the active lanes.
#[def_op(name = "llvm_intr.vp_smax", class(Binary(intrinsic = "llvm.vp.smax")))]
pub struct VpSMaxOp;

/// `llvm.smin` on the active lanes.
#[def_op(name = "llvm_intr.vp_smin", class(Binary(intrinsic = "llvm.vp.smin")))]
pub struct VpSMinOp;

/// `llvm.umax` on the active lanes.
#[def_op(name = "llvm_intr.vp_umax", class(Binary(intrinsic = "llvm.vp.umax")))]
pub struct VpUMaxOp;

/// `llvm.umin` on the active lanes.
#[def_op(name = "llvm_intr.vp_umin", class(Binary(intrinsic = "llvm.vp.umin")))]
pub struct VpUMinOp;

/// `fadd` on the active lanes.
#[def_op(name = "llvm_intr.vp_fadd", class(Binary(intrinsic = "llvm.vp.fadd", of = FloatLike)))]
pub struct VpFAddOp;

/// `fsub` on the active lanes.
#[def_op(name = "llvm_intr.vp_fsub", class(Binary(intrinsic = "llvm.vp.fsub", of = FloatLike)))]
pub struct VpFSubOp;

/// `fmul` on the active lanes.
#[def_op(name = "llvm_intr.vp_fmul", class(Binary(intrinsic = "llvm.vp.fmul", of = FloatLike)))]
pub struct VpFMulOp;

/// `fdiv` on the active lanes.
#[def_op(name = "llvm_intr.vp_fdiv", class(Binary(intrinsic = "llvm.vp.fdiv", of = FloatLike)))]
pub struct VpFDivOp;

/// `frem` on the active lanes.
#[def_op(name = "llvm_intr.vp_frem", class(Binary(intrinsic = "llvm.vp.frem", of = FloatLike)))]
pub struct VpFRemOp;

/// `fneg` on the active lanes.
#[def_op(name = "llvm_intr.vp_fneg", class(Intrinsic(intrinsic = "llvm.vp.fneg", overloads = [$res])),
    ins(arg: AllOf<VectorType, FloatLike>, mask: ComparisonOf<arg>, length: I32), outs(res: TypeOf<arg>), traits(Pure))]
pub struct VpFNegOp;

/// `llvm.fma` on the active lanes.
#[def_op(name = "llvm_intr.vp_fma", class(MultiplyAdd(intrinsic = "llvm.vp.fma")))]
pub struct VpFmaOp;

/// `llvm.fmuladd` on the active lanes.
#[def_op(name = "llvm_intr.vp_fmuladd", class(MultiplyAdd(intrinsic = "llvm.vp.fmuladd")))]
pub struct VpFMulAddOp;

/// `trunc` on the active lanes.
#[def_op(name = "llvm_intr.vp_trunc",
    class(Convert(intrinsic = "llvm.vp.trunc", from = IntegerLike, to = IntegerLike, width = Truncates)))]
pub struct VpTruncOp;

/// `zext` on the active lanes.
#[def_op(name = "llvm_intr.vp_zext",
    class(Convert(intrinsic = "llvm.vp.zext", from = IntegerLike, to = IntegerLike, width = Extends)))]
pub struct VpZExtOp;

/// `sext` on the active lanes.
#[def_op(name = "llvm_intr.vp_sext",
    class(Convert(intrinsic = "llvm.vp.sext", from = IntegerLike, to = IntegerLike, width = Extends)))]
pub struct VpSExtOp;

/// `fptrunc` on the active lanes.
#[def_op(name = "llvm_intr.vp_fptrunc",
    class(Convert(intrinsic = "llvm.vp.fptrunc", from = FloatLike, to = FloatLike, width = Truncates)))]
pub struct VpFPTruncOp;

/// `fpext` on the active lanes.
#[def_op(name = "llvm_intr.vp_fpext",
    class(Convert(intrinsic = "llvm.vp.fpext", from = FloatLike, to = FloatLike, width = Extends)))]
pub struct VpFPExtOp;

/// `fptoui` on the active lanes.
#[def_op(name = "llvm_intr.vp_fptoui",
    class(Convert(intrinsic = "llvm.vp.fptoui", from = FloatLike, to = IntegerLike)))]
pub struct VpFPToUIOp;

/// `fptosi` on the active lanes.
#[def_op(name = "llvm_intr.vp_fptosi",
    class(Convert(intrinsic = "llvm.vp.fptosi", from = FloatLike, to = IntegerLike)))]
pub struct VpFPToSIOp;

/// `uitofp` on the active lanes.
#[def_op(name = "llvm_intr.vp_uitofp",
    class(Convert(intrinsic = "llvm.vp.uitofp", from = IntegerLike, to = FloatLike)))]
pub struct VpUIToFPOp;

/// `sitofp` on the active lanes.
#[def_op(name = "llvm_intr.vp_sitofp",
    class(Convert(intrinsic = "llvm.vp.sitofp", from = IntegerLike, to = FloatLike)))]
pub struct VpSIToFPOp;

/// `ptrtoint` on the active lanes.
#[def_op(name = "llvm_intr.vp_ptrtoint",
    class(Convert(intrinsic = "llvm.vp.ptrtoint", from = PointerLike, to = IntegerLike)))]
pub struct VpPtrToIntOp;

/// `inttoptr` on the active lanes.
#[def_op(name = "llvm_intr.vp_inttoptr",
    class(Convert(intrinsic = "llvm.vp.inttoptr", from = IntegerLike, to = PointerLike)))]
pub struct VpIntToPtrOp;

/// The sum of `start` and the active lanes.
#[def_op(name = "llvm_intr.vp_reduce_add", class(Reduce(intrinsic = "llvm.vp.reduce.add")))]
pub struct VpReduceAddOp;

/// The product of `start` and the active lanes.
#[def_op(name = "llvm_intr.vp_reduce_mul", class(Reduce(intrinsic = "llvm.vp.reduce.mul")))]
pub struct VpReduceMulOp;

/// The bitwise and of `start` and the active lanes.
#[def_op(name = "llvm_intr.vp_reduce_and", class(Reduce(intrinsic = "llvm.vp.reduce.and")))]
pub struct VpReduceAndOp;

/// The bitwise or of `start` and the active lanes.
#[def_op(name = "llvm_intr.vp_reduce_or", class(Reduce(intrinsic = "llvm.vp.reduce.or")))]
pub struct VpReduceOrOp;

/// The bitwise exclusive or of `start` and the active lanes.
#[def_op(name = "llvm_intr.vp_reduce_xor", class(Reduce(intrinsic = "llvm.vp.reduce.xor")))]
pub struct VpReduceXorOp;

/// The signed maximum of `start` and the active lanes.
#[def_op(name = "llvm_intr.vp_reduce_smax", class(Reduce(intrinsic = "llvm.vp.reduce.smax")))]
pub struct VpReduceSMaxOp;

/// The signed minimum of `start` and the active lanes.
#[def_op(name = "llvm_intr.vp_reduce_smin", class(Reduce(intrinsic = "llvm.vp.reduce.smin")))]
pub struct VpReduceSMinOp;

/// The unsigned maximum of `start` and the active lanes.
#[def_op(name = "llvm_intr.vp_reduce_umax", class(Reduce(intrinsic = "llvm.vp.reduce.umax")))]
pub struct VpReduceUMaxOp;

/// The unsigned minimum of `start` and the active lanes.
#[def_op(name = "llvm_intr.vp_reduce_umin", class(Reduce(intrinsic = "llvm.vp.reduce.umin")))]
pub struct VpReduceUMinOp;

/// The sum of `start` and the active lanes.
#[def_op(name = "llvm_intr.vp_reduce_fadd", class(Reduce(intrinsic = "llvm.vp.reduce.fadd", of = FloatLike)))]
pub struct VpReduceFAddOp;

/// The product of `start` and the active lanes.
#[def_op(name = "llvm_intr.vp_reduce_fmul", class(Reduce(intrinsic = "llvm.vp.reduce.fmul", of = FloatLike)))]
pub struct VpReduceFMulOp;

/// The maximum of `start` and the active lanes.
#[def_op(name = "llvm_intr.vp_reduce_fmax", class(Reduce(intrinsic = "llvm.vp.reduce.fmax", of = FloatLike)))]
pub struct VpReduceFMaxOp;

/// The minimum of `start` and the active lanes.
#[def_op(name = "llvm_intr.vp_reduce_fmin", class(Reduce(intrinsic = "llvm.vp.reduce.fmin", of = FloatLike)))]
pub struct VpReduceFMinOp;

/// Picks lane by lane. The lanes from `length` on are poison.
#[def_op(name = "llvm_intr.vp_select", class(Choose(intrinsic = "llvm.vp.select")))]
pub struct VpSelectOp;

/// Picks lane by lane. The lanes from `length` on come from `false_value`.
#[def_op(name = "llvm_intr.vp_merge", class(Choose(intrinsic = "llvm.vp.merge")))]
pub struct VpMergeOp;

/// Loads the active lanes.
#[def_op(name = "llvm_intr.vp_load", class(Intrinsic(intrinsic = "llvm.vp.load", overloads = [$res, $ptr])),
    ins(ptr: PointerType, mask: ComparisonOf<res>, length: I32), outs(res: VectorType), traits(Reads<ptr>))]
pub struct VpLoadOp;

/// Stores the active lanes.
#[def_op(name = "llvm_intr.vp_store", class(MaskedStore(intrinsic = "llvm.vp.store", address = PointerType)),
    ins(length: I32))]
pub struct VpStoreOp;

/// Loads the active lanes from places `stride` bytes apart.
#[def_op(name = "llvm_intr.vp_strided_load",
    class(Intrinsic(intrinsic = "llvm.experimental.vp.strided.load", overloads = [$res, $ptr, $stride])),
    ins(ptr: PointerType, stride: AnyInteger, mask: ComparisonOf<res>, length: I32), outs(res: VectorType),
    traits(Reads<ptr>))]
pub struct VpStridedLoadOp;

/// Stores the active lanes to places `stride` bytes apart.
#[def_op(name = "llvm_intr.vp_strided_store",
    class(Intrinsic(intrinsic = "llvm.experimental.vp.strided.store", overloads = [$value, $ptr, $stride])),
    ins(value: VectorType, ptr: PointerType, stride: AnyInteger, mask: ComparisonOf<value>, length: I32),
    traits(Writes<ptr>))]
pub struct VpStridedStoreOp;
