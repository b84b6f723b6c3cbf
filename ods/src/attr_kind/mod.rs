//! What an op needs to know of the attributes in its fields.
#![allow(missing_docs, reason = "it has items that only generated code uses")]

mod builtin;
pub mod kinds;

pub use builtin::signed_decimal;
pub(crate) use builtin::{read_integer_attr, read_integer_type, wide_integer_text};

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use pliron::attribute::{AttrObj, Attribute};
use pliron::context::Context;

use crate::{Param, ReadResult, Reader, Start, Writer};

/// What can stand in `Attr<..>`: how the attribute is stored, and the plain value that builders
/// take and getters give. [`def_attr`](crate::def_attr) implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an attribute kind",
    label = "`Attr<..>` needs an attribute here",
    note = "for a string or a number write `StringAttr`, `I32Attr`, `U64Attr` or the like; a `#[def_enum]` is an attribute once it has a `name`",
    note = "for a type write `Attr<TypeAttr>` or `Attr<TypeAttrOf<T>>`, for an operand drop `Attr<..>`, and for a hand-written attribute write `Attr<Foreign<A>>`"
)]
pub trait AttrKind {
    /// What `get_attr_<key>` borrows.
    type Stored: Into<AttrObj> + 'static;
    /// What builders and setters take, and getters give.
    type Plain;
    /// Its syntax and its test.
    const DEF: AttrDef;

    /// `attr`, if it is of this kind.
    fn view(attr: &AttrObj) -> Option<&Self::Stored> {
        attr.as_ref().as_any().downcast_ref()
    }

    /// The plain value, unless the attribute is not of this kind after all.
    fn plain(ctx: &Context, stored: &Self::Stored) -> Option<Self::Plain>;

    /// The attribute for a plain value.
    fn store(ctx: &Context, plain: Self::Plain) -> AttrObj;
}

/// An [`AttrKind`] as data.
#[derive(Clone, Copy)]
pub struct AttrDef {
    /// What it accepts, for [`describe`](Self::describe). `{}` stands for the name that `subject` gives.
    pub words: &'static str,
    /// The name of the type or attribute that a generic kind is of.
    pub subject: Option<fn() -> String>,
    /// How its text starts.
    pub start: Start,
    /// What must not follow its text.
    pub tail: Start,
    /// Whether an attribute is of this kind.
    pub accepts: fn(&Context, &dyn Attribute) -> bool,
    /// Reads one.
    pub read: fn(&mut dyn Reader) -> ReadResult<AttrObj>,
    /// Writes an attribute that it accepts.
    pub write: fn(&dyn Attribute, &mut dyn Writer),
    /// Its items, if it is a list.
    pub list: Option<&'static ListDef>,
    /// Whether it takes attributes of several kinds, and so prints their names.
    pub is_dynamic: bool,
}

impl AttrDef {
    /// What it accepts, such as "a string".
    pub fn describe(&self) -> String {
        self.subject.map_or(self.words.into(), |subject| self.words.replace("{}", &subject()))
    }

    /// The kind that takes any `A`.
    pub const fn of<A: Attribute + Param>(words: &'static str) -> AttrDef {
        AttrDef {
            words,
            subject: None,
            start: A::START,
            tail: A::TAIL,
            accepts: is::<A>,
            read: read_boxed::<A>,
            write: write_erased::<A>,
            list: None,
            is_dynamic: false,
        }
    }

    /// The kind that takes any `A`, whose items can take part in a repeat group.
    pub const fn of_list<A: ListAttr + Param>(words: &'static str) -> AttrDef {
        AttrDef { list: Some(const { &ListDef::of::<A>() }), ..AttrDef::of::<A>(words) }
    }
}

fn is<A: Attribute>(_ctx: &Context, attr: &dyn Attribute) -> bool {
    attr.is::<A>()
}

pub fn read_boxed<A: Attribute + Param>(reader: &mut dyn Reader) -> ReadResult<AttrObj> {
    Ok(Box::new(A::read(reader)?))
}

fn write_erased<A: Attribute + Param>(attr: &dyn Attribute, writer: &mut dyn Writer) {
    if let Some(attr) = attr.downcast_ref::<A>() {
        attr.write(writer);
    }
}

/// An attribute that is just a list. [`def_attr`](crate::def_attr) implements it for a tuple struct
/// of one `Vec`.
pub trait ListAttr: Attribute + Sized {
    /// What it is a list of.
    type Item: Param;

    /// The empty list.
    fn empty() -> Self;

    /// Its items.
    fn items(&self) -> &[Self::Item];

    /// Its items, to add to.
    fn items_mut(&mut self) -> &mut Vec<Self::Item>;
}

/// A [`ListAttr`] as data.
pub struct ListDef {
    /// How an item starts.
    pub start: Start,
    /// What must not follow an item.
    pub tail: Start,
    /// The empty list.
    pub empty: fn() -> AttrObj,
    /// The number of items.
    pub len: fn(&dyn Attribute) -> usize,
    /// Reads one more item.
    pub read: fn(&mut dyn Attribute, &mut dyn Reader) -> ReadResult<()>,
    /// Writes the item at an index.
    pub write: fn(&dyn Attribute, usize, &mut dyn Writer),
}

impl ListDef {
    const fn of<A: ListAttr>() -> ListDef {
        ListDef {
            start: A::Item::START,
            tail: A::Item::TAIL,
            empty: || Box::new(A::empty()),
            len: |attr| attr.downcast_ref::<A>().map_or(0, |list| list.items().len()),
            read: |attr, reader| {
                if let Some(list) = attr.downcast_mut::<A>() {
                    list.items_mut().push(A::Item::read(reader)?);
                }
                Ok(())
            },
            write: |attr, index, writer| {
                if let Some(item) = attr.downcast_ref::<A>().and_then(|list| list.items().get(index)) {
                    item.write(writer);
                }
            },
        }
    }
}
