//! The limits on input. They keep the reader's time, memory and stack in proportion to the text.

pub use ods::limits::{MAX_INTEGER_WIDTH, MAX_LITERAL_LENGTH, MAX_WIDE_CONSTANT_BYTES, WIDE_BITS};

/// How deep types, constants and metadata may nest in the text. A chain of named structs or of
/// numbered metadata nodes does not count.
pub const MAX_NESTING: usize = 128;

/// How many digits a hexadecimal integer may have. In decimal it then fits [`MAX_LITERAL_LENGTH`].
pub const MAX_HEX_DIGITS: usize = 16_384;
