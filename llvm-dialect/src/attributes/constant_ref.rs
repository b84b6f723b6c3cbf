//! One view of every constant, to `match` on.

use alloc::vec::Vec;
use core::any::Any;

use pliron::{attribute::Attribute, builtin::attributes::IntegerAttr, context::Context, r#type::TypeHandle};

use super::*;
use crate::types::FloatFormat;

/// What an attribute is as an LLVM constant.
#[derive(Clone, Copy, Debug)]
pub enum ConstantRef<'a> {
    /// An integer.
    Integer(&'a IntegerAttr),
    /// A float, by its bits.
    Float(FloatFormat, u128),
    /// The zero of this type.
    Zero(TypeHandle),
    /// `undef` of this type.
    Undef(TypeHandle),
    /// `poison` of this type.
    Poison(TypeHandle),
    /// An array of `i8`.
    Bytes(&'a [u8]),
    /// A vector that repeats one element.
    Splat(&'a SplatAttr),
    /// An array, a struct or a vector.
    Aggregate(&'a AggregateAttr),
    /// The address of a symbol.
    Symbol(&'a SymbolAddrAttr),
    /// The address of a block.
    BlockAddress(&'a BlockAddressAttr),
    /// A constant expression.
    Expr(&'a ConstExprAttr),
}

impl<'a> ConstantRef<'a> {
    /// Classifies `attr`, if it is an LLVM constant.
    pub fn of(ctx: &Context, attr: &'a dyn Attribute) -> Option<Self> {
        let any: &dyn Any = attr;
        (any.downcast_ref().map(Self::Integer))
            .or_else(|| any.downcast_ref().map(Self::Symbol))
            .or_else(|| any.downcast_ref().map(Self::Aggregate))
            .or_else(|| any.downcast_ref().map(|ZeroAttr(ty)| Self::Zero(*ty)))
            .or_else(|| any.downcast_ref().map(Self::Expr))
            .or_else(|| any.downcast_ref().map(|UndefAttr(ty)| Self::Undef(*ty)))
            .or_else(|| any.downcast_ref().map(|PoisonAttr(ty)| Self::Poison(*ty)))
            .or_else(|| any.downcast_ref::<BytesAttr>().map(|bytes| Self::Bytes(bytes.as_ref())))
            .or_else(|| any.downcast_ref().map(Self::Splat))
            .or_else(|| any.downcast_ref().map(Self::BlockAddress))
            .or_else(|| float_bits(ctx, attr).map(|(format, bits)| Self::Float(format, bits)))
    }

    /// The constants directly inside this one.
    pub fn operands(self) -> &'a [Constant] {
        match self {
            Self::Splat(splat) => splat.as_slice(),
            Self::Aggregate(aggregate) => aggregate.elements(),
            Self::Expr(expr) => expr.operands(),
            _ => &[],
        }
    }

    /// This constant and all those inside it.
    pub fn walk(self, ctx: &Context) -> impl Iterator<Item = Self> {
        let mut pending: Vec<&Constant> = Vec::new();
        core::iter::successors(Some(self), move |last| {
            pending.extend(last.operands().iter().rev());
            core::iter::from_fn(|| pending.pop()).find_map(|next| Self::of(ctx, &**next))
        })
    }

    /// The pointer under any casts between pointers and offsets of zero.
    pub fn strip_pointer_casts(mut self, ctx: &Context) -> Self {
        let is_zero = |index: &'a Constant| Self::of(ctx, &**index).is_some_and(|index| index.is_zero(ctx));
        while let Self::Expr(expr) = self
            && let [pointer, indices @ ..] = expr.operands()
            && let ConstOperator::Cast(CastKind::BitCast | CastKind::AddrSpaceCast)
            | ConstOperator::GetElementPtr { .. } = expr.operator()
            && indices.iter().all(is_zero)
            && let Some(pointer) = Self::of(ctx, &**pointer)
        {
            self = pointer;
        }
        self
    }

    /// The number that it is, or that each of its lanes is.
    pub(crate) fn uniform_integer(self, ctx: &Context) -> Option<u64> {
        let mut lanes = self.walk(ctx).filter_map(|part| match part {
            Self::Splat(_) | Self::Aggregate(_) => None,
            Self::Integer(lane) => Some(Some(lane.value().to_u64())),
            Self::Zero(_) => Some(Some(0)),
            _ => Some(None),
        });
        let first = lanes.next()??;
        lanes.all(|lane| lane == Some(first)).then_some(first)
    }

    /// Whether all its bits are zero.
    pub fn is_zero(self, ctx: &Context) -> bool {
        self.walk(ctx).all(|part| match part {
            Self::Integer(integer) => integer.value().is_zero(),
            Self::Float(_, bits) => bits == 0,
            Self::Bytes(bytes) => bytes.iter().all(|&byte| byte == 0),
            Self::Zero(_) | Self::Splat(_) | Self::Aggregate(_) => true,
            _ => false,
        })
    }
}
