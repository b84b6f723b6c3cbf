//! Intrinsics on vectors and matrices.

use ods::{def_class, def_op};

use crate::{
    constraints::*,
    intrinsics::Intrinsic,
    types::{PointerType, VectorType},
};

/// An intrinsic that combines the lanes of a vector.
#[def_class(
    params(intrinsic, of = IntegerLike),
    class(Intrinsic(intrinsic = #intrinsic, overloads = [$vector])),
    ins(vector: AllOf<VectorType, #of>),
    outs(res: ElementOf<VectorType, vector>),
    traits(Pure),
)]
struct Reduce;

/// An intrinsic that combines `start` with the lanes of a vector.
#[def_class(
    params(intrinsic, of = FloatLike),
    class(Intrinsic(intrinsic = #intrinsic, overloads = [$vector])),
    ins(start: ElementOf<VectorType, vector>, vector: AllOf<VectorType, #of>),
    outs(res: ElementOf<VectorType, vector>),
    traits(Pure),
)]
pub(super) struct ReduceFrom;

/// A load of the lanes that `mask` picks. The others come from `fallback`.
#[def_class(
    params(intrinsic, address, overloads = [$res, $ptr]),
    class(Intrinsic(intrinsic = #intrinsic, overloads = #overloads)),
    ins(ptr: #address, mask: ComparisonOf<fallback>, fallback: VectorType),
    outs(res: TypeOf<fallback>),
    traits(Reads<ptr>),
)]
struct MaskedLoad;

/// A store of the lanes that `mask` picks.
#[def_class(
    params(intrinsic, address, overloads = [$value, $ptr]),
    class(Intrinsic(intrinsic = #intrinsic, overloads = #overloads)),
    ins(value: VectorType, ptr: #address, mask: ComparisonOf<value>),
    traits(Writes<ptr>),
)]
pub(super) struct MaskedStore;

/// Where a matrix lies in memory. Its columns start `stride` elements apart.
#[def_class(ins(
    ptr: Exactly<DefaultPointer>,
    stride: IntegerOfWidth<1, 64>,
    volatile: Flag,
    rows: Attr<U32Attr>,
    columns: Attr<U32Attr>,
))]
struct InColumns;

/// An intrinsic whose first argument is a matrix.
#[def_class(
    params(intrinsic, overloads),
    class(Intrinsic(intrinsic = #intrinsic, overloads = #overloads)),
    ins(matrix: VectorType),
)]
struct OnMatrix;

/// The sum of the lanes.
#[def_op(name = "llvm_intr.vector_reduce_add", class(Reduce(intrinsic = "llvm.vector.reduce.add")))]
pub struct VectorReduceAddOp;

/// The product of the lanes.
#[def_op(name = "llvm_intr.vector_reduce_mul", class(Reduce(intrinsic = "llvm.vector.reduce.mul")))]
pub struct VectorReduceMulOp;

/// The bitwise and of the lanes.
#[def_op(name = "llvm_intr.vector_reduce_and", class(Reduce(intrinsic = "llvm.vector.reduce.and")))]
pub struct VectorReduceAndOp;

/// The bitwise or of the lanes.
#[def_op(name = "llvm_intr.vector_reduce_or", class(Reduce(intrinsic = "llvm.vector.reduce.or")))]
pub struct VectorReduceOrOp;

/// The bitwise exclusive or of the lanes.
#[def_op(name = "llvm_intr.vector_reduce_xor", class(Reduce(intrinsic = "llvm.vector.reduce.xor")))]
pub struct VectorReduceXorOp;

/// The signed maximum of the lanes.
#[def_op(name = "llvm_intr.vector_reduce_smax", class(Reduce(intrinsic = "llvm.vector.reduce.smax")))]
pub struct VectorReduceSMaxOp;

/// The signed minimum of the lanes.
#[def_op(name = "llvm_intr.vector_reduce_smin", class(Reduce(intrinsic = "llvm.vector.reduce.smin")))]
pub struct VectorReduceSMinOp;

/// The unsigned maximum of the lanes.
#[def_op(name = "llvm_intr.vector_reduce_umax", class(Reduce(intrinsic = "llvm.vector.reduce.umax")))]
pub struct VectorReduceUMaxOp;

/// The unsigned minimum of the lanes.
#[def_op(name = "llvm_intr.vector_reduce_umin", class(Reduce(intrinsic = "llvm.vector.reduce.umin")))]
pub struct VectorReduceUMinOp;

/// The greatest lane, passing over NaNs.
#[def_op(name = "llvm_intr.vector_reduce_fmax", class(Reduce(intrinsic = "llvm.vector.reduce.fmax", of = FloatLike)))]
pub struct VectorReduceFMaxOp;

/// The least lane, passing over NaNs.
#[def_op(name = "llvm_intr.vector_reduce_fmin", class(Reduce(intrinsic = "llvm.vector.reduce.fmin", of = FloatLike)))]
pub struct VectorReduceFMinOp;

/// The greatest lane, or a NaN if there is one.
#[def_op(name = "llvm_intr.vector_reduce_fmaximum",
    class(Reduce(intrinsic = "llvm.vector.reduce.fmaximum", of = FloatLike)))]
