//! What the tests of the language need from another crate, and the samples of the manual.

pub mod families;

#[cfg(doctest)]
#[doc = include_str!("../../docs/from-ods.md")]
mod from_ods {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/ll.md")]
mod ll {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/building.md")]
mod building {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/metadata.md")]
mod metadata {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/adding-an-llvm-op.md")]
mod adding_an_llvm_op {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/intrinsics.md")]
mod intrinsics {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/passes.md")]
mod passes {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/from-pliron-llvm.md")]
mod from_pliron_llvm {}

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
mod readme {}
