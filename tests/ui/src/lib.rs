//! Another crate's dialect, for the cases to use. It also pins that generated code compiles under the
//! strictest settings, and that clippy has nothing to say of it.
#![no_std]
#![forbid(unsafe_code)]
#![deny(missing_docs, warnings)]

extern crate alloc;

pub mod classes;
pub mod hygiene;

/// A further syntax, whose values are read with their types.
pub mod asm {
    use ods::{Start, Syntax};

    /// What formats are checked against.
    pub const SYNTAX: Syntax = Syntax {
        name: "asm",
        value: Start::Text("%"),
        ty: Start::Numbered("i"),
        typed_value: Start::Numbered("i"),
        end: Start::Text(", !"),
        values_need_types: true,
        forwards_operands: false,
        ..ods::PLIRON
    };
}
