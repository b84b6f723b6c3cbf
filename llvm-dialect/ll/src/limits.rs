//! The limits on input. They keep the reader's time, memory and stack in proportion to the text.

pub use llvm_dialect::types::MAX_INTEGER_WIDTH;

/// How deep types, constants and metadata may nest in the text. A chain of named structs or of
/// numbered metadata nodes does not count.
pub const MAX_NESTING: usize = 128;

/// How many characters one number may have.
pub const MAX_LITERAL_LENGTH: usize = 20_000;

/// How many bytes a module's integer constants wider than 1,024 bits may take together.
pub const MAX_WIDE_CONSTANT_BYTES: usize = 64 << 20;
