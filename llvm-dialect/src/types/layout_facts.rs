//! Where values of a type can live. Structs remember the answer, and the walk uses no recursion,
//! since a chain of named structs may be of any length.

use alloc::{vec, vec::Vec};
use core::sync::atomic::{AtomicUsize, Ordering};

use pliron::{context::Context, r#type::TypeHandle, utils::table::HMap};

use super::{StructType, TargetExtType, TokenType, TypeKind};

bitflags::bitflags! {
    /// What a type is, or holds at any depth.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Facts: u8 {
        const UNSIZED = 1;
        const SCALABLE = 1 << 1;
        const NOT_GLOBAL = 1 << 2;
        const NOT_LOCAL = 1 << 3;
        const NO_ZERO = 1 << 4;
        /// A struct that holds itself.
        const RECURSIVE = 1 << 5;
        /// An opaque struct, whose body may yet change the other facts.
        const OPAQUE = 1 << 6;
    }
}

/// Grows when a struct that was seen opaque gets its body. It is counted above the bits of [`Facts`], and is never 0.
static EPOCH: AtomicUsize = AtomicUsize::new(1 << u8::BITS);

/// A struct's [`Facts`], and the [`EPOCH`] that they hold in if they rest on an opaque struct.
#[derive(Debug)]
pub(super) struct FactsCache(AtomicUsize);

impl FactsCache {
    /// Drops the facts that rest on this struct's being opaque. There are none unless it was walked.
    pub fn forget_opaque(&self) {
        if self.0.load(Ordering::Relaxed) >> u8::BITS != 0 {
            EPOCH.fetch_add(1 << u8::BITS, Ordering::Relaxed);
        }
    }

    fn get(&self) -> Option<Facts> {
        let stored = self.0.load(Ordering::Relaxed);
        let facts = Facts::from_bits_retain(stored as u8);
        let is_current = || stored >> u8::BITS == EPOCH.load(Ordering::Relaxed) >> u8::BITS;
        (!facts.contains(Facts::OPAQUE) || is_current()).then_some(facts)
    }

    fn set(&self, facts: Facts) {
        self.0.store(EPOCH.load(Ordering::Relaxed) | usize::from(facts.bits()), Ordering::Relaxed);
    }
}

impl Default for FactsCache {
    fn default() -> Self {
        Self(AtomicUsize::new(Facts::OPAQUE.bits().into()))
    }
}

impl Clone for FactsCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Whether values of `ty` have a size, so that memory can hold them.
pub fn is_sized(ctx: &Context, ty: TypeHandle) -> bool {
    !Facts::of(ctx, ty).contains(Facts::UNSIZED)
}

/// Whether `ty` is or holds something whose size depends on `vscale`.
pub fn is_scalable(ctx: &Context, ty: TypeHandle) -> bool {
    Facts::of(ctx, ty).contains(Facts::SCALABLE)
}

/// Whether `ty` is a token, or a target type whose origin must stay as plain to see.
pub(crate) fn is_token_like(ctx: &Context, ty: TypeHandle) -> bool {
    let ty = ty.deref(ctx);
    let is_resource = |ty: &TargetExtType| ty.name.starts_with(b"dx.") && &ty.name[..] != b"dx.Padding";
    ty.is::<TokenType>() || ty.downcast_ref().is_some_and(is_resource)
}

/// Whether `ty` holds no target type that its target bars from `alloca` and `byval`.
pub fn fits_on_stack(ctx: &Context, ty: TypeHandle) -> bool {
    !Facts::of(ctx, ty).contains(Facts::NOT_LOCAL)
}

impl Facts {
    pub(crate) fn of(ctx: &Context, ty: TypeHandle) -> Self {
        Self::known(ctx, ty).unwrap_or_else(|root| Self::of_struct(ctx, root))
    }

    /// The facts of `ty`, or the struct that has to be walked for them.
    #[inline]
    fn known(ctx: &Context, mut ty: TypeHandle) -> Result<Self, TypeHandle> {
        use TypeKind::*;
        loop {
            return match TypeKind::of(ctx, ty) {
                Array { elem, .. } => {
                    ty = elem;
                    continue;
                }
                Struct => ty.deref(ctx).downcast_ref().and_then(|s: &StructType| s.facts().get()).ok_or(ty),
                TargetExt => Ok(ty.deref(ctx).downcast_ref().map_or(Self::empty(), Self::of_target)),
                Vector { scalable: true, .. } => Ok(Self::SCALABLE),
                Void | Func | Token | Label | Metadata => Ok(Self::UNSIZED),
                _ => Ok(Self::empty()),
            };
        }
    }

    fn of_target(ty: &TargetExtType) -> Self {
        let unknown = Self::UNSIZED | Self::NOT_GLOBAL | Self::NOT_LOCAL | Self::NO_ZERO;
        match &ty.name[..] {
            b"spirv.IntegralConstant" | b"spirv.Literal" => unknown,
            b"spirv.Image" | b"spirv.SignedImage" => Self::NO_ZERO,
            b"spirv.Padding" | b"dx.Padding" | b"amdgcn.named.barrier" => Self::NOT_LOCAL | Self::NO_ZERO,
            b"aarch64.svcount" | b"riscv.vector.tuple" => Self::SCALABLE | Self::NOT_GLOBAL,
            name if name.starts_with(b"spirv.") => Self::empty(),
            name if name.starts_with(b"dx.") => Self::NO_ZERO,
            _ => unknown,
        }
    }

    #[cold]
    fn of_struct(ctx: &Context, root: TypeHandle) -> Self {
        // A struct on the path stands for a cycle until its own facts replace that.
        let cycle = Self::RECURSIVE | Self::UNSIZED;
        let mut seen = HMap::from_iter([(root, cycle)]);
        let mut path: Vec<(TypeHandle, usize, Self)> = vec![(root, 0, Self::empty())];
        while let Some((ty, next, facts)) = path.last_mut() {
            let owner = ty.deref(ctx);
            let owner: &StructType = owner.downcast_ref().expect("only structs are walked");
            let Some(&field) = owner.field_types().get(*next) else {
                let facts = facts.with_own_rules(ctx, owner);
                owner.facts().set(facts);
                seen.insert(*ty, facts);
                path.pop();
                continue;
            };
            match Self::known(ctx, field).or_else(|inner| seen.get(&inner).copied().ok_or(inner)) {
                Ok(found) => {
                    *facts |= found;
                    *next += 1;
                }
                Err(inner) => {
                    seen.insert(inner, cycle);
                    path.push((inner, 0, Self::empty()));
                }
            }
        }
        seen.get(&root).copied().unwrap_or(cycle)
    }

    fn with_own_rules(mut self, ctx: &Context, owner: &StructType) -> Self {
        let fields = owner.field_types();
        if owner.is_opaque() {
            self |= Self::OPAQUE | Self::UNSIZED;
        }
        let repeats_one_vector = || {
            let is_vector = matches!(TypeKind::of(ctx, fields[0]), TypeKind::Vector { .. });
            is_vector && fields.iter().all(|&field| field == fields[0])
        };
        if self.contains(Self::SCALABLE) && !repeats_one_vector() {
            self |= Self::UNSIZED;
        }
        self
    }
}
