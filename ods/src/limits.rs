//! The limits on pliron text. They keep the parser's time, memory and stack in proportion to it.

/// How deep regions may nest.
pub const MAX_REGION_NESTING: usize = 128;

/// How deep declared types and attributes may nest.
pub const MAX_NESTING: usize = 256;

/// How deep brackets of any kind may nest.
pub const MAX_BRACKET_NESTING: usize = 512;

/// How deep the parts of one source location may nest.
pub const MAX_LOCATION_NESTING: usize = 32;

/// How many bits an integer type may have. LLVM has the same limit.
pub const MAX_INTEGER_WIDTH: u32 = 1 << 23;

/// How many digits one number may have.
pub const MAX_LITERAL_LENGTH: usize = 20_000;

/// An integer with more bits than this is wide.
pub const WIDE_BITS: u32 = 1024;

/// How many bytes a module's wide integer constants may take together.
pub const MAX_WIDE_CONSTANT_BYTES: usize = 64 << 20;
