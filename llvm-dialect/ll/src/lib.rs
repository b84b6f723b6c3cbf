//! Reads and writes LLVM `.ll` text.
