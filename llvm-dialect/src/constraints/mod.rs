//! LLVM's rules about types, as constraints that declarations name.

mod atomics;
mod casts;
mod indexing;
mod values;

pub use atomics::*;
pub use casts::*;
pub use indexing::*;
pub use values::*;
