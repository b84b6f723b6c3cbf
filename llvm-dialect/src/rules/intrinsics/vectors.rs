//! Rules for the intrinsics that move or combine the lanes of vectors.

use pliron::r#type::TypeHandle;

use super::{
    Call, Check,
    arithmetic::{scalar, scalar_bits},
    needs,
    signature::lanes,
};
use crate::{llvm_attrs::VScaleRange, types::TypeKind};

pub(super) fn check(call: &Call, name: &str) -> Check {
    let holds_integers = |ty| matches!(scalar(call, ty), TypeKind::Integer(_));
    match name {
        "get.active.lane.mask" => needs(scalar(call, call.result) == TypeKind::Integer(1), "a result of `i1`s"),
        "experimental.get.vector.length" => needs(call.signed(1) > Some(0), "a positive factor"),
        "stepvector" => {
            needs(holds_integers(call.result) && scalar_bits(call, call.result) >= 8, "integers of at least 8 bits")
        }
        "vector.extract" => part(call, call.ty(0), call.result, call.immediate(1)),
        "vector.insert" => part(call, call.ty(0), call.ty(1), call.immediate(2)),
        "vector.splice.left" => needs(call.immediate(2) < least_lanes(call), OFFSET),
        "vector.splice.right" => needs(call.immediate(2) <= least_lanes(call), OFFSET),
        "experimental.vp.splice" => signed_splice(call),
        "vector.partial.reduce.add" | "vector.partial.reduce.fadd" => needs(
            length(call, call.ty(1)).is_multiple_of(length(call, call.ty(0))),
            "an input whose length is a multiple of the accumulator's",
        ),
        "experimental.vector.match" => needs(
            holds_integers(call.ty(0))
                && scalar(call, call.ty(0)) == scalar(call, call.ty(1))
                && matches!(lanes(call.ctx, call.ty(1)), Some((_, false))),
            "integers of one type, and a fixed vector of needles",
        ),
        _ if let Some(operation) = name.strip_prefix("vector.reduce.") => {
            let vector = call.ty(call.args.len() - 1);
            match operation.starts_with('f') {
                true => needs(matches!(scalar(call, vector), TypeKind::Float(_)), "floats"),
                false => needs(holds_integers(vector), "integers"),
            }
        }
        _ => name.strip_prefix("matrix.").map_or(Ok(()), |operation| matrix(call, operation)),
    }
}

const OFFSET: &str = "an offset within its vectors";

/// A splice whose offset counts from the end if it is negative.
pub(super) fn signed_splice(call: &Call) -> Check {
    let lanes = i128::from(least_lanes(call));
    needs(call.signed(2).is_some_and(|offset| (-lanes..lanes).contains(&offset.into())), OFFSET)
}

fn length(call: &Call, ty: TypeHandle) -> u64 {
    lanes(call.ctx, ty).map_or(1, |(length, _)| length)
}

/// The fewest lanes that the result may have in this function.
fn least_lanes(call: &Call) -> u64 {
    let range = call.function().and_then(|function| function.fn_attrs(call.ctx).number("vscale_range"));
    match (lanes(call.ctx, call.result), range) {
        (Some((length, true)), Some(VScaleRange { min, .. })) => length * u64::from(min),
        _ => length(call, call.result),
    }
}

fn part(call: &Call, whole: TypeHandle, part: TypeHandle, index: u64) -> Check {
    let is_scalable = |ty| matches!(lanes(call.ctx, ty), Some((_, true)));
    let (whole_length, part_length) = (length(call, whole), length(call, part));
    needs(scalar(call, whole) == scalar(call, part), "vectors of one element type")?;
    needs(index.is_multiple_of(part_length), "an index that is a multiple of the part's length")?;
    let is_inside = index.saturating_add(part_length) <= whole_length;
    needs(is_inside || is_scalable(whole) != is_scalable(part), "a part that lies within the whole")
}

fn matrix(call: &Call, operation: &str) -> Check {
    let holds = |ty, rows, columns| {
        let size = call.immediate(rows).checked_mul(call.immediate(columns));
        needs(size == Some(length(call, ty)), "vectors that hold just its rows and columns")
    };
    let (matrix, rows, columns, stride) = match operation {
        "multiply" => {
            let same_elements = (0..2).all(|index| scalar(call, call.ty(index)) == scalar(call, call.result));
            needs(same_elements, "matrices of one element type")?;
            holds(call.ty(0), 2, 3).and(holds(call.ty(1), 3, 4))?;
            (call.result, 2, 4, None)
        }
        "transpose" => (call.result, 1, 2, None),
        "column.major.load" => (call.result, 3, 4, Some(1)),
        _ => (call.ty(0), 4, 5, Some(2)),
    };
    needs(matches!(scalar(call, matrix), TypeKind::Integer(_) | TypeKind::Float(_)), "integers or floats")?;
    holds(matrix, rows, columns)?;
    let Some(stride) = stride else { return Ok(()) };
    needs(scalar_bits(call, call.ty(stride)) <= 64, "a stride of at most 64 bits")?;
    needs(
        call.signed(stride).is_none_or(|stride| stride as u64 >= call.immediate(rows)),
        "a stride of at least its rows",
    )
}
