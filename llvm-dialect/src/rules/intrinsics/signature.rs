//! The types that an intrinsic takes and returns.

use alloc::vec::Vec;

use pliron::{context::Context, r#type::TypeHandle};

use super::table::SIGNATURES;
use crate::types::{FloatFormat, FuncType, StructType, TypeKind, scalar_type};

/// What one result or parameter accepts. A number is that of an overloaded slot, counted from the
/// first result on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Slot {
    Any,
    Integers,
    Floats,
    AnyPointer,
    AnyVector,
    /// A pointer for each lane. It is overloaded too.
    PointersFor(usize),
    Same(usize),
    ElementOf(usize),
    /// An `i1`, or one for each lane.
    MaskFor(usize),
    /// A vector with the lanes divided by the second number.
    PartOf(usize, u32),
    Int(u32),
    Double,
    Pointer,
    Token,
    Metadata,
    /// `...`.
    Rest,
}

/// A name, the results, the parameters, and the indices of those that must be numbers.
pub(super) struct Signature(pub &'static str, pub &'static [Slot], pub &'static [Slot], pub &'static [usize]);

/// The signatures of earlier versions, which LLVM upgrades.
#[rustfmt::skip]
static OLDER_FORMS: &[Signature] = {
    use Slot::*;
    &[
        Signature("coro.end", &[Int(1)], &[Pointer, Int(1)], &[]),
        Signature("coro.end", &[], &[Pointer, Int(1)], &[]),
        Signature("ctlz", &[Integers], &[Same(0)], &[]),
        Signature("cttz", &[Integers], &[Same(0)], &[]),
        Signature("dbg.declare", &[], &[Metadata, Metadata], &[]),
        Signature("dbg.value", &[], &[Metadata, Integers, Metadata, Metadata], &[]),
        Signature("lifetime.end", &[], &[Integers, AnyPointer], &[]),
        Signature("lifetime.start", &[], &[Integers, AnyPointer], &[]),
        Signature("masked.gather", &[AnyVector], &[PointersFor(0), Integers, MaskFor(0), Same(0)], &[]),
        Signature("masked.load", &[AnyVector], &[AnyPointer, Integers, MaskFor(0), Same(0)], &[]),
        Signature("masked.scatter", &[], &[AnyVector, PointersFor(0), Integers, MaskFor(0)], &[]),
        Signature("masked.store", &[], &[AnyVector, AnyPointer, Integers, MaskFor(0)], &[]),
        Signature("memcpy", &[], &[AnyPointer, AnyPointer, Integers, Integers, Int(1)], &[]),
        Signature("memmove", &[], &[AnyPointer, AnyPointer, Integers, Integers, Int(1)], &[]),
        Signature("memset", &[], &[AnyPointer, Int(8), Integers, Integers, Int(1)], &[]),
        Signature("objectsize", &[Integers], &[AnyPointer, Int(1)], &[]),
        Signature("objectsize", &[Integers], &[AnyPointer, Int(1), Int(1)], &[]),
        Signature("ptr.annotation", &[AnyPointer], &[Same(0), AnyPointer, Same(1), Int(32)], &[]),
        Signature("var.annotation", &[], &[AnyPointer, AnyPointer, Same(1), Int(32)], &[]),
    ]
};

impl Signature {
    /// The intrinsic that `name`, without `llvm.`, is or overloads.
    pub fn find(name: &str) -> Option<&'static Self> {
        let mut stems = core::iter::successors(Some(name), |stem| Some(stem.rsplit_once('.')?.0));
        let found = &SIGNATURES[stems.find_map(|stem| SIGNATURES.binary_search_by_key(&stem, |entry| entry.0).ok())?];
        (found.0 == name || found.is_overloaded()).then_some(found)
    }

    pub fn is_overloaded(&self) -> bool {
        self.1.iter().chain(self.2).any(|slot| slot.is_overloaded())
    }

    pub fn has_older_form(&self, ctx: &Context, ty: &FuncType) -> bool {
        OLDER_FORMS.iter().any(|older| older.0 == self.0 && older.fits(ctx, ty))
    }

    pub fn fits(&self, ctx: &Context, ty: &FuncType) -> bool {
        let (result, returned) = (ty.result_type(), ty.result_type().deref(ctx));
        let results = match (self.1.len(), returned.downcast_ref::<StructType>()) {
            (0, _) if TypeKind::of(ctx, result) == TypeKind::Void => &[],
            (2.., Some(fields)) => fields.field_types(),
            _ => core::slice::from_ref(&result),
        };
        let params = self.2.strip_suffix(&[Slot::Rest]).unwrap_or(self.2);
        let slots = || self.1.iter().zip(results).chain(params.iter().zip(ty.params()));
        let overloads: Vec<_> = slots().filter(|(slot, _)| slot.is_overloaded()).map(|(_, &ty)| ty).collect();
        (results.len(), ty.params().len(), ty.is_var_arg()) == (self.1.len(), params.len(), params != self.2)
            && slots().all(|(slot, &ty)| slot.accepts(ctx, ty, &overloads))
    }
}

impl Slot {
    fn is_overloaded(self) -> bool {
        use Slot::*;
        matches!(self, Any | Integers | Floats | AnyPointer | AnyVector | PointersFor(_))
    }

    fn accepts(self, ctx: &Context, ty: TypeHandle, overloads: &[TypeHandle]) -> bool {
        use TypeKind::*;
        let (kind, scalar) = (TypeKind::of(ctx, ty), || TypeKind::of(ctx, scalar_type(ctx, ty)));
        let has_lanes_of = |number: usize| lanes(ctx, ty) == lanes(ctx, overloads[number]);
        match (self, kind) {
            (Self::Any, _) => true,
            (Self::Integers, _) => matches!(scalar(), Integer(_)),
            (Self::Floats, _) => matches!(scalar(), Float(_)),
            (Self::PointersFor(number), Vector { .. }) => matches!(scalar(), Pointer(_)) && has_lanes_of(number),
            (Self::Same(number), _) => ty == overloads[number],
            (Self::ElementOf(number), _) => ty == scalar_type(ctx, overloads[number]),
            (Self::MaskFor(number), _) => scalar() == Integer(1) && has_lanes_of(number),
            (Self::PartOf(number, parts), Vector { elem, len, scalable }) => {
                TypeKind::of(ctx, overloads[number]) == Vector { elem, len: len.saturating_mul(parts), scalable }
            }
            (Self::Int(width), _) => kind == Integer(width),
            (Self::AnyPointer, Pointer(_))
            | (Self::AnyVector, Vector { .. })
            | (Self::Double, Float(FloatFormat::Double))
            | (Self::Pointer, Pointer(0))
            | (Self::Token, Token)
            | (Self::Metadata, Metadata) => true,
            _ => false,
        }
    }
}

/// The length of a vector, and whether it is scalable.
pub(super) fn lanes(ctx: &Context, ty: TypeHandle) -> Option<(u64, bool)> {
    crate::constraints::split_vector(ctx, ty).1.map(|(len, scalable)| (len.into(), scalable))
}
