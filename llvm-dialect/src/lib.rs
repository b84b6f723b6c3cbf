//! LLVM 22 as a pliron dialect.
