//! Function bodies. Each instruction's text comes from its declaration; this module holds what no
//! declaration can: blocks, local names, phis, and the values that terminators define.

mod read;
mod write;

pub(crate) use read::ReadState;
pub(crate) use write::WriteState;

/// The keywords after `asm`, in the order that they must have.
const ASM_FLAGS: [&str; 4] = ["sideeffect", "alignstack", "inteldialect", "unwind"];