pub struct VectorReduceFMaximumOp;

/// The least lane, or a NaN if there is one.
#[def_op(name = "llvm_intr.vector_reduce_fminimum",
    class(Reduce(intrinsic = "llvm.vector.reduce.fminimum", of = FloatLike)))]
pub struct VectorReduceFMinimumOp;

/// Adds the lanes to `start`, in order unless the call may reassociate.
#[def_op(name = "llvm_intr.vector_reduce_fadd", class(ReduceFrom(intrinsic = "llvm.vector.reduce.fadd")))]
pub struct VectorReduceFAddOp;

/// Multiplies `start` by the lanes, in order unless the call may reassociate.
#[def_op(name = "llvm_intr.vector_reduce_fmul", class(ReduceFrom(intrinsic = "llvm.vector.reduce.fmul")))]
pub struct VectorReduceFMulOp;

/// The lanes of `vector` from `index` on.
#[def_op(name = "llvm_intr.vector_extract",
    class(Intrinsic(intrinsic = "llvm.vector.extract", overloads = [$res, $vector])),
    ins(vector: VectorType, index: Attr<U64Attr>), outs(res: VectorType), traits(Pure))]
pub struct VectorExtractOp;

/// `vector` with the lanes from `index` on replaced by `part`.
#[def_op(name = "llvm_intr.vector_insert",
    class(Intrinsic(intrinsic = "llvm.vector.insert", overloads = [$res, $part])),
    ins(vector: VectorType, part: VectorType, index: Attr<U64Attr>), outs(res: TypeOf<vector>), traits(Pure))]
pub struct VectorInsertOp;

/// Takes lanes from two vectors in turn.
#[def_op(name = "llvm_intr.vector_interleave2",
    class(Intrinsic(intrinsic = "llvm.vector.interleave2", overloads = [$res])),
    ins(even: VectorType, odd: TypeOf<even>), outs(res: DoubleOf<even>), traits(Pure))]
pub struct VectorInterleave2Op;

/// The even lanes and the odd lanes.
#[def_op(name = "llvm_intr.vector_deinterleave2",
    class(Intrinsic(intrinsic = "llvm.vector.deinterleave2", overloads = [$vector])), ins(vector: VectorType),
    outs(even: HalfOf<vector>, odd: HalfOf<vector>), traits(Pure))]
pub struct VectorDeinterleave2Op;

/// The vector 0, 1, 2 and so on.
#[def_op(name = "llvm_intr.stepvector", class(Intrinsic(intrinsic = "llvm.stepvector", overloads = [$res])),
    outs(res: AllOf<VectorType, IntegerLike>), traits(NoMemoryEffect))]
pub struct StepVectorOp;

