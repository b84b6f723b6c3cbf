//! Dialects ported from MLIR.
