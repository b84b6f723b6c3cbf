//! LLVM's rules for the size and alignment of each kind of type.

use alloc::{
    collections::BTreeMap,
    string::{String, ToString},
    vec,
    vec::Vec,
};

use pliron::{
    arg_error_noloc,
    context::Context,
    printable::Printable,
    result::{Error, Result},
    r#type::TypeHandle,
    utils::table::HSet,
};

use super::{DataLayout, DataLayoutErr, spec::Alignment};
use crate::types::{StructLayout, StructType, TargetExtType, TypeKind};

/// The size and alignment of a type.
#[derive(Clone, Copy, Debug)]
pub(super) struct Measure {
    pub bits: u64,
    pub alignment: Alignment,
}

impl Measure {
    pub fn store_size(self) -> u64 {
        self.bits.div_ceil(8)
    }

    pub fn alloc_size(self) -> u64 {
        self.store_size().next_multiple_of(self.alignment.abi.into())
    }

    /// A float or a vector: aligned as listed for just that width, or else naturally.
    fn listed_or_natural(listed: &BTreeMap<u32, Alignment>, bits: u64) -> Self {
        let natural = u32::try_from(bits.div_ceil(8).next_power_of_two()).unwrap_or(1 << 31);
        let listed = u32::try_from(bits).ok().and_then(|bits| listed.get(&bits));
        Self { bits, alignment: listed.copied().unwrap_or(Alignment::both(natural)) }
    }
}

#[cold]
fn refuse(ctx: &Context, ty: TypeHandle, why: fn(String) -> DataLayoutErr) -> Error {
    arg_error_noloc!(why(ty.disp(ctx).to_string()))
}

/// The types that an array or a struct holds.
fn members(ctx: &Context, ty: TypeHandle) -> Vec<TypeHandle> {
    match TypeKind::of(ctx, ty) {
        TypeKind::Array { elem, .. } => vec![elem],
        _ => match ty.deref(ctx).downcast_ref::<StructType>() {
            Some(structure) if !structure.is_opaque() => structure.fields().collect(),
            _ => Vec::new(),
        },
    }
}

fn is_aggregate(kind: TypeKind) -> bool {
    matches!(kind, TypeKind::Array { .. } | TypeKind::Struct)
}

impl DataLayout {
    pub(super) fn measure(&self, ctx: &Context, ty: TypeHandle) -> Result<Measure> {
        let spec = &self.spec;
        Ok(match TypeKind::of(ctx, ty) {
            TypeKind::Integer(bits) => Measure { bits: bits.into(), alignment: spec.integer_alignment(bits) },
            TypeKind::Float(format) => Measure::listed_or_natural(&spec.floats, format.bits() as u64),
            TypeKind::Pointer(space) => self.measure_pointer(space),
            TypeKind::Vector { elem, len, .. } => {
                Measure::listed_or_natural(&spec.vectors, self.measure(ctx, elem)?.bits * u64::from(len))
            }
            TypeKind::X86Amx => Measure { bits: 8192, alignment: Alignment::both(64) },
            TypeKind::Array { .. } | TypeKind::Struct => self.measure_aggregate(ctx, ty)?,
            TypeKind::TargetExt => {
                self.measure_target_type(ctx, ty).ok_or_else(|| refuse(ctx, ty, DataLayoutErr::UnsizedType))?
            }
            _ => return Err(refuse(ctx, ty, DataLayoutErr::UnsizedType)),
        })
    }

    fn measure_pointer(&self, address_space: u32) -> Measure {
        let pointer = self.spec.pointer(address_space);
        Measure { bits: pointer.bits.into(), alignment: pointer.alignment }
    }

