//! Orderings, scopes and operations of atomic instructions.

use alloc::string::String;

use ods::{def_attr, def_enum};
use pliron::builtin::attributes::StringAttr;

use crate::ll;

/// How an atomic access is ordered against others.
#[def_enum(name = "llvm.atomic_ordering", syntax(ll: lowercase))]
pub enum AtomicOrderingAttr {
    /// It is only indivisible.
    Unordered,
    /// Accesses to one address have one order.
    Monotonic,
    /// Later accesses stay after it.
    Acquire,
    /// Earlier accesses stay before it.
    Release,
    /// Both `Acquire` and `Release`.
    #[syntax(ll: "acq_rel")]
    AcqRel,
    /// All such accesses have one order.
    #[syntax(ll: "seq_cst")]
    SeqCst,
}

/// What `atomicrmw` stores, given the old value and its operand.
#[def_enum(name = "llvm.atomic_rmw_kind", syntax(ll: lowercase))]
pub enum AtomicRmwKindAttr {
    /// The operand.
    Xchg,
    /// Their sum.
    Add,
    /// Their difference.
    Sub,
    /// Their bitwise and.
    And,
    /// The complement of their bitwise and.
    Nand,
    /// Their bitwise or.
    Or,
    /// Their bitwise exclusive or.
    Xor,
    /// The signed maximum.
    Max,
    /// The signed minimum.
    Min,
    /// The unsigned maximum.
    UMax,
    /// The unsigned minimum.
    UMin,
    /// The floating-point sum.
    FAdd,
    /// The floating-point difference.
    FSub,
    /// The maximum, ignoring a NaN.
    FMax,
    /// The minimum, ignoring a NaN.
    FMin,
    /// The maximum, or a NaN if either is one.
    FMaximum,
    /// The minimum, or a NaN if either is one.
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
