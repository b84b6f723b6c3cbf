//! The contents of one field of an op that does not exist yet.

use alloc::vec;
use alloc::vec::Vec;

use pliron::attribute::AttrObj;
use pliron::basic_block::BasicBlock;
use pliron::context::Ptr;
use pliron::r#type::TypeHandle;
use pliron::value::Value;

/// What one field of a [`Draft`](crate::Draft) holds. Results and region arguments hold types.
#[derive(Default)]
#[allow(missing_docs)]
pub enum Slot {
    #[default]
    Empty,
    Value(Value),
    Values(Vec<Value>),
    Rows(Vec<Vec<Value>>),
    Type(TypeHandle),
    Types(Vec<TypeHandle>),
    Block(Ptr<BasicBlock>),
    Blocks(Vec<Ptr<BasicBlock>>),
    Attr(AttrObj),
    Regions(usize),
}

macro_rules! slot_lists {
    ($($item:ty: $one:ident $many:ident $get:ident $push:ident;)*) => {$(
        impl Slot {
            #[doc = concat!("The `", stringify!($item), "`s that it holds.")]
            #[inline]
            pub fn $get(&self) -> &[$item] {
                match self {
                    Slot::$one(item) => core::slice::from_ref(item),
                    Slot::$many(items) => items,
                    _ => &[],
                }
            }

            #[doc = concat!("Adds a `", stringify!($item), "`.")]
            #[inline]
            pub fn $push(&mut self, item: $item) {
                match self {
                    Slot::$many(items) => items.push(item),
                    Slot::$one(first) => *self = Slot::$many(vec![*first, item]),
                    _ => *self = Slot::$one(item),
                }
            }
        }

        impl From<$item> for Slot {
            #[inline]
            fn from(item: $item) -> Slot {
                Slot::$one(item)
            }
        }

        impl From<Option<$item>> for Slot {
            fn from(item: Option<$item>) -> Slot {
                item.map_or(Slot::Empty, Slot::$one)
            }
        }

        impl From<Vec<$item>> for Slot {
            fn from(items: Vec<$item>) -> Slot {
                Slot::$many(items)
            }
        }
    )*};
}
slot_lists! {
    Value: Value Values values push_value;
    TypeHandle: Type Types types push_type;
    Ptr<BasicBlock>: Block Blocks blocks push_block;
}

impl From<Vec<Vec<Value>>> for Slot {
    fn from(rows: Vec<Vec<Value>>) -> Slot {
        Slot::Rows(rows)
    }
}

impl From<Option<AttrObj>> for Slot {
    fn from(attr: Option<AttrObj>) -> Slot {
        attr.map_or(Slot::Empty, Slot::Attr)
    }
}

impl Slot {
    /// The lists of values that it holds.
    pub fn rows(&self) -> &[Vec<Value>] {
        if let Slot::Rows(rows) = self { rows } else { &[] }
    }

    /// Adds a list of values.
    pub fn push_row(&mut self, row: Vec<Value>) {
        match self {
            Slot::Rows(rows) => rows.push(row),
            _ => *self = Slot::Rows(vec![row]),
        }
    }

    /// The attribute that it holds.
    pub fn attr(&self) -> Option<&AttrObj> {
        if let Slot::Attr(attr) = self { Some(attr) } else { None }
    }

    pub(crate) fn all_values(&self) -> impl Iterator<Item = Value> {
        self.values().iter().chain(self.rows().iter().flatten()).copied()
    }
}
