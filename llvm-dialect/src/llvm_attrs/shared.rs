//! The storage that makes attributes cheap to hold on every call.

use alloc::{boxed::Box, string::String, sync::Arc, vec::Vec};
use core::ops::Deref;

use ods::{NestedTypes, Param, ReadResult, Reader, Start, Writer};
use pliron::{context::Context, result::Result};

use super::Keyword;

/// The name of an attribute. A keyword needs no memory, and no search for its rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Name {
    Keyword(&'static Keyword),
    Other(Box<str>),
}

impl Name {
    pub fn new(name: &str) -> Self {
        Keyword::find(name).map_or_else(|| Self::Other(name.into()), Self::Keyword)
    }

    pub fn as_str(&self) -> &str {
        match self {
            Self::Keyword(keyword) => keyword.name,
            Self::Other(name) => name,
        }
    }
}

impl Param for Name {
    const START: Start = String::START;

    fn read(reader: &mut dyn Reader) -> ReadResult<Self> {
        String::read(reader).map(|name| Self::new(&name))
    }

    fn write(&self, writer: &mut dyn Writer) {
        writer.string(self.as_str().as_bytes());
    }
}

/// A list that clones share until one is edited. The empty one needs no memory.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct SharedList<T>(Option<Arc<Vec<T>>>);

impl<T> SharedList<T> {
    pub const EMPTY: Self = Self(None);

    pub fn edit(&mut self, change: impl FnOnce(&mut Vec<T>))
    where
        T: Clone,
    {
        let mut items = self.0.take().map(Arc::unwrap_or_clone).unwrap_or_default();
        change(&mut items);
        *self = items.into();
    }
}

impl<T> Default for SharedList<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T> From<Vec<T>> for SharedList<T> {
    fn from(items: Vec<T>) -> Self {
        Self((!items.is_empty()).then(|| Arc::new(items)))
    }
}

impl<T> Deref for SharedList<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.0.as_ref().map_or(&[], |items| items)
    }
}

impl<T: Param> Param for SharedList<T> {
    const START: Start = Vec::<T>::START;

    fn read(reader: &mut dyn Reader) -> ReadResult<Self> {
        Vec::read(reader).map(Self::from)
    }

    fn write(&self, writer: &mut dyn Writer) {
        self.0.as_deref().unwrap_or(&Vec::new()).write(writer);
    }

    fn verify(&self, ctx: &Context, types: &mut NestedTypes) -> Result<()> {
        self.iter().try_for_each(|item| item.verify(ctx, types))
    }
}
