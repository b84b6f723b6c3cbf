//! One view of every type, to `match` on.

use core::any::Any;

use pliron::{
    builtin::types::{BF16Type, FP16Type, FP32Type, FP64Type, IntegerType},
    context::Context,
    r#type::TypeHandle,
};

use super::*;

/// One of LLVM's floating-point formats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FloatFormat {
    /// `half`.
    Half,
    /// `bfloat`.
    BFloat,
    /// `float`.
    Single,
    /// `double`.
    Double,
    /// `x86_fp80`.
    X86Fp80,
    /// `fp128`.
    Fp128,
    /// `ppc_fp128`.
    PpcFp128,
}

impl FloatFormat {
    /// The width of a value.
    pub fn bits(self) -> u32 {
        match self {
            Self::Half | Self::BFloat => 16,
            Self::Single => 32,
            Self::Double => 64,
            Self::X86Fp80 => 80,
            Self::Fp128 | Self::PpcFp128 => 128,
        }
    }

    /// The type that has this format.
    pub fn get_type(self, ctx: &Context) -> TypeHandle {
        match self {
            Self::Half => FP16Type::get(ctx).into(),
            Self::BFloat => BF16Type::get(ctx).into(),
            Self::Single => FP32Type::get(ctx).into(),
            Self::Double => FP64Type::get(ctx).into(),
            Self::X86Fp80 => X86Fp80Type::get(ctx).into(),
            Self::Fp128 => Fp128Type::get(ctx).into(),
            Self::PpcFp128 => PpcFp128Type::get(ctx).into(),
        }
    }
}

/// What a type is to LLVM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    /// [`VoidType`].
    Void,
    /// An integer of this width.
    Integer(u32),
    /// A float of this format.
    Float(FloatFormat),
    /// A pointer into this address space.
    Pointer(u32),
    /// [`VectorType`].
    Vector {
        /// The type of each element.
        elem: TypeHandle,
        /// The number of elements, before `vscale`.
        len: u32,
        /// Whether the length is multiplied by `vscale`.
        scalable: bool,
    },
    /// [`ArrayType`].
    Array {
        /// The type of each element.
        elem: TypeHandle,
        /// The number of elements.
        len: u64,
    },
    /// [`StructType`].
    Struct,
    /// [`FuncType`].
    Func,
    /// [`TokenType`].
    Token,
    /// [`LabelType`].
    Label,
    /// [`MetadataType`].
    Metadata,
    /// [`X86AmxType`].
    X86Amx,
    /// [`TargetExtType`].
    TargetExt,
    /// A type of another dialect.
    Foreign,
}

impl TypeKind {
    /// Classifies `ty`.
    #[inline]
    pub fn of(ctx: &Context, ty: TypeHandle) -> Self {
        let ty = ty.deref(ctx);
        let ty: &dyn Any = &*ty;
        if let Some(integer) = ty.downcast_ref::<IntegerType>() {
            return Self::Integer(integer.width());
        }
        if let Some(pointer) = ty.downcast_ref::<PointerType>() {
            return Self::Pointer(pointer.address_space);
        }
        Self::of_rarer(ty)
    }

    fn of_rarer(ty: &dyn Any) -> Self {
        if let Some(array) = ty.downcast_ref::<ArrayType>() {
            return Self::Array { elem: array.elem, len: array.size };
        }
        if let Some(vector) = ty.downcast_ref::<VectorType>() {
            let scalable = vector.is_scalable();
            return Self::Vector { elem: vector.elem_ty, len: vector.num_elems, scalable };
        }
        let id = ty.type_id();
        Self::WITHOUT_PARAMETERS.iter().find(|entry| entry.0 == id).map_or(Self::Foreign, |entry| entry.1)
    }

    const WITHOUT_PARAMETERS: [(core::any::TypeId, Self); 15] = {
        use core::any::TypeId;
        [
            (TypeId::of::<VoidType>(), Self::Void),
            (TypeId::of::<StructType>(), Self::Struct),
            (TypeId::of::<FuncType>(), Self::Func),
            (TypeId::of::<FP64Type>(), Self::Float(FloatFormat::Double)),
            (TypeId::of::<FP32Type>(), Self::Float(FloatFormat::Single)),
            (TypeId::of::<FP16Type>(), Self::Float(FloatFormat::Half)),
            (TypeId::of::<BF16Type>(), Self::Float(FloatFormat::BFloat)),
            (TypeId::of::<X86Fp80Type>(), Self::Float(FloatFormat::X86Fp80)),
            (TypeId::of::<Fp128Type>(), Self::Float(FloatFormat::Fp128)),
            (TypeId::of::<PpcFp128Type>(), Self::Float(FloatFormat::PpcFp128)),
            (TypeId::of::<TokenType>(), Self::Token),
            (TypeId::of::<LabelType>(), Self::Label),
            (TypeId::of::<MetadataType>(), Self::Metadata),
            (TypeId::of::<X86AmxType>(), Self::X86Amx),
            (TypeId::of::<TargetExtType>(), Self::TargetExt),
        ]
    };
}

/// The element type of a vector, or else `ty` itself.
pub fn scalar_type(ctx: &Context, ty: TypeHandle) -> TypeHandle {
    ty.deref(ctx).downcast_ref::<VectorType>().map_or(ty, |vector| vector.elem_ty)
}

/// Whether a value can have this type.
pub fn is_first_class(ctx: &Context, ty: TypeHandle) -> bool {
    let ty = ty.deref(ctx);
    let is_opaque = ty.downcast_ref().is_some_and(StructType::is_opaque);
    !(is_opaque || ty.is::<VoidType>() || ty.is::<FuncType>())
}

/// The width of a type whose size needs no data layout, and whether `vscale` multiplies it.
pub fn primitive_bits(ctx: &Context, ty: TypeHandle) -> Option<(u64, bool)> {
    match TypeKind::of(ctx, ty) {
        TypeKind::Integer(width) => Some((width.into(), false)),
        TypeKind::Float(format) => Some((format.bits().into(), false)),
        TypeKind::X86Amx => Some((8192, false)),
        TypeKind::Vector { elem, len, scalable } => {
            Some((primitive_bits(ctx, elem)?.0.checked_mul(len.into())?, scalable))
        }
        _ => None,
    }
}
