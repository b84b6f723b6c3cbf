//! The storage that makes attributes cheap to hold on every call.

use alloc::{boxed::Box, string::String, sync::Arc, vec::Vec};
use core::{
    hash::{Hash, Hasher},
    ops::Deref,
    sync::atomic::{AtomicBool, Ordering},
};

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

/// What a [`SharedList`] holds.
pub(super) trait Item: Param + Clone {
    /// Checks the rules that span several items.
    fn verify_together(_items: &[Self], _ctx: &Context) -> Result<()> {
        Ok(())
    }
}

/// A list that clones share, and that is verified once for them all. The empty one needs no memory.
#[derive(Clone, Debug)]
pub(super) struct SharedList<T>(Option<Arc<(Vec<T>, AtomicBool)>>);

impl<T: Item> SharedList<T> {
    pub const EMPTY: Self = Self(None);

    pub fn edit(&mut self, change: impl FnOnce(&mut Vec<T>)) {
        let mut items = self.to_vec();
        change(&mut items);
        *self = items.into();
    }
}

impl<T> Default for SharedList<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> From<Vec<T>> for SharedList<T> {
    fn from(items: Vec<T>) -> Self {
        Self((!items.is_empty()).then(|| Arc::new((items, false.into()))))
    }
}

impl<T> Deref for SharedList<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.0.as_ref().map_or(&[], |shared| &shared.0)
    }
}

impl<T: PartialEq> PartialEq for SharedList<T> {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(&**self, &**other) || **self == **other
    }
}

impl<T: Eq> Eq for SharedList<T> {}

impl<T: Hash> Hash for SharedList<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

impl<T: Item> Param for SharedList<T> {
    const START: Start = Vec::<T>::START;

    fn read(reader: &mut dyn Reader) -> ReadResult<Self> {
        Vec::read(reader).map(Self::from)
    }

    fn write(&self, writer: &mut dyn Writer) {
        self.0.as_ref().map_or(&Vec::new(), |shared| &shared.0).write(writer);
    }

    fn verify(&self, ctx: &Context, types: &mut NestedTypes) -> Result<()> {
        if let Some((items, is_verified)) = self.0.as_deref()
            && !is_verified.load(Ordering::Relaxed)
        {
            items.verify(ctx, types)?;
            T::verify_together(items, ctx)?;
            is_verified.store(true, Ordering::Relaxed);
        }
        Ok(())
    }
}
