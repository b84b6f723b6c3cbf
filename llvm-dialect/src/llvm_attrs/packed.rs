//! Typed views of the attributes that pack several facts into their number.
//!
//! Each flag is named after its keyword in `.ll`, and a wider flag comes before those it covers.

use super::LlvmAttrValue;

bitflags::bitflags! {
    /// How memory is accessed.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Access: u8 {
        /// It is read and written.
        const READWRITE = 3;
        /// It is read.
        const READ = 1;
        /// It is written.
        const WRITE = 2;
    }

    /// What of a pointer is captured.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct CaptureParts: u8 {
        /// Its address.
        const ADDRESS = 3;
        /// Whether it is null.
        const ADDRESS_IS_NULL = 1;
        /// The right to access memory through it.
        const PROVENANCE = 12;
        /// The right to read through it.
        const READ_PROVENANCE = 4;
    }

    /// The value of `allockind`.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct AllocKind: u8 {
        /// The function allocates.
        const ALLOC = 1;
        /// It resizes the `allocptr` argument.
        const REALLOC = 2;
        /// It frees the `allocptr` argument.
        const FREE = 4;
        /// New memory is uninitialised.
        const UNINITIALIZED = 8;
        /// New memory is zero.
        const ZEROED = 16;
        /// New memory has the alignment in the `allocalign` argument.
        const ALIGNED = 32;
    }

    /// The value of `nofpclass`.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct FloatClasses: u16 {
        /// Every value.
        const ALL = 0x3FF;
        /// NaNs.
        const NAN = 0x003;
        /// Signalling NaNs.
        const SNAN = 0x001;
        /// Quiet NaNs.
        const QNAN = 0x002;
        /// Both infinities.
        const INF = 0x204;
        /// Negative infinity.
        const NINF = 0x004;
        /// Positive infinity.
        const PINF = 0x200;
        /// Both zeros.
        const ZERO = 0x060;
        /// Negative zero.
        const NZERO = 0x020;
        /// Positive zero.
        const PZERO = 0x040;
        /// Subnormal numbers.
        const SUB = 0x090;
        /// Negative subnormal numbers.
        const NSUB = 0x010;
        /// Positive subnormal numbers.
        const PSUB = 0x080;
        /// Normal numbers.
        const NORM = 0x108;
        /// Negative normal numbers.
        const NNORM = 0x008;
        /// Positive normal numbers.
        const PNORM = 0x100;
    }
}

/// A kind of memory that `memory` tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MemoryKind {
    /// What the pointer arguments point to.
    Argument,
    /// What the module cannot reach.
    Inaccessible,
    /// C's `errno`.
    Errno,
    /// All that no other kind covers.
    Other,
    /// The target's first kind of its own.
    Target0,
    /// The target's second kind of its own.
    Target1,
}

/// The value of `memory`: an [`Access`] for each [`MemoryKind`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MemoryEffects(u64);

impl MemoryEffects {
    /// The same access to every kind of memory.
    pub const fn everywhere(access: Access) -> Self {
        Self(access.bits() as u64 * 0b01_01_01_01_01_01)
    }

    /// These effects with another access to one kind of memory.
    #[must_use]
    pub const fn with(self, kind: MemoryKind, access: Access) -> Self {
        let shift = 2 * kind as u32;
        Self(self.0 & !(3 << shift) | (access.bits() as u64) << shift)
    }

    /// The access to one kind of memory.
    pub const fn access(self, kind: MemoryKind) -> Access {
        Access::from_bits_truncate((self.0 >> (2 * kind as u32)) as u8)
    }

    /// The effects that both allow.
    #[must_use]
    pub const fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// The value of `captures`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Captures {
    /// What the function's result captures.
    pub by_result: CaptureParts,
    /// What is captured in any other way.
    pub otherwise: CaptureParts,
}

impl Captures {
    /// Nothing is captured.
    pub const NONE: Self = Self { by_result: CaptureParts::empty(), otherwise: CaptureParts::empty() };
}

/// The value of `allocsize`: the parameters whose product is the size of the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AllocSize {
    /// The parameter that holds an element's size.
    pub size: u32,
    /// The parameter that holds the number of elements.
    pub count: Option<u32>,
}

/// The value of `vscale_range`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VScaleRange {
    /// The least `vscale`.
    pub min: u32,
    /// The greatest `vscale`, or 0 for no bound.
    pub max: u32,
}

/// The value of `uwtable`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnwindTable {
    /// Exact at calls.
    Sync = 1,
    /// Exact at every instruction.
    Async = 2,
}

/// Converts between each view and LLVM's number.
macro_rules! packed {
    ($($view:ty: |$value:ident| $pack:expr, |$bits:ident| $unpack:expr;)*) => {$(
        impl From<$view> for LlvmAttrValue {
            fn from($value: $view) -> Self {
                Self::Int($pack)
            }
        }

        impl From<u64> for $view {
            fn from($bits: u64) -> Self {
                $unpack
            }
        }
    )*};
}

packed! {
    MemoryEffects: |effects| effects.0, |bits| Self(bits);
    AllocKind: |kind| kind.bits().into(), |bits| Self::from_bits_truncate(bits as u8);
    FloatClasses: |classes| classes.bits().into(), |bits| Self::from_bits_truncate(bits as u16);
    UnwindTable: |table| table as u64, |bits| if bits == 1 { Self::Sync } else { Self::Async };
    Captures: |captures| (captures.otherwise.bits() << 4 | captures.by_result.bits()).into(),
        |bits| Self {
            by_result: CaptureParts::from_bits_truncate(bits as u8),
            otherwise: CaptureParts::from_bits_truncate(bits as u8 >> 4),
        };
    AllocSize: |alloc| u64::from(alloc.size) << 32 | u64::from(alloc.count.unwrap_or(u32::MAX)),
        |bits| Self { size: (bits >> 32) as u32, count: Some(bits as u32).filter(|&n| n != u32::MAX) };
    VScaleRange: |range| u64::from(range.min) << 32 | u64::from(range.max),
        |bits| Self { min: (bits >> 32) as u32, max: bits as u32 };
}
