//! The flags, predicates and index lists of instructions.

use alloc::vec::Vec;
use core::fmt;

use ods::{def_attr, def_enum, def_param};
use pliron::{builtin::attributes::IntegerAttr, value::Value};

use crate::ll;

/// Which kinds of wrapping make an integer result poison.
#[def_attr(
    // The spelling is pliron-llvm's, so that its text stays readable.
    name = "llvm.integer_overlflow_flags",
    format("{nsw=" "" $nsw "" ",nuw=" "" $nuw "" "}"),
    syntax(ll: oilist("nuw" $nuw | "nsw" $nsw)),
)]
#[derive(Default)]
pub struct IntegerOverflowFlagsAttr {
    /// No signed wrap.
    pub nsw: bool,
    /// No unsigned wrap.
    pub nuw: bool,
}

/// What a floating-point operation may assume or approximate.
#[def_enum(flags = u8, syntax(ll: separator("")))]
pub enum FastmathFlags {
    /// No operand or result is a NaN.
    #[syntax(ll: "nnan")]
    NNAN = 1,
    /// No operand or result is infinite.
    #[syntax(ll: "ninf")]
    NINF = 2,
    /// The sign of a zero does not matter.
    #[syntax(ll: "nsz")]
    NSZ = 4,
    /// A division may multiply by the reciprocal.
    #[syntax(ll: "arcp")]
    ARCP = 8,
    /// Operations may be fused.
    #[syntax(ll: "contract")]
    CONTRACT = 16,
    /// Functions may be approximated.
    #[syntax(ll: "afn")]
    AFN = 32,
    /// Operations may be reassociated.
    #[syntax(ll: "reassoc")]
    REASSOC = 64,
    /// All of the others.
    #[syntax(ll: "fast")]
    FAST = 127,
}

/// [`FastmathFlags`] as an attribute.
#[def_attr(name = "llvm.fast_math_flags", format("<" $0 ">"), syntax(ll: $0))]
#[derive(Copy)]
pub struct FastmathFlagsAttr(pub FastmathFlags);

impl Default for FastmathFlagsAttr {
    fn default() -> Self {
        Self(FastmathFlags::empty())
    }
}

impl fmt::Display for FastmathFlagsAttr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        show_flags(&self.0, f)
    }
}

impl From<FastmathFlags> for FastmathFlagsAttr {
    fn from(flags: FastmathFlags) -> Self {
        Self(flags)
    }
}

impl From<FastmathFlagsAttr> for FastmathFlags {
    fn from(attr: FastmathFlagsAttr) -> Self {
        attr.0
    }
}

/// What an address computation promises.
#[def_enum(flags = u8, syntax(ll: separator("")))]
pub enum GepNoWrapFlags {
    /// It stays inside one object. This implies `NUSW`.
    #[syntax(ll: "inbounds")]
    INBOUNDS = 1,
    /// Adding the signed offset does not wrap.
    #[syntax(ll: "nusw")]
    NUSW = 2,
    /// Adding the unsigned offset does not wrap.
    #[syntax(ll: "nuw")]
    NUW = 4,
}

impl GepNoWrapFlags {
    /// These flags and the ones that they imply.
    pub fn normalized(self) -> Self {
        if self.contains(Self::INBOUNDS) { self | Self::NUSW } else { self }
    }
}

/// [`GepNoWrapFlags`] as an attribute.
#[def_attr(name = "llvm.gep_no_wrap_flags", format("<" $0 ">"), syntax(ll: $0))]
#[derive(Copy)]
pub struct GepNoWrapFlagsAttr(pub GepNoWrapFlags);

impl Default for GepNoWrapFlagsAttr {
    fn default() -> Self {
        Self(GepNoWrapFlags::empty())
    }
}

impl fmt::Display for GepNoWrapFlagsAttr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        show_flags(&self.0, f)
    }
}

impl From<GepNoWrapFlags> for GepNoWrapFlagsAttr {
    /// Leaves out an implied flag, as both syntaxes do.
    fn from(mut flags: GepNoWrapFlags) -> Self {
        if flags.contains(GepNoWrapFlags::INBOUNDS) {
            flags.remove(GepNoWrapFlags::NUSW);
        }
        Self(flags)
    }
}

impl From<GepNoWrapFlagsAttr> for GepNoWrapFlags {
    fn from(attr: GepNoWrapFlagsAttr) -> Self {
        attr.0.normalized()
    }
}

