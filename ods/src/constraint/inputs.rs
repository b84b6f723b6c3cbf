//! The fields that a constraint reads.
#![allow(missing_docs, reason = "it has items that only generated code uses")]

use core::marker::PhantomData;

use pliron::attribute::{AttrObj, Attribute};
use pliron::r#type::TypeHandle;
use smallvec::SmallVec;

use super::{Fields, Types};
use crate::AttrKind;

/// A field, and how a constraint takes it.
#[derive(Clone, Copy)]
pub enum Input {
    Type(u8),
    Types(u8),
    Attr(u8),
}

impl Input {
    pub const fn field(self) -> u8 {
        let (Input::Type(field) | Input::Types(field) | Input::Attr(field)) = self;
        field
    }
}

/// Stands for the operand, result or region argument in field `N`, as a generic argument.
pub struct ValueField<const N: u8>;

/// Stands for the attribute in field `N`, as a generic argument.
pub struct AttrFieldOf<const N: u8, K>(PhantomData<K>);

pub trait AnyField {
    const INDEX: u8;
}

impl<const N: u8> AnyField for ValueField<N> {
    const INDEX: u8 = N;
}

impl<const N: u8, K> AnyField for AttrFieldOf<N, K> {
    const INDEX: u8 = N;
}

pub trait FieldStoring<A: ?Sized>: AnyField {}

impl<const N: u8, A: Attribute, K: AttrKind<Stored = A>> FieldStoring<A> for AttrFieldOf<N, K> {}

impl<const N: u8, K> FieldStoring<dyn Attribute> for AttrFieldOf<N, K> {}

/// One argument of a constraint's function.
#[derive(Clone, Copy)]
pub enum Arg<'a> {
    Type(TypeHandle),
    Types(&'a [TypeHandle]),
    Attr(Option<&'a dyn Attribute>),
}

impl<'a> Arg<'a> {
    #[inline]
    pub fn ty(self) -> Option<TypeHandle> {
        if let Arg::Type(ty) = self { Some(ty) } else { None }
    }

    #[inline]
    pub fn types(self) -> Option<&'a [TypeHandle]> {
        if let Arg::Types(types) = self { Some(types) } else { None }
    }

    #[inline]
    pub fn any_attr(self) -> Option<&'a dyn Attribute> {
        if let Arg::Attr(attr) = self { attr } else { None }
    }

    #[inline]
    pub fn attr<A: Attribute>(self) -> Option<&'a A> {
        self.any_attr()?.downcast_ref()
    }
}

enum Held<'a> {
    Arg(Arg<'a>),
    Default(AttrObj),
    Whole(Types),
    ItemByItem(Types),
}

/// The inputs of a constraint, fetched once for all the items that it checks.
pub(super) struct Gathered<'a>(SmallVec<[Held<'a>; 3]>);

impl<'a> Gathered<'a> {
    /// `None` if the type of an input is not known.
    #[inline(always)]
    pub fn new(inputs: &[Input], fields: &'a dyn Fields) -> Option<Self> {
        let mut held = SmallVec::new();
        for input in inputs {
            held.push(match *input {
                Input::Type(field) if fields.is_list(field) => Held::ItemByItem(fields.types(field)?),
                Input::Type(field) => Held::Arg(Arg::Type(fields.ty(field)?)),
                Input::Types(field) => Held::Whole(fields.types(field)?),
                Input::Attr(field) => match (fields.attr(field), fields.def().at(field).attr()?.default) {
                    (None, Some(default)) => Held::Default(default(fields.ctx())),
                    (stored, _) => Held::Arg(Arg::Attr(stored)),
                },
            });
        }
        Some(Gathered(held))
    }

    /// The number of items, if an input is a list that is taken item by item.
    pub fn count(&self) -> Option<usize> {
        self.0.iter().filter_map(|held| if let Held::ItemByItem(types) = held { Some(types.len()) } else { None }).max()
    }

    #[inline(always)]
    pub fn args(&self, index: usize) -> Option<SmallVec<[Arg<'_>; 3]>> {
        let mut args = SmallVec::new();
        for held in &self.0 {
            args.push(match held {
                Held::Arg(arg) => *arg,
                Held::Default(attr) => Arg::Attr(Some(&**attr)),
                Held::Whole(types) => Arg::Types(types),
                Held::ItemByItem(types) => Arg::Type(*types.get(index)?),
            });
        }
        Some(args)
    }
}
