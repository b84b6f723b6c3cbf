//! Access to the elements of structs and arrays.

use ods::def_op;
use pliron::{arg_error_noloc, context::Context, result::Result, r#type::TypeHandle};

use crate::{
    attributes::InsertExtractValueIndicesAttr,
    constraints::{AnyAggregate, ElementAt, element_type},
    folds, ll,
};

/// Returns `aggregate` with the element at `indices` replaced by `value`.
#[def_op(
    name = "llvm.insert_value",
    ins(
        /// The struct or array to update.
        aggregate: AnyAggregate,
        value: ElementAt<aggregate, indices>,
        indices: Attr<InsertExtractValueIndicesAttr> where MinLength<1>,
    ),
    outs(res: TypeOf<aggregate>),
    traits(Pure),
    format($aggregate "" $indices "," $value ":" type($res)),
    syntax(ll: "insertvalue" typed($aggregate) "," typed($value) "," $indices),
    fold = folds::insert_value,
)]
pub struct InsertValueOp;

/// Returns the element of `aggregate` at `indices`.
#[def_op(
    name = "llvm.extract_value",
    ins(aggregate: AnyAggregate, indices: Attr<InsertExtractValueIndicesAttr> where MinLength<1>),
    outs(res: ElementAt<aggregate, indices>),
    traits(Pure),
    builders(try new(aggregate, indices)),
    format($aggregate "" $indices ":" type($res)),
    syntax(ll: "extractvalue" typed($aggregate) "," $indices),
    fold = folds::extract_value,
)]
pub struct ExtractValueOp;

impl ExtractValueOp {
    /// The type of the element at `indices` in an `aggr_type`.
    pub fn indexed_type(ctx: &Context, aggr_type: TypeHandle, indices: &[u32]) -> Result<TypeHandle> {
        element_type(ctx, aggr_type, indices)
            .ok_or_else(|| arg_error_noloc!("the aggregate has no element at {:?}", indices))
    }
}
