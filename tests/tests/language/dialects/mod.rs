//! Ports of MLIR's dialects, written with the public API alone.

pub mod arith;
pub mod five;
pub mod func;
pub mod memref;
pub mod scf;
pub mod toy;
