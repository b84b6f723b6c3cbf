//! Gives the functions and interfaces that a declaration names the types that the engines need.
#![allow(missing_docs, reason = "it has items that only generated code uses")]

use core::any::{Any, TypeId};
use core::marker::PhantomData;

use pliron::context::{Context, Ptr};
use pliron::op::OpInterfaceMarker;
use pliron::operation::Operation;
use pliron::result::Result;
use pliron::symbol_table::SymbolTableCollection;
use pliron::utils::trait_cast::TraitCasterInfo;

use crate::verify::locate_error;
use crate::{Directive, ReadResult, Reader, Writer};

type Verifier<T> = fn(T, &Context) -> Result<()>;
type SymbolVerifier<T> = fn(T, &Context, &mut SymbolTableCollection) -> Result<()>;

#[inline(always)]
pub fn verifier<T>(verify: Verifier<T>) -> Verifier<T> {
    verify
}

#[inline(always)]
pub fn symbol_verifier<T>(verify: SymbolVerifier<T>) -> SymbolVerifier<T> {
    verify
}

pub fn located_at(ctx: &Context, op: Ptr<Operation>, result: Result<()>) -> Result<()> {
    result.map_err(|error| locate_error(error, op.deref(ctx).loc()))
}

pub fn with_context<T>(ctx: &Context, make: fn(&Context) -> T) -> T {
    make(ctx)
}

pub type Cast<I> = for<'a> fn(&'a dyn Any) -> &'a I;

pub fn downcast<T: Any>(op: &dyn Any) -> &T {
    op.downcast_ref().expect("pliron picks the cast by the op's type")
}

pub const fn caster<T: Any, I: ?Sized + OpInterfaceMarker + 'static>(cast: &'static Cast<I>) -> TraitCasterInfo {
    TraitCasterInfo { from: TypeId::of::<T>(), to: TypeId::of::<I>(), caster: cast }
}

/// Tells pliron which interfaces an op can be cast to, at link time where the target allows it.
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __register_casts {
    ($casts:expr) => {
        #[::pliron::linkme::distributed_slice(::pliron::utils::trait_cast::TRAIT_CASTERS)]
        #[linkme(crate = ::pliron::linkme)]
        static __CASTS: ::pliron::utils::trait_cast::TraitCasterInfos = $casts;
    };
}

#[cfg(target_family = "wasm")]
#[doc(hidden)]
#[macro_export]
macro_rules! __register_casts {
    ($casts:expr) => {
        static __CASTS: ::pliron::utils::trait_cast::TraitCasterInfos = $casts;
        ::pliron::inventory::submit! { ::pliron::InventoryWrapper(&__CASTS) }
    };
}

/// Holds when a directive's `Fields` are the arguments that a format gives it.
#[diagnostic::on_unimplemented(
    message = "this directive takes `{Self}`, but the format gives it `{Given}`",
    label = "its arguments do not match its `Fields`"
)]
pub trait SameFields<Given> {
    fn into_given(self) -> Given;
    fn from_given(given: Given) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T> SameFields<T> for T {
    #[inline(always)]
    fn into_given(self) -> T {
        self
    }

    #[inline(always)]
    fn from_given(given: T) -> T {
        given
    }
}

/// The directive `D`, called with `Refs` and `Fields`.
pub struct Typed<D, Refs, Fields>(PhantomData<(D, Refs, Fields)>);

impl<D, Refs, Fields> Typed<D, Refs, Fields> {
    #[inline(always)]
    pub fn read(reader: &mut dyn Reader, refs: Refs) -> ReadResult<Fields>
    where
        D: Directive<Refs, Fields: SameFields<Fields>>,
    {
        D::read(reader, refs).map(SameFields::into_given)
    }

    #[inline(always)]
    pub fn write(writer: &mut dyn Writer, fields: Fields, refs: Refs)
    where
        D: Directive<Refs, Fields: SameFields<Fields>>,
    {
        D::write(writer, SameFields::from_given(fields), refs);
    }
}
