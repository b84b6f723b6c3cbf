//! Orderings, scopes and operations of atomic instructions.

use alloc::string::String;

use ods::{def_attr, def_enum};
use pliron::builtin::attributes::StringAttr;

use crate::ll;

/// How an atomic access is ordered against others.
#[def_enum(name = "llvm.atomic_ordering")]
pub enum AtomicOrderingAttr {
    /// It is only indivisible.
    #[syntax(ll: "unordered")]
    Unordered,
    /// Accesses to one address have one order.
    #[syntax(ll: "monotonic")]
    Monotonic,
    /// Later accesses stay after it.
    #[syntax(ll: "acquire")]
    Acquire,
    /// Earlier accesses stay before it.
    #[syntax(ll: "release")]
    Release,
    /// Both `Acquire` and `Release`.
    #[syntax(ll: "acq_rel")]
    AcqRel,
    /// All such accesses have one order.
    #[syntax(ll: "seq_cst")]
    SeqCst,
}

/// What `atomicrmw` stores, given the old value and its operand.
#[def_enum(name = "llvm.atomic_rmw_kind")]
pub enum AtomicRmwKindAttr {
    /// The operand.
    #[syntax(ll: "xchg")]
    Xchg,
    /// Their sum.
    #[syntax(ll: "add")]
    Add,
    /// Their difference.
    #[syntax(ll: "sub")]
    Sub,
    /// Their bitwise and.
    #[syntax(ll: "and")]
    And,
    /// The complement of their bitwise and.
    #[syntax(ll: "nand")]
    Nand,
    /// Their bitwise or.
    #[syntax(ll: "or")]
    Or,
    /// Their bitwise exclusive or.
    #[syntax(ll: "xor")]
    Xor,
    /// The signed maximum.
    #[syntax(ll: "max")]
    Max,
    /// The signed minimum.
    #[syntax(ll: "min")]
    Min,
    /// The unsigned maximum.
    #[syntax(ll: "umax")]
    UMax,
    /// The unsigned minimum.
    #[syntax(ll: "umin")]
    UMin,
    /// The floating-point sum.
    #[syntax(ll: "fadd")]
    FAdd,
    /// The floating-point difference.
    #[syntax(ll: "fsub")]
    FSub,
    /// The maximum, ignoring a NaN.
    #[syntax(ll: "fmax")]
    FMax,
    /// The minimum, ignoring a NaN.
    #[syntax(ll: "fmin")]
    FMin,
    /// The maximum, or a NaN if either is one.
    #[syntax(ll: "fmaximum")]
    FMaximum,
    /// The minimum, or a NaN if either is one.
    #[syntax(ll: "fminimum")]
    FMinimum,
    /// The old value plus one, or zero once it reaches the operand.
    #[syntax(ll: "uinc_wrap")]
    UIncWrap,
    /// The old value minus one, or the operand at zero and above the operand.
    #[syntax(ll: "udec_wrap")]
    UDecWrap,
    /// Their difference, or the old value if that would wrap.
    #[syntax(ll: "usub_cond")]
    USubCond,
    /// Their difference, or zero if that would wrap.
    #[syntax(ll: "usub_sat")]
    USubSat,
}

/// The threads that an atomic access synchronises with.
#[def_attr(name = "llvm.sync_scope")]
#[derive(Default)]
pub enum SyncScopeAttr {
    /// All of them.
    #[default]
    #[format("System")]
    System,
    /// Only signal handlers of the same thread.
    #[format("SingleThread")]
    SingleThread,
    /// A scope that the target defines.
    #[format("NamedScope" "(" $0 ")")]
    NamedScope(StringAttr),
}

impl SyncScopeAttr {
    const SINGLE_THREAD: &str = "singlethread";

    /// The scope that LLVM knows by `name`.
    pub fn from_name(name: String) -> Self {
        match name.as_str() {
            "" => Self::System,
            Self::SINGLE_THREAD => Self::SingleThread,
            _ => Self::NamedScope(StringAttr::new(name)),
        }
    }

    /// LLVM's name for this scope.
    pub fn to_name(&self) -> String {
        match self {
            Self::System => "",
            Self::SingleThread => Self::SINGLE_THREAD,
            Self::NamedScope(name) => name.as_str(),
        }
        .into()
    }
}