    /// Measures innermost types first and without recursion, since named structs nest to any depth.
    fn measure_aggregate(&self, ctx: &Context, root: TypeHandle) -> Result<Measure> {
        let known = |ty| self.aggregates.borrow().get(&ty).copied();
        if let Some(measure) = known(root) {
            return Ok(measure);
        }
        let mut entered = HSet::default();
        let mut pending = vec![(root, false)];
        while let Some((ty, members_are_known)) = pending.pop() {
            if members_are_known {
                let measure = match TypeKind::of(ctx, ty) {
                    TypeKind::Array { elem, len } => self.measure_array(ctx, ty, elem, len)?,
                    _ => self.measure_struct(ctx, ty, &mut drop)?,
                };
                self.aggregates.borrow_mut().insert(ty, measure);
            } else if is_aggregate(TypeKind::of(ctx, ty)) && known(ty).is_none() {
                if !entered.insert(ty) {
                    // Entered but not finished: it holds itself.
                    return Err(refuse(ctx, ty, DataLayoutErr::UnsizedType));
                }
                pending.push((ty, true));
                pending.extend(members(ctx, ty).into_iter().map(|member| (member, false)));
            }
        }
        self.measure_aggregate(ctx, root)
    }

    fn measure_array(&self, ctx: &Context, ty: TypeHandle, elem: TypeHandle, len: u64) -> Result<Measure> {
        let elem = self.measure(ctx, elem)?;
        let bits = elem.alloc_size().checked_mul(len).and_then(|bytes| bytes.checked_mul(8));
        Ok(Measure { bits: bits.ok_or_else(|| refuse(ctx, ty, DataLayoutErr::TooLarge))?, alignment: elem.alignment })
    }

    /// Lays the fields out, and reports the offset of each.
    pub(super) fn measure_struct(
        &self,
        ctx: &Context,
        ty: TypeHandle,
        on_field: &mut dyn FnMut(u64),
    ) -> Result<Measure> {
        let packed = match ty.deref(ctx).downcast_ref::<StructType>() {
            None => return Err(refuse(ctx, ty, DataLayoutErr::NotAStruct)),
            Some(structure) if structure.is_opaque() => return Err(refuse(ctx, ty, DataLayoutErr::UnsizedType)),
            Some(structure) => structure.layout() == StructLayout::Packed,
        };
        let too_large = || refuse(ctx, ty, DataLayoutErr::TooLarge);
        let (mut size, mut strictest) = (0u64, 1);
        for field in members(ctx, ty) {
            let field = self.measure(ctx, field)?;
            let align = if packed { 1 } else { field.alignment.abi };
            strictest = strictest.max(align);
            let offset = size.checked_next_multiple_of(align.into()).ok_or_else(too_large)?;
            on_field(offset);
            size = offset.checked_add(field.alloc_size()).ok_or_else(too_large)?;
        }
        let padded = size.checked_next_multiple_of(strictest.into());
        let least = self.spec.aggregate;
        Ok(Measure {
            bits: padded.and_then(|bytes| bytes.checked_mul(8)).ok_or_else(too_large)?,
            alignment: Alignment {
                abi: if packed { 1 } else { strictest.max(least.abi) },
                preferred: strictest.max(least.preferred),
            },
        })
    }

    /// A target's own type is laid out as a plain type that LLVM picks by its name.
    fn measure_target_type(&self, ctx: &Context, ty: TypeHandle) -> Option<Measure> {
        let ty = ty.deref(ctx);
        let target = ty.downcast_ref::<TargetExtType>()?;
        let vector = |bits| Some(Measure::listed_or_natural(&self.spec.vectors, bits));
        let int = |index: usize| target.integers().get(index).map(|&number| u64::from(number));
        let integers = |width: u64, count: u64| {
            let alignment = self.spec.integer_alignment(width.try_into().ok()?);
            Some(Measure { bits: width.checked_mul(count)?, alignment })
        };
        match &target.name()[..] {
            b"aarch64.svcount" => vector(16),
            b"amdgcn.named.barrier" => vector(128),
            b"riscv.vector.tuple" => match TypeKind::of(ctx, *target.types().first()?) {
                TypeKind::Vector { len, .. } => vector(u64::from(len.max(8)).checked_mul(int(0)? * 8)?),
                _ => None,
            },
            b"spirv.Type" => match (int(1)?, int(2)?) {
                (0, _) | (_, 0) => integers(32, 1),
                (size, alignment) => integers(alignment, size * 8 / alignment),
            },
            b"spirv.Padding" | b"dx.Padding" => integers(8, int(0)?),
            b"spirv.IntegralConstant" | b"spirv.Literal" => None,
            name if name.starts_with(b"spirv.") || name.starts_with(b"dx.") => Some(self.measure_pointer(0)),
            _ => None,
        }
    }
}
