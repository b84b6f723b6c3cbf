//! The `llvm-dialect-opt` tool as a library.
