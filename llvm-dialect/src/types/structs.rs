//! Structs, with and without a name.

use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use ods::{def_enum, def_type};
use pliron::{
    context::Context,
    identifier::Identifier,
    input_err_noloc,
    result::Result,
    r#type::{Type, TypeHandle, TypedHandle},
};

use super::{Facts, layout_facts::FactsCache, struct_element};
use crate::{names, require};

/// Whether a struct has padding.
#[def_enum]
#[derive(Default)]
pub enum StructLayout {
    /// Each field is aligned as the data layout says.
    #[default]
    Unpacked,
    /// Each field follows the last at once.
    Packed,
}

impl From<bool> for StructLayout {
    fn from(is_packed: bool) -> Self {
        if is_packed { Self::Packed } else { Self::Unpacked }
    }
}

impl From<StructLayout> for bool {
    fn from(layout: StructLayout) -> Self {
        layout == StructLayout::Packed
    }
}

pub(super) type Body = (Vec<TypeHandle>, StructLayout);

/// Fields of any types. A named struct is known by its name, and is opaque until it gets a body.
/// Any other is known by its body.
#[def_type(name = "llvm.struct", format("<" $parts ">"), builder = none, verify = holds_values)]
pub struct StructType {
    #[param(getter = none)]
    parts: Parts,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Parts {
    pub name: Option<Identifier>,
    pub body: Option<Body>,
    /// Whether anyone has been given this named struct.
    is_taken: bool,
    facts: FactsCache,
}

impl Parts {
    pub fn new(name: Option<Identifier>, body: Option<Body>) -> Self {
        Self { name, body, ..Self::default() }
    }

    fn identity(&self) -> core::result::Result<&Identifier, &Option<Body>> {
        self.name.as_ref().ok_or(&self.body)
    }
}

impl PartialEq for Parts {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Parts {}

impl Hash for Parts {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl StructType {
    /// The struct with this body and no name.
    pub fn get_unnamed(ctx: &Context, body: (Vec<TypeHandle>, StructLayout)) -> TypedHandle<Self> {
        Type::instantiate(Self { parts: Parts::new(None, Some(body)) }, ctx)
    }

    /// The struct with this name, which gets `body` if it has none yet. [`names::encode`] makes
    /// an identifier of any name.
    ///
    /// # Errors
    /// If it has another body.
    pub fn get_named(
        ctx: &Context,
        name: Identifier,
        body: Option<(Vec<TypeHandle>, StructLayout)>,
    ) -> Result<TypedHandle<Self>> {
        let (handle, _) = Self::take(ctx, name.clone());
        if body.is_some() && handle.deref(ctx).parts.body != body {
            if !handle.deref(ctx).is_opaque() {
                return input_err_noloc!("the struct {name} already has another body");
            }
            Self::edit(ctx, handle, |parts| parts.body = body);
            handle.deref(ctx).facts().forget_opaque();
        }
        Ok(handle)
    }

    /// A new opaque struct. If `name` is in use, it gets another identifier for the same LLVM name.
    #[doc(hidden)]
    pub fn get_fresh(ctx: &Context, name: &Identifier) -> TypedHandle<Self> {
        let mut attempt = (Self::take(ctx, name.clone()), 0);
        while let ((_, false), count) = attempt {
            attempt = (Self::take(ctx, names::synonym(name, count)), count + 1);
        }
        attempt.0.0
    }

    /// The struct with this name, and whether it is new.
    fn take(ctx: &Context, name: Identifier) -> (TypedHandle<Self>, bool) {
        let handle = Type::instantiate(Self { parts: Parts::new(Some(name), None) }, ctx);
        let is_new = !handle.deref(ctx).parts.is_taken;
        if is_new {
            Self::edit(ctx, handle, |parts| parts.is_taken = true);
        }
        (handle, is_new)
    }

    fn edit(ctx: &Context, handle: TypedHandle<Self>, change: impl FnOnce(&mut Parts)) {
        if let Some(ty) = handle.to_handle().deref_mut(ctx).downcast_mut::<Self>() {
            change(&mut ty.parts);
        }
    }

    /// Its name, as an identifier. [`names::decode`] gives LLVM's.
    pub fn name(&self) -> Option<Identifier> {
        self.parts.name.clone()
    }

    /// Whether it has a name.
    pub fn is_named(&self) -> bool {
        self.parts.name.is_some()
    }

    /// Whether it has no body yet.
    pub fn is_opaque(&self) -> bool {
        self.parts.body.is_none()
    }

    /// Whether it is packed. An opaque struct is not.
    pub fn layout(&self) -> StructLayout {
        self.parts.body.as_ref().map_or(StructLayout::Unpacked, |body| body.1)
    }

    /// The types of its fields. An opaque struct has none.
    pub fn field_types(&self) -> &[TypeHandle] {
        self.parts.body.as_ref().map_or(&[], |body| &body.0)
    }

    /// [`field_types`](Self::field_types), one by one.
    pub fn fields(&self) -> impl Iterator<Item = TypeHandle> + '_ {
        self.field_types().iter().copied()
    }

    /// The number of its fields.
    pub fn num_fields(&self) -> usize {
        self.field_types().len()
    }

    /// The type of one field.
    ///
    /// # Panics
    /// If it has no such field.
    pub fn field_type(&self, field_idx: usize) -> TypeHandle {
        self.field_types()[field_idx]
    }

    pub(super) fn parts(&self) -> &Parts {
        &self.parts
    }

    pub(super) fn facts(&self) -> &FactsCache {
        &self.parts.facts
    }
}

fn holds_values(ty: &StructType, ctx: &Context) -> Result<()> {
    require(
        ty.fields().all(|field| struct_element(ctx, field)),
        "a struct cannot hold void, a label, metadata, a token or a function",
    )?;
    require(!ty.fields().any(|field| Facts::of(ctx, field).contains(Facts::RECURSIVE)), "a struct cannot hold itself")
}
