//! Constants, the properties of symbols, and the flags of instructions.

mod atomic;
mod calling_conv;
mod const_exprs;
mod constant_ref;
mod constants;
mod floats;
mod instruction;
mod symbols;
mod target;

pub use atomic::*;
pub use calling_conv::*;
pub use const_exprs::*;
pub use constant_ref::*;
pub use constants::*;
pub use floats::*;
pub use instruction::*;
pub use symbols::*;
pub use target::*;
