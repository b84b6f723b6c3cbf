//! Constants other than numbers and expressions.

use alloc::{boxed::Box, vec, vec::Vec};

use ods::def_attr;
use pliron::{
    attribute::Attribute,
    builtin::{
        attr_interfaces::{MaterializableAttr, OutlinedAttr, PrintOnceAttr, TypedAttrInterface},
        attributes::IntegerAttr,
        types::{IntegerType, Signedness},
    },
    context::{Context, Ptr},
    derive::attr_interface_impl,
    identifier::Identifier,
    operation::Operation,
    printable::Printable,
    result::Result,
    r#type::{TypeHandle, TypedHandle},
    utils::apint::{APInt, bw},
    verify_err_noloc,
};

use super::{ConstExprAttr, ConstantRef, FloatBitsAttr};
use crate::{
    ops::materialize_constant,
    require,
    types::{self, ArrayType, Facts, PointerType, StructType, TypeKind, VectorType},
};

/// A constant of any kind. [`ConstantRef`](super::ConstantRef) tells the kinds apart.
pub type Constant = Box<dyn TypedAttrInterface>;

/// From this many bytes on, pliron text holds a [`BytesAttr`] below the module.
pub const BYTES_ATTR_OUTLINE_THRESHOLD: usize = 8;

/// From this many elements on, pliron text holds an [`AggregateAttr`] below the module.
pub const AGGREGATE_ATTR_OUTLINE_THRESHOLD: usize = 4;

/// The zero of a type: `zeroinitializer`, `null` or the token `none`.
#[def_attr(name = "llvm.zero", format($0), verify = |zero: &Self, ctx| has_zero(ctx, zero.0))]
pub struct ZeroAttr(pub TypeHandle);

/// An arbitrary value of a type, which may differ at each use.
#[def_attr(name = "llvm.undef", format($0), verify = |undef: &Self, ctx| has_constants(ctx, undef.0))]
pub struct UndefAttr(pub TypeHandle);

/// The result of an erroneous operation.
#[def_attr(name = "llvm.poison", format($0), verify = |poison: &Self, ctx| has_constants(ctx, poison.0))]
pub struct PoisonAttr(pub TypeHandle);

/// An array of `i8`.
#[def_attr(name = "llvm.bytes", format("[" $bytes "]"))]
pub struct BytesAttr {
    #[param(getter = none)]
    bytes: Vec<u8>,
}

/// A vector that repeats one element.
#[def_attr(name = "llvm.splat", format("<" $element ":" $ty ">"), verify = splat_fits)]
pub struct SplatAttr {
    #[param(getter = none)]
    element: Constant,
    /// The vector's type.
    ty: TypedHandle<VectorType>,
}

/// An array, a struct or a fixed vector, element by element.
#[def_attr(name = "llvm.aggregate", format("<" "[" $elements "]" ":" $ty ">"), verify = aggregate_fits)]
pub struct AggregateAttr {
    /// Its elements.
    elements: Vec<Constant>,
    /// Its type.
    ty: TypeHandle,
}

/// The address of a function, a global variable, an alias or an ifunc.
#[def_attr(name = "llvm.symbol_addr", format("<" "@" $symbol ":" $ty ">"))]
pub struct SymbolAddrAttr {
    /// The symbol.
    symbol: Identifier,
    /// A pointer into the symbol's address space.
    ty: TypedHandle<PointerType>,
}

/// The address of the block that holds a [`BlockTagOp`](crate::ops::BlockTagOp).
#[def_attr(name = "llvm.block_addr", format("<" "@" $function "," $tag ":" $ty ">"))]
pub struct BlockAddressAttr {
    /// The function that the block is in.
    function: Identifier,
    /// The block's tag.
    tag: u64,
    /// A pointer into the function's address space.
    ty: TypedHandle<PointerType>,
}

impl SplatAttr {
    /// The element that it repeats.
    pub fn element(&self) -> &dyn TypedAttrInterface {
        &*self.element
    }

    pub(super) fn as_slice(&self) -> &[Constant] {
        core::slice::from_ref(&self.element)
    }
}

impl AggregateAttr {
    /// One element of `whole`, which is first spelled out element by element if it is not yet.
    /// `afford` may refuse that number of elements.
    pub(crate) fn element_mut<'a>(
        ctx: &Context,
        whole: &'a mut Constant,
        index: u32,
        afford: impl FnOnce(u64) -> Option<()>,
    ) -> Option<&'a mut Constant> {
        if !(**whole).as_any().is::<Self>() {
            *whole = Box::new(Self::spell_out(ctx, &**whole, afford)?);
        }
        (&mut **whole as &mut dyn Attribute).downcast_mut::<Self>()?.elements.get_mut(index as usize)
    }

    fn spell_out(
        ctx: &Context,
        whole: &dyn TypedAttrInterface,
        afford: impl FnOnce(u64) -> Option<()>,
    ) -> Option<Self> {
        let ty = whole.get_type(ctx);
        let types = match TypeKind::of(ctx, ty) {
            TypeKind::Array { elem, len } => afford(len).map(|()| vec![elem; len as usize])?,
            TypeKind::Vector { elem, len, scalable: false } => afford(len.into()).map(|()| vec![elem; len as usize])?,
            _ => {
                let fields = ty.deref(ctx).downcast_ref::<StructType>()?.field_types().to_vec();
                afford(fields.len() as u64).map(|()| fields)?
            }
        };
        let whole = ConstantRef::of(ctx, whole)?;
        let element = |(index, ty): (usize, TypeHandle)| -> Option<Constant> {
            Some(match whole {
                ConstantRef::Zero(_) => Box::new(ZeroAttr(ty)),
                ConstantRef::Undef(_) => Box::new(UndefAttr(ty)),
                ConstantRef::Poison(_) => Box::new(PoisonAttr(ty)),
                ConstantRef::Splat(splat) => splat.element.clone(),
                ConstantRef::Bytes(bytes) => Box::new(IntegerAttr::new(
                    TypedHandle::from_handle(ty, ctx).ok()?,
                    APInt::from_u8(bytes[index], bw(8)),
                )),
                _ => return None,
            })
        };
        Some(Self { elements: types.into_iter().enumerate().map(element).collect::<Option<_>>()?, ty })
    }
}

