//! LLVM's `.ll` text, as a syntax that declarations can give forms in: `syntax(ll: ..)`.
//!
//! The crate `llvm-dialect-ll` reads and writes it.

use ods::{Start, Syntax};

/// Makes a [`Start`] of these words and further starts.
macro_rules! starts {
    ($($text:literal)* $(; $($start:expr),*)?) => {
        Start::OneOf(&[$(Start::Text($text),)* $($($start),*)?])
    };
}

const TYPE: Start = starts!(
    "%" "{" "[" "<" "ptr" "void" "half" "bfloat" "float" "double" "x86_fp80" "fp128" "ppc_fp128"
    "token" "label" "metadata" "x86_amx" "target";
    Start::Numbered("i")
);

const VALUE: Start = starts!(
    "%" "@" "{" "[" "<" "+" "c" "true" "false" "null" "none" "undef" "poison" "zeroinitializer"
    "splat" "blockaddress" "dso_local_equivalent" "no_cfi" "ptrauth" "getelementptr" "trunc"
    "ptrtoint" "ptrtoaddr" "inttoptr" "bitcast" "addrspacecast" "add" "sub" "xor" "extractelement"
    "insertelement" "shufflevector";
    Start::Integer
);

/// What the checks on a `.ll` form need to know. An attribute of any kind is a constant with its
/// type.
pub const SYNTAX: Syntax = Syntax {
    name: "ll",
    value: VALUE,
    ty: TYPE,
    typed_value: TYPE,
    block: Start::Text("%"),
    attr: TYPE,
    end: starts!("}" "#"; Start::Then(",", &Start::Text("!"))),
    values_need_types: true,
    forwards_operands: false,
};