fn show_flags(flags: &impl bitflags::Flags<Bits = u8>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str("<")?;
    bitflags::parser::to_writer(flags, &mut *f)?;
    f.write_str(">")
}

/// How `icmp` compares.
#[def_enum(name = "llvm.icmp_predicate", syntax(ll: lowercase))]
pub enum ICmpPredicateAttr {
    /// Equal.
    EQ,
    /// Not equal.
    NE,
    /// Signed, less.
    SLT,
    /// Signed, less or equal.
    SLE,
    /// Signed, greater.
    SGT,
    /// Signed, greater or equal.
    SGE,
    /// Unsigned, less.
    ULT,
    /// Unsigned, less or equal.
    ULE,
    /// Unsigned, greater.
    UGT,
    /// Unsigned, greater or equal.
    UGE,
}

/// How `fcmp` compares. Two values are unordered when either is a NaN.
#[def_enum(name = "llvm.fcmp_predicate", syntax(ll: lowercase))]
pub enum FCmpPredicateAttr {
    /// Never.
    False,
    /// Ordered and equal.
    OEQ,
    /// Ordered and greater.
    OGT,
    /// Ordered and greater or equal.
    OGE,
    /// Ordered and less.
    OLT,
    /// Ordered and less or equal.
    OLE,
    /// Ordered and not equal.
    ONE,
    /// Neither is a NaN.
    ORD,
    /// Unordered or equal.
    UEQ,
    /// Unordered, or greater.
    UGT,
    /// Unordered, or greater or equal.
    UGE,
    /// Unordered, or less.
    ULT,
    /// Unordered, or less or equal.
    ULE,
    /// Unordered or not equal.
    UNE,
    /// Either is a NaN.
    UNO,
    /// Always.
    True,
}

/// The conversions that a constant expression can make.
#[def_enum(syntax(ll: lowercase))]
pub enum CastKind {
    /// To a narrower integer.
    Trunc,
    /// From a pointer to an integer.
    PtrToInt,
    /// From a pointer to its address.
    PtrToAddr,
    /// From an integer to a pointer.
    IntToPtr,
    /// To another type of the same size.
    BitCast,
    /// To another address space.
    AddrSpaceCast,
}

/// Whether a call reuses its caller's stack frame.
#[def_enum(name = "llvm.tail_kind", syntax(ll: lowercase))]
pub enum TailKindAttr {
    /// It may.
    Tail,
    /// It must.
    MustTail,
    /// It must not.
    NoTail,
}

/// One index of an address computation.
#[def_param]
pub enum GepIndexAttr {
    /// An `i32` constant.
    #[format("Constant" "(" $0 ")")]
    Constant(u32),
    /// The op's operand at this position.
    #[format("OperandIdx" "(" $0 ")")]
    OperandIdx(usize),
}

/// The indices of an address computation.
#[def_attr(name = "llvm.gep_indices", format("[" $0 "]"))]
pub struct GepIndicesAttr(pub Vec<GepIndexAttr>);

/// The values that select the cases of a `switch`.
#[def_attr(name = "llvm.case_values", format("[" $0 "]"))]
pub struct CaseValuesAttr(pub Vec<IntegerAttr>);

/// The path to an element of an aggregate.
#[def_attr(name = "llvm.insert_extract_value_indices", format("[" $0 "]"), syntax(ll: $0))]
pub struct InsertExtractValueIndicesAttr(pub Vec<u32>);

/// For each lane of a shuffle's result, the lane of the operands that it takes, or -1 for poison.
#[def_attr(name = "llvm.shuffle_vector_mask", format("[" $0 "]"))]
pub struct ShuffleVectorMaskAttr(pub Vec<i32>);

/// The name and length of an operand bundle.
#[def_param(format($tag ":" $len))]
pub struct Bundle {
    /// What the bundle is for.
    pub tag: ods::ByteString,
    /// How many operands it has.
    pub len: u32,
}

impl Bundle {
    /// Each bundle's tag, with its share of `operands`.
    pub(crate) fn divide<'a>(
        bundles: &'a [Self],
        mut operands: &'a [Value],
    ) -> impl Iterator<Item = (&'a [u8], &'a [Value])> {
        bundles
            .iter()
            .map(move |bundle| (&bundle.tag[..], operands.split_off(..bundle.len as usize).unwrap_or_default()))
    }
}

/// How a call's bundle operands divide into bundles.
#[def_attr(name = "llvm.bundles", format("[" $0 "]"))]
pub struct BundlesAttr(pub Vec<Bundle>);
