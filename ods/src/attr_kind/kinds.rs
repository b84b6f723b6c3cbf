//! Attribute kinds that are not themselves attributes.

use alloc::boxed::Box;
use alloc::string::ToString;
use core::marker::PhantomData;
use core::num::NonZero;

use pliron::attribute::{AttrObj, Attribute, attr_cast, attr_impls};
use pliron::builtin::attr_interfaces::TypedAttrInterface;
use pliron::builtin::attributes::{IdentifierAttr, IntegerAttr, TypeAttr};
use pliron::builtin::types::{IntegerType, Signedness};
use pliron::context::Context;
use pliron::identifier::Identifier;
use pliron::parsable::Parsable;
use pliron::r#type::{Type, TypeHandle, TypedHandle};
use pliron::utils::apint::APInt;

use super::builtin::{read_foreign, write_foreign};
use crate::{AttrDef, AttrKind, Param, Start};

macro_rules! integer_kinds {
    ($($kind:ident($int:ident, $words:literal, $to:ident, $from:ident);)*) => {$(
        #[doc = concat!("A signless `IntegerAttr` that holds ", $words, ", written as a bare number.")]
        pub struct $kind;

        impl AttrKind for $kind {
            type Stored = IntegerAttr;
            type Plain = $int;
            const DEF: AttrDef = AttrDef {
                words: $words,
 subject: None,
                start: Start::Integer,
                tail: Start::Never,
                accepts: |ctx, attr| is_signless(ctx, attr, $int::BITS),
                read: |reader| $int::read(reader).map(|value| Self::store(reader.ctx(), value)),
                write: |attr, writer| {
                    if let Some(attr) = attr.downcast_ref::<IntegerAttr>() {
                        attr.value().$to().write(writer);
                    }
                },
                list: None,
                is_dynamic: false,
            };

            fn plain(_ctx: &Context, stored: &IntegerAttr) -> Option<$int> {
                Some(stored.value().$to())
            }

            fn store(ctx: &Context, plain: $int) -> AttrObj {
                const BITS: NonZero<usize> = NonZero::new($int::BITS as usize).unwrap();
                let ty = IntegerType::get(ctx, $int::BITS, Signedness::Signless);
                Box::new(IntegerAttr::new(ty, APInt::$from(plain, BITS)))
            }
        }
    )*};
}
integer_kinds! {
    I32Attr(i32, "a 32-bit integer", to_i32, from_i32);
    I64Attr(i64, "a 64-bit integer", to_i64, from_i64);
    U32Attr(u32, "an unsigned 32-bit integer", to_u32, from_u32);
    U64Attr(u64, "an unsigned 64-bit integer", to_u64, from_u64);
}

fn is_signless(ctx: &Context, attr: &dyn Attribute, width: u32) -> bool {
    attr.downcast_ref::<IntegerAttr>().is_some_and(|attr| {
        let ty = attr.get_type().deref(ctx);
        ty.width() == width && ty.is_signless()
    })
}

/// A `TypeAttr` that holds a `T`.
pub struct TypeAttrOf<T>(PhantomData<T>);

impl<T: Type> AttrKind for TypeAttrOf<T> {
    type Stored = TypeAttr;
    type Plain = TypedHandle<T>;
    const DEF: AttrDef = AttrDef {
        words: "a `{}` type",
        subject: Some(|| T::get_type_id_static().to_string()),
        accepts: |ctx, attr| {
            attr.downcast_ref::<TypeAttr>().is_some_and(|attr| TypeHandle::from(attr.clone()).deref(ctx).is::<T>())
        },
        read: |reader| TypedHandle::<T>::read(reader).map(|ty| TypeAttr::new(ty.into()).into()),
        ..TypeAttr::DEF
    };

    fn plain(ctx: &Context, stored: &TypeAttr) -> Option<TypedHandle<T>> {
        TypedHandle::from_handle(stored.clone().into(), ctx).ok()
    }

    fn store(ctx: &Context, plain: TypedHandle<T>) -> AttrObj {
        TypeAttr::store(ctx, plain.into())
    }
}

/// An `IdentifierAttr` that is written `@name`.
pub struct SymbolName;

impl AttrKind for SymbolName {
    type Stored = IdentifierAttr;
    type Plain = Identifier;
    const DEF: AttrDef = AttrDef {
        words: "a symbol name",
        start: Start::Text("@"),
        read: |reader| reader.symbol().map(|name| IdentifierAttr::new(name).into()),
        write: |attr, writer| {
            if let Some(name) = attr.downcast_ref::<IdentifierAttr>() {
                writer.symbol(name.as_ref());
            }
        },
        ..IdentifierAttr::DEF
    };

    fn plain(ctx: &Context, stored: &IdentifierAttr) -> Option<Identifier> {
        IdentifierAttr::plain(ctx, stored)
    }

    fn store(ctx: &Context, plain: Identifier) -> AttrObj {
        IdentifierAttr::store(ctx, plain)
    }
}

/// Any attribute.
pub struct AnyAttr;

impl AttrKind for AnyAttr {
    type Stored = AttrObj;
    type Plain = AttrObj;
    const DEF: AttrDef = AttrDef {
        words: "any attribute",
        subject: None,
        start: Start::Attr,
        tail: Start::Never,
        accepts: |_, _| true,
        read: |reader| reader.attr(),
        write: |attr, writer| writer.attr(attr),
        list: None,
        is_dynamic: true,
    };

    fn view(attr: &AttrObj) -> Option<&AttrObj> {
        Some(attr)
    }

    fn plain(_ctx: &Context, stored: &AttrObj) -> Option<AttrObj> {
        Some(stored.clone())
    }

    fn store(_ctx: &Context, plain: AttrObj) -> AttrObj {
        plain
    }
}

/// Any attribute that has a type.
pub struct AnyTypedAttr;

impl AttrKind for AnyTypedAttr {
    type Stored = AttrObj;
    type Plain = Box<dyn TypedAttrInterface>;
    const DEF: AttrDef = AttrDef {
        words: "an attribute that has a type",
        accepts: |_, attr| attr.is::<IntegerAttr>() || attr_impls::<dyn TypedAttrInterface>(attr),
        ..AnyAttr::DEF
    };

    fn view(attr: &AttrObj) -> Option<&AttrObj> {
        Some(attr)
    }

    fn plain(_ctx: &Context, stored: &AttrObj) -> Option<Self::Plain> {
        attr_cast::<dyn TypedAttrInterface>(&**stored).map(pliron::dyn_clone::clone_box)
    }

    fn store(_ctx: &Context, plain: Self::Plain) -> AttrObj {
        plain
    }
}

/// A hand-written attribute. Nothing is known of how its text starts, so a format must put a
/// literal before it wherever it is optional.
pub struct Foreign<A>(PhantomData<A>);

impl<A: Attribute + Clone + Parsable<Arg = (), Parsed = A>> AttrKind for Foreign<A> {
    type Stored = A;
    type Plain = A;
    const DEF: AttrDef = AttrDef {
        words: "a `{}`",
        subject: Some(|| A::get_attr_id_static().to_string()),
        start: Start::Anything,
        tail: Start::Never,
        accepts: super::is::<A>,
        read: |reader| read_foreign::<A>(reader).map(AttrObj::from),
        write: write_foreign,
        list: None,
        is_dynamic: false,
    };

    fn plain(_ctx: &Context, stored: &A) -> Option<A> {
        Some(stored.clone())
    }

    fn store(_ctx: &Context, plain: A) -> AttrObj {
        Box::new(plain)
    }
}
