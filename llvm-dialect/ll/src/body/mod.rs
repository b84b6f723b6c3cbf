//! Function bodies. Each instruction's text comes from its declaration; this module holds what no
//! declaration can: blocks, local names, phis, and the values that terminators define.

mod read;
mod write;

pub(crate) use read::ReadState;
pub(crate) use write::WriteState;

/// The keywords after `asm`, in the order that they must have.
const ASM_FLAGS: [&str; 4] = ["sideeffect", "alignstack", "inteldialect", "unwind"];

/// How many entries a table keeps room for from one function to the next. Emptying it takes time in
/// proportion to its room.
const KEPT_CAPACITY: usize = 1024;
