//! What pliron needs to cast an op to an interface. The casts to the interfaces that a declaration
//! derives are written here, so that the compiler checks each once and not for every op.
#![allow(missing_docs, non_snake_case, reason = "generated code calls a cast by its interface's name")]

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::{Any, TypeId};

use pliron::op::{OpInterfaceAllVerifiers, OpInterfaceMarker, OpInterfaceVerifier};
use pliron::r#type::Type;
use pliron::utils::trait_cast::TraitCasterInfo;

/// The interfaces that a declaration can derive.
pub mod interfaces {
    pub use pliron::builtin::op_interfaces::*;
    pub use pliron::opts::constants::ConstFoldInterface;
    pub use pliron::opts::dce::SideEffects;
}

pub type Cast<I> = for<'a> fn(&'a dyn Any) -> &'a I;

#[inline(never)]
pub fn downcast<T: Any>(op: &dyn Any) -> &T {
    op.downcast_ref().expect("pliron picks the cast by the op's type")
}

pub const fn caster<T: Any, I: ?Sized + OpInterfaceMarker + 'static>(cast: &'static Cast<I>) -> TraitCasterInfo {
    TraitCasterInfo { from: TypeId::of::<T>(), to: TypeId::of::<I>(), caster: cast }
}

/// The cast to an interface that an op lists, and that interface's checks.
pub type Listed = (TraitCasterInfo, OpInterfaceAllVerifiers);

/// Takes any list, since [`caster`] already refuses an interface that is not for ops, in better words.
pub fn op_verifiers(verifiers: impl Any) -> Vec<OpInterfaceVerifier> {
    *(Box::new(verifiers) as Box<dyn Any>).downcast().expect("it is an op interface")
}

macro_rules! casts {
    ($($name:ident $(<$count:ident $(, $kind:ident)?>)?),* $(,)?) => {$(
        pub const fn $name<T: interfaces::$name$(<$count $(, $kind)?>)? $(, const $count: usize $(, $kind: Type)?)?>() -> TraitCasterInfo {
            caster::<T, dyn interfaces::$name$(<$count $(, $kind)?>)?>(const { &((|op| downcast::<T>(op)) as Cast<dyn interfaces::$name$(<$count $(, $kind)?>)?>) })
        }
    )*};
}
casts! {
    NOpdsInterface<N>, OneOpdInterface, OptionalOpdInterface, OperandNOfType<N, K>, OperandSegmentInterface,
    NResultsInterface<N>, OneResultInterface, OptionalResultInterface, ResultNOfType<N, K>,
    NRegionsInterface<N>, OneRegionInterface, AtMostNRegionsInterface<N>, AtMostOneRegionInterface,
    RegionKindInterface, SingleBlockRegionInterface, NoTerminatorInterface, IsolatedFromAboveInterface,
    NSuccsInterface<N>, OneSuccInterface, BranchOpInterface, IsTerminatorInterface,
    SymbolOpInterface, SymbolTableInterface, SymbolUserOpInterface,
    SideEffects, ConstFoldInterface,
}
