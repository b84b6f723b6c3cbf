//! Constant expressions.

use alloc::vec::Vec;

use ods::{def_attr, def_param};
use pliron::{
    builtin::attributes::IntegerAttr, context::Context, result::Result, r#type::TypeHandle, verify_err_noloc,
};

use super::{CastKind, Constant, ConstantRef, GepNoWrapFlagsAttr, IntegerOverflowFlagsAttr};
use crate::{
    constraints, require,
    types::{self, TypeKind, VectorType, VectorTypeKind},
};

/// What a [`ConstExprAttr`] computes. Most are the instruction of that name, with its operands.
#[def_param]
pub enum ConstOperator {
    /// A cast to the expression's type.
    #[format("cast" $0)]
    Cast(CastKind),
    /// `add`.
    #[format("add" $0)]
    Add(IntegerOverflowFlagsAttr),
    /// `sub`.
    #[format("sub" $0)]
    Sub(IntegerOverflowFlagsAttr),
    /// `xor`.
    #[format("xor")]
    Xor,
    /// `getelementptr`, of a pointer and then indices.
    #[format("gep" $flags ("inrange" $in_range^)? $source)]
    GetElementPtr {
        /// Its `inbounds`, `nusw` and `nuw`.
        flags: GepNoWrapFlagsAttr,
        /// The only offsets from the result that may be accessed.
        in_range: Option<OffsetRange>,
        /// The type that the first index steps over.
        source: TypeHandle,
    },
    /// `extractelement`.
    #[format("extract_element")]
    ExtractElement,
    /// `insertelement`.
    #[format("insert_element")]
    InsertElement,
    /// `shufflevector`, of two vectors and a mask.
    #[format("shuffle_vector")]
    ShuffleVector,
    /// A signed pointer: the pointer and a key, then optionally a discriminator, an address
    /// discriminator and a deactivation symbol.
    #[format("ptrauth")]
    PtrAuth,
    /// A function in this linked unit that behaves like the operand, a symbol.
    #[format("dso_local_equivalent")]
    DsoLocalEquivalent,
    /// The operand, a symbol, without control-flow integrity's jump table.
    #[format("no_cfi")]
    NoCfi,
}

/// The byte offsets from `start` up to, but without, `end`.
#[def_param(format("(" $start "," $end ")"))]
#[derive(Copy)]
pub struct OffsetRange {
    /// The first offset.
    pub start: i64,
    /// The offset after the last.
    pub end: i64,
}

/// A constant that the linker or the loader computes.
#[def_attr(name = "llvm.const_expr", format("<" $operator "[" $operands "]" ":" $ty ">"), verify = is_well_typed)]
pub struct ConstExprAttr {
    /// What it computes.
    operator: ConstOperator,
    /// What it computes that from.
    operands: Vec<Constant>,
    /// The type of the result.
    ty: TypeHandle,
}

impl ConstExprAttr {
    /// The expression with the type that follows from its operands. A cast needs [`Self::new`].
    pub fn infer(ctx: &Context, operator: ConstOperator, operands: Vec<Constant>) -> Result<Self> {
        match result_type(ctx, &operator, &operands) {
            Some(ty) => Ok(Self { operator, operands, ty }),
            None => verify_err_noloc!("{MISFIT}"),
        }
    }
}

const MISFIT: &str = "the operands of this constant expression do not fit it";

fn is_well_typed(ConstExprAttr { operator, operands, ty }: &ConstExprAttr, ctx: &Context) -> Result<()> {
    if let (ConstOperator::Cast(kind), [operand]) = (operator, &operands[..]) {
        let is_valid = constraints::cast_is_valid(ctx, *kind, operand.get_type(ctx), *ty);
        return require(is_valid, "this constant cast does not go between these types");
    }
    require(result_type(ctx, operator, operands) == Some(*ty), MISFIT)
}

fn result_type(ctx: &Context, operator: &ConstOperator, operands: &[Constant]) -> Option<TypeHandle> {
    use {ConstOperator::*, TypeKind::*};
    let types: Vec<_> = operands.iter().map(|operand| operand.get_type(ctx)).collect();
    let kinds: Vec<_> = types.iter().map(|&ty| TypeKind::of(ctx, ty)).collect();
    let first = *types.first()?;
    let fits = match (operator, &kinds[..]) {
        (Add(_) | Sub(_) | Xor, [_, _]) => {
            first == types[1] && matches!(TypeKind::of(ctx, types::scalar_type(ctx, first)), Integer(_))
        }
        (GetElementPtr { source, in_range, .. }, _) => {
            let indices = types.iter().zip(operands).skip(1).map(|(&ty, index)| (ty, index_value(ctx, index)));
            let ty = constraints::gep_result_type(ctx, *source, first, &indices.collect::<Vec<_>>());
            let is_fixed = TypeKind::of(ctx, *source) != Void && !types::is_scalable(ctx, *source);
            return ty.filter(|_| is_fixed && in_range.is_none_or(|range| range.start < range.end));
        }
        (ExtractElement, [Vector { elem, .. }, Integer(_)]) => return Some(*elem),
        (InsertElement, [Vector { elem, .. }, _, Integer(_)]) => *elem == types[1],
        (
            ShuffleVector,
            &[Vector { elem, scalable, len: lanes }, _, Vector { elem: lane, len, scalable: mask_scalable }],
        ) => {
            let kind = if scalable { VectorTypeKind::Scalable } else { VectorTypeKind::Fixed };
            let in_range = |lane: &Constant| index_value(ctx, lane).is_none_or(|lane| lane < 2 * u64::from(lanes));
            let mask = ConstantRef::of(ctx, &*operands[2])?.operands();
            let fits = first == types[1]
                && mask.iter().all(in_range)
                && scalable == mask_scalable
                && TypeKind::of(ctx, lane) == Integer(32);
            return fits.then(|| VectorType::get(ctx, elem, len, kind).into());
        }
        (PtrAuth, [Pointer(_), Integer(32), rest @ ..]) => {
            let is_number = |operand: &Constant| (**operand).as_any().is::<IntegerAttr>();
            matches!(rest, [] | [Integer(64)] | [Integer(64), Pointer(_)] | [Integer(64), Pointer(_), Pointer(_)])
                && operands.iter().skip(1).take(2).all(is_number)
                && operands.get(4).is_none_or(|symbol| {
                    matches!(ConstantRef::of(ctx, &**symbol), Some(ConstantRef::Symbol(_) | ConstantRef::Zero(_)))
                })
        }
        (DsoLocalEquivalent | NoCfi, [_]) => matches!(ConstantRef::of(ctx, &*operands[0])?, ConstantRef::Symbol(_)),
        _ => false,
    };
    fits.then_some(first)
}

/// The number that an index is, in every lane.
fn index_value(ctx: &Context, index: &Constant) -> Option<u64> {
    ConstantRef::of(ctx, &**index)?.uniform_integer(ctx)
}
