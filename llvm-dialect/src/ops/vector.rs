//! Access to the lanes of vectors.

use ods::def_op;
use pliron::{
    context::Context,
    r#type::{Typed, TypedHandle},
    value::Value,
};

use crate::{
    attributes::ShuffleVectorMaskAttr, constraints::ShuffleOf, directives::ShuffleMask, folds, ll, types::VectorType,
};

/// The lane of a shuffle mask that gives poison.
pub static SHUFFLE_VECTOR_UNDEF_MASK_ELEM: i32 = -1;

/// Returns `vector` with the lane `index` replaced by `element`.
#[def_op(
    name = "llvm.insertelement",
    ins(vector: VectorType, element: ElementOf<VectorType, vector>, index: AnyInteger),
    outs(res: TypeOf<vector>),
    traits(Pure),
    format($vector "," $element "," $index ":" type($res)),
    syntax(ll: "insertelement" typed($vector) "," typed($element) "," typed($index)),
    fold = folds::insert_element,
)]
pub struct InsertElementOp;

/// Returns the lane `index` of `vector`.
#[def_op(
    name = "llvm.extractelement",
    ins(vector: VectorType, index: AnyInteger),
    outs(res: ElementOf<VectorType, vector>),
    traits(Pure),
    format($vector "," $index ":" type($res)),
    syntax(ll: "extractelement" typed($vector) "," typed($index)),
    fold = folds::extract_element,
)]
pub struct ExtractElementOp;

/// Builds a vector from lanes of `lhs` and `rhs`, which are numbered as if the two were joined.
#[def_op(
    name = "llvm.shuffle_vector",
    ins(lhs: VectorType, rhs: TypeOf<lhs>, mask: Attr<ShuffleVectorMaskAttr>),
    outs(res: ShuffleOf<lhs, mask>),
    traits(Pure),
    format($lhs "," $rhs "," $mask ":" type($res)),
    syntax(ll: "shufflevector" typed($lhs) "," typed($rhs) "," custom<ShuffleMask>($mask, ref(type($lhs)))),
    fold = folds::shuffle_vector,
)]
pub struct ShuffleVectorOp;

fn vector_type(ctx: &Context, vector: Value) -> TypedHandle<VectorType> {
    TypedHandle::from_handle(vector.get_type(ctx), ctx).expect("the op is verified")
}

impl InsertElementOp {
    /// The type of `vector`.
    pub fn vector_type(&self, ctx: &Context) -> TypedHandle<VectorType> {
        vector_type(ctx, self.vector(ctx))
    }
}

impl ExtractElementOp {
    /// The type of `vector`.
    pub fn vector_type(&self, ctx: &Context) -> TypedHandle<VectorType> {
        vector_type(ctx, self.vector(ctx))
    }
}

operand_getters! {
    InsertElementOp { get_operand_vector = vector, get_operand_element = element, get_operand_index = index }
    ExtractElementOp { get_operand_vector = vector, get_operand_index = index }
}
