//! Rules for the intrinsics that compute on numbers and pointers.

use pliron::r#type::TypeHandle;

use super::{Call, Check, needs, signature::lanes};
use crate::constraints::{EXCEPTION_BEHAVIORS, STATIC_ROUNDING};
use crate::types::{TypeKind, primitive_bits, scalar_type};

const FLOAT_PREDICATES: &str = "oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une";
const INTEGER_PREDICATES: &str = "eq ne ugt uge ult ule sgt sge slt sle";

pub(super) fn check(call: &Call, name: &str) -> Check {
    let width = |ty| scalar_bits(call, ty);
    match name {
        "bswap" => needs(width(call.result).is_multiple_of(16), "an even number of bytes"),
        "scmp" | "ucmp" => needs(width(call.result) >= 2, "a result of at least 2 bits").and(keeps_lanes(call)),
        "lround" | "llround" | "lrint" | "llrint" => keeps_lanes(call),
        "smul.fix" | "smul.fix.sat" | "sdiv.fix" | "sdiv.fix.sat" => {
            needs(call.immediate(2) < width(call.result), "a scale below the width of its operands")
        }
        "umul.fix" | "umul.fix.sat" | "udiv.fix" | "udiv.fix.sat" => {
            needs(call.immediate(2) <= width(call.result), "a scale of at most the width of its operands")
        }
        "is.fpclass" | "vp.is.fpclass" => needs(call.immediate(1) < 1 << 10, "a mask of 10 bits"),
        "fptrunc.round" => needs(call.is_one_of(1, "round.", STATIC_ROUNDING), "a rounding mode that is not dynamic"),
        "vp.fcmp" => needs(call.is_one_of(2, "", FLOAT_PREDICATES), "a predicate of `fcmp`"),
        "vp.icmp" => needs(call.is_one_of(2, "", INTEGER_PREDICATES), "a predicate of `icmp`"),
        "ptrmask" => {
            let TypeKind::Pointer(space) = scalar(call, call.result) else { return Err("pointers") };
            needs(lanes(call.ctx, call.ty(0)) == lanes(call.ctx, call.ty(1)), "a mask for each pointer")?;
            let fits =
                call.layout().is_none_or(|layout| width(call.ty(1)) == u64::from(layout.index_size_in_bits(space)));
            needs(fits, "a mask as wide as the pointer's index")
        }
        _ if let Some(operation) = name.strip_prefix("experimental.constrained.") => constrained(call, operation),
        _ => name.strip_prefix("vp.").map_or(Ok(()), |operation| cast(call, operation)),
    }
}

pub(super) fn scalar(call: &Call, ty: TypeHandle) -> TypeKind {
    TypeKind::of(call.ctx, scalar_type(call.ctx, ty))
}

pub(super) fn scalar_bits(call: &Call, ty: TypeHandle) -> u64 {
    primitive_bits(call.ctx, scalar_type(call.ctx, ty)).map_or(0, |(bits, _)| bits)
}

fn keeps_lanes(call: &Call) -> Check {
    needs(lanes(call.ctx, call.ty(0)) == lanes(call.ctx, call.result), "as many lanes in its result as in its operand")
}

/// The rules of the cast called `operation`, if it is one.
fn cast(call: &Call, operation: &str) -> Check {
    use TypeKind::*;
    let Some(from) = call.args.first().map(|_| call.ty(0)) else { return Ok(()) };
    let (from_bits, to_bits) = (scalar_bits(call, from), scalar_bits(call, call.result));
    let kinds = (scalar(call, from), scalar(call, call.result));
    let fits = match operation {
        "trunc" => matches!(kinds, (Integer(_), Integer(_))) && from_bits > to_bits,
        "zext" | "sext" => matches!(kinds, (Integer(_), Integer(_))) && from_bits < to_bits,
        "fptrunc" => matches!(kinds, (Float(_), Float(_))) && from_bits > to_bits,
        "fpext" => matches!(kinds, (Float(_), Float(_))) && from_bits < to_bits,
        "fptosi" | "fptoui" | "lrint" | "llrint" => matches!(kinds, (Float(_), Integer(_))),
        "sitofp" | "uitofp" => matches!(kinds, (Integer(_), Float(_))),
        "ptrtoint" => matches!(kinds, (Pointer(_), Integer(_))),
        "inttoptr" => matches!(kinds, (Integer(_), Pointer(_))),
        _ => return Ok(()),
    };
    needs(fits, "types that this cast goes between").and(keeps_lanes(call))
}

fn constrained(call: &Call, operation: &str) -> Check {
    let last = call.args.len() - 1;
    needs(call.is_one_of(last, "fpexcept.", EXCEPTION_BEHAVIORS), "an exception behaviour")?;
    if operation.starts_with("fcmp") {
        return needs(call.is_one_of(last - 1, "", FLOAT_PREDICATES), "a predicate of `fcmp`");
    }
    if TypeKind::of(call.ctx, call.ty(last - 1)) == TypeKind::Metadata {
        let is_mode = |modes| call.is_one_of(last - 1, "round.", modes);
        needs(is_mode("dynamic") || is_mode(STATIC_ROUNDING), "a rounding mode")?;
    }
    match operation {
        // This one rounds, and is no cast.
        "trunc" => Ok(()),
        "lrint" | "llrint" | "lround" | "llround" => {
            needs(lanes(call.ctx, call.ty(0)).or(lanes(call.ctx, call.result)).is_none(), "scalars")
        }
        _ => cast(call, operation),
    }
}
