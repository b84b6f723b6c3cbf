//! The limits on input. They keep the reader's time, memory and stack in proportion to the text.

pub use ods::limits::{MAX_INTEGER_WIDTH, MAX_LITERAL_LENGTH, MAX_WIDE_CONSTANT_BYTES};

/// How deep types, constants and metadata may nest in the text. A chain of named structs or of
/// numbered metadata nodes does not count.
pub const MAX_NESTING: usize = 128;