impl From<Vec<u8>> for BytesAttr {
    fn from(bytes: Vec<u8>) -> Self {
        Self { bytes }
    }
}

impl From<BytesAttr> for Vec<u8> {
    fn from(attr: BytesAttr) -> Self {
        attr.bytes
    }
}

impl AsRef<Vec<u8>> for BytesAttr {
    fn as_ref(&self) -> &Vec<u8> {
        &self.bytes
    }
}

/// Gives each constant its type, and lets pliron's passes turn it into an op.
macro_rules! constants {
    ($($name:ty: |$attr:ident, $ctx:pat_param| $ty:expr;)*) => {$(
        #[attr_interface_impl]
        impl TypedAttrInterface for $name {
            fn get_type(&self, $ctx: &Context) -> TypeHandle {
                let $attr = self;
                $ty
            }
        }

        #[attr_interface_impl]
        impl MaterializableAttr for $name {
            fn materialize(&self, ctx: &mut Context) -> Ptr<Operation> {
                materialize_constant(ctx, Box::new(self.clone()))
            }
        }
    )*};
}

constants! {
    ZeroAttr: |attr, _| attr.0;
    UndefAttr: |attr, _| attr.0;
    PoisonAttr: |attr, _| attr.0;
    SplatAttr: |attr, _| attr.ty.into();
    AggregateAttr: |attr, _| attr.ty;
    SymbolAddrAttr: |attr, _| attr.ty.into();
    BlockAddressAttr: |attr, _| attr.ty.into();
    FloatBitsAttr: |attr, _| attr.ty();
    ConstExprAttr: |attr, _| attr.ty();
    BytesAttr: |attr, ctx| {
        let byte = IntegerType::get(ctx, 8, Signedness::Signless);
        ArrayType::get(ctx, byte.into(), attr.bytes.len() as u64).into()
    };
}

#[attr_interface_impl]
impl OutlinedAttr for BytesAttr {
    fn outline(&self, _: &Context) -> bool {
        self.bytes.len() >= BYTES_ATTR_OUTLINE_THRESHOLD
    }
}

#[attr_interface_impl]
impl PrintOnceAttr for BytesAttr {}

#[attr_interface_impl]
impl OutlinedAttr for AggregateAttr {
    fn outline(&self, _: &Context) -> bool {
        self.elements.len() >= AGGREGATE_ATTR_OUTLINE_THRESHOLD
    }
}

#[attr_interface_impl]
impl PrintOnceAttr for AggregateAttr {}

pub(crate) fn has_constants(ctx: &Context, ty: TypeHandle) -> Result<()> {
    if types::is_first_class(ctx, ty) && !matches!(TypeKind::of(ctx, ty), TypeKind::Label | TypeKind::Metadata) {
        return Ok(());
    }
    verify_err_noloc!("no constant has the type {}", ty.disp(ctx))
}

pub(crate) fn has_zero(ctx: &Context, ty: TypeHandle) -> Result<()> {
    has_constants(ctx, ty)?;
    let lacks_zero = TypeKind::of(ctx, ty) == TypeKind::TargetExt && Facts::of(ctx, ty).contains(Facts::NO_ZERO);
    require(!lacks_zero, "this target type has no zero value")
}

fn splat_fits(splat: &SplatAttr, ctx: &Context) -> Result<()> {
    let expected = splat.ty.deref(ctx).elem_type();
    elements_fit(ctx, splat.as_slice(), 1, &|_| expected)
}

fn aggregate_fits(AggregateAttr { elements, ty }: &AggregateAttr, ctx: &Context) -> Result<()> {
    match (TypeKind::of(ctx, *ty), ty.deref(ctx).downcast_ref::<StructType>()) {
        (TypeKind::Array { elem, len }, _) => elements_fit(ctx, elements, len, &|_| elem),
        (TypeKind::Vector { elem, len, scalable: false }, _) => elements_fit(ctx, elements, len.into(), &|_| elem),
        (_, Some(fields)) if !fields.is_opaque() => {
            elements_fit(ctx, elements, fields.num_fields() as u64, &|index| fields.field_type(index))
        }
        _ => verify_err_noloc!(
            "a list of elements must be an array, a struct with a body or a fixed vector, found {}",
            ty.disp(ctx)
        ),
    }
}

fn elements_fit(ctx: &Context, elements: &[Constant], len: u64, type_at: &dyn Fn(usize) -> TypeHandle) -> Result<()> {
    if elements.len() as u64 != len {
        return verify_err_noloc!("the constant must have {len} elements, found {}", elements.len());
    }
    for (index, element) in elements.iter().enumerate() {
        let (expected, found) = (type_at(index), element.get_type(ctx));
        if expected != found {
            let (expected, found) = (expected.disp(ctx), found.disp(ctx));
            return verify_err_noloc!("element {index} of the constant must have the type {expected}, found {found}");
        }
    }
    Ok(())
}
