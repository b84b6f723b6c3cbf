//! Tests of what users of pliron-llvm rely on.

mod api;
mod lowering;
mod text;