/// The factor in the length of scalable vectors.
#[def_op(name = "llvm_intr.vscale", class(Intrinsic(intrinsic = "llvm.vscale", overloads = [$res])),
    outs(res: AnyInteger), traits(Pure))]
pub struct VScaleOp;

/// The mask of the lanes whose number plus `base` is below `limit`.
#[def_op(name = "llvm_intr.get_active_lane_mask",
    class(Intrinsic(intrinsic = "llvm.get.active.lane.mask", overloads = [$res, $base])),
    ins(base: AnyInteger, limit: TypeOf<base>), outs(res: ContainerOf<VectorType, I1>), traits(Pure))]
pub struct GetActiveLaneMaskOp;

/// Loads the lanes that `mask` picks, and takes the others from `fallback`.
#[def_op(name = "llvm_intr.masked_load", class(MaskedLoad(intrinsic = "llvm.masked.load", address = PointerType)))]
pub struct MaskedLoadOp;

/// As [`MaskedLoadOp`], with an address for each lane.
#[def_op(name = "llvm_intr.masked_gather",
    class(MaskedLoad(intrinsic = "llvm.masked.gather",
        address = AllOf<VectorType, PointerLike> where ShapedLike<fallback>)))]
pub struct MaskedGatherOp;

/// Loads adjacent elements into the lanes that `mask` picks.
#[def_op(name = "llvm_intr.masked_expandload",
    class(MaskedLoad(intrinsic = "llvm.masked.expandload", address = Exactly<DefaultPointer>, overloads = [$res])))]
pub struct MaskedExpandLoadOp;

/// Stores the lanes that `mask` picks.
#[def_op(name = "llvm_intr.masked_store", class(MaskedStore(intrinsic = "llvm.masked.store", address = PointerType)))]
pub struct MaskedStoreOp;

/// As [`MaskedStoreOp`], with an address for each lane.
#[def_op(name = "llvm_intr.masked_scatter",
    class(MaskedStore(intrinsic = "llvm.masked.scatter",
        address = AllOf<VectorType, PointerLike> where ShapedLike<value>)))]
pub struct MaskedScatterOp;

/// Stores the lanes that `mask` picks as adjacent elements.
#[def_op(name = "llvm_intr.masked_compressstore",
    class(MaskedStore(intrinsic = "llvm.masked.compressstore", address = Exactly<DefaultPointer>,
        overloads = [$value])))]
pub struct MaskedCompressStoreOp;

/// Swaps the rows and the columns of a matrix.
#[def_op(name = "llvm_intr.matrix_transpose", class(OnMatrix(intrinsic = "llvm.matrix.transpose", overloads = [$res])),
    ins(rows: Attr<U32Attr>, columns: Attr<U32Attr>), outs(res: TypeOf<matrix>), traits(Pure))]
pub struct MatrixTransposeOp;

/// Multiplies a matrix of `rows` by `inner` elements with one of `inner` by `columns`.
#[def_op(name = "llvm_intr.matrix_multiply",
    class(OnMatrix(intrinsic = "llvm.matrix.multiply", overloads = [$res, $matrix, $rhs])),
    ins(rhs: VectorType, rows: Attr<U32Attr>, inner: Attr<U32Attr>, columns: Attr<U32Attr>), outs(res: VectorType),
    traits(Pure))]
pub struct MatrixMultiplyOp;

/// Loads a matrix whose columns start `stride` elements apart.
#[def_op(name = "llvm_intr.matrix_column_major_load",
    class(Intrinsic(intrinsic = "llvm.matrix.column.major.load", overloads = [$res, $stride]), InColumns),
    outs(res: VectorType), traits(Reads<ptr>, SideEffectsIf<volatile>))]
pub struct MatrixColumnMajorLoadOp;

/// Stores a matrix so that its columns start `stride` elements apart.
#[def_op(name = "llvm_intr.matrix_column_major_store",
    class(OnMatrix(intrinsic = "llvm.matrix.column.major.store", overloads = [$matrix, $stride]), InColumns),
    traits(Writes<ptr>))]
pub struct MatrixColumnMajorStoreOp;
