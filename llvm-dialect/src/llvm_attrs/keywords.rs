//! The attributes that LLVM knows by a keyword.

/// What an attribute holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ValueKind {
    /// Nothing.
    Unit,
    /// A number.
    Int,
    /// A type.
    Type,
    /// A range of values.
    Range,
    /// Ranges of byte offsets.
    Ranges,
}

/// The type that a parameter or a result must have to carry an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Subject {
    Any,
    Value,
    Integer,
    Integers,
    Pointer,
    Pointers,
    Floats,
}

pub(super) const FUNCTION: u8 = 1;
pub(super) const PARAMETER: u8 = 2;
pub(super) const RESULT: u8 = 4;

/// An attribute that LLVM knows by a keyword, such as `nounwind` or `byval`.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Keyword {
    /// Its spelling.
    pub name: &'static str,
    /// What it holds.
    pub value: ValueKind,
    pub(super) places: u8,
    pub(super) subject: Subject,
}

impl Keyword {
    /// Whether a function or a call can have it.
    pub fn applies_to_functions(&self) -> bool {
        self.places & FUNCTION != 0
    }

    /// Whether a parameter can have it.
    pub fn applies_to_parameters(&self) -> bool {
        self.places & PARAMETER != 0
    }
}

macro_rules! keywords {
    ($($value:ident, $places:expr, $subject:ident: $($name:literal)*;)*) => {
        impl Keyword {
            /// The attribute with this spelling.
            pub fn find(name: &str) -> Option<&'static Self> {
                Some(match name {
                    $($($name => &Self {
                        name: $name,
                        value: ValueKind::$value,
                        places: $places,
                        subject: Subject::$subject,
                    },)*)*
                    _ => return None,
                })
            }
        }
    };
}

keywords! {
    Unit, PARAMETER | RESULT, Value: "noundef";
    Unit, PARAMETER | RESULT, Any: "inreg" "noext";
    Unit, PARAMETER | RESULT, Integer: "signext" "zeroext";
    Unit, PARAMETER | RESULT, Pointer: "noalias" "nonnull";
    Int, PARAMETER | RESULT, Pointer: "dereferenceable" "dereferenceable_or_null";
    Int, PARAMETER | RESULT, Pointers: "align";
    Int, PARAMETER | RESULT, Floats: "nofpclass";
    Range, PARAMETER | RESULT, Integers: "range";

    Unit, PARAMETER, Any: "immarg" "returned" "swiftasync" "swiftself" "writeonly";
    Unit, PARAMETER, Integer: "allocalign";
    Unit, PARAMETER, Pointer:
        "allocptr" "dead_on_return" "dead_on_unwind" "nest" "readnone" "readonly" "swifterror"
        "writable";
    Int, PARAMETER, Pointer: "captures";
    Type, PARAMETER, Pointer: "byref" "byval" "elementtype" "inalloca" "sret";
    Ranges, PARAMETER, Pointer: "initializes";

    Unit, FUNCTION | PARAMETER, Any: "nofree";
    Type, FUNCTION | PARAMETER, Pointer: "preallocated";
    Int, FUNCTION | PARAMETER | RESULT, Any: "alignstack";

    Int, FUNCTION, Any: "allockind" "allocsize" "memory" "uwtable" "vscale_range";
    Unit, FUNCTION, Any:
        "alwaysinline" "builtin" "cold" "convergent" "coro_elide_safe"
        "coro_only_destroy_when_complete" "disable_sanitizer_instrumentation" "fn_ret_thunk_extern"
        "hot" "hybrid_patchable" "inlinehint" "jumptable" "minsize" "mustprogress" "naked"
        "nobuiltin" "nocallback" "nocf_check" "nocreateundeforpoison" "nodivergencesource"
        "noduplicate" "noimplicitfloat" "noinline" "nomerge" "nonlazybind" "noprofile" "norecurse"
        "noredzone" "noreturn" "nosanitize_bounds" "nosanitize_coverage" "nosync" "nounwind"
        "null_pointer_is_valid" "optdebug" "optforfuzzing" "optnone" "optsize" "presplitcoroutine"
        "returns_twice" "safestack" "sanitize_address" "sanitize_alloc_token" "sanitize_hwaddress"
        "sanitize_memory" "sanitize_memtag" "sanitize_numerical_stability" "sanitize_realtime"
        "sanitize_realtime_blocking" "sanitize_thread" "sanitize_type" "shadowcallstack"
        "skipprofile" "speculatable" "speculative_load_hardening" "ssp" "sspreq" "sspstrong"
        "strictfp" "willreturn";
}
