//! LLVM's common intrinsics, one family to a file.

mod coroutines;
mod float;
mod hints;
mod integer;
mod memory;
mod predicated;
mod vector;

pub use coroutines::*;
pub use float::*;
pub use hints::*;
pub use integer::*;
pub use memory::*;
pub use predicated::*;
pub use vector::*;
