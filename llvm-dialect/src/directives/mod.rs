//! The pieces of instruction syntax that formats name with `custom<..>`.

mod pieces;
mod pliron_text;
mod supplied;

pub use pieces::*;
pub(crate) use pliron_text::*;
pub use supplied::*;

/// Marks, in `data(..)`, what a call's declaration calls. The `.ll` reader looks ahead to the callee
/// to choose among the declarations that share a keyword.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    /// A function, by name or by address.
    Function,
    /// Inline assembly.
    Asm,
    /// An intrinsic.
    Intrinsic,
}
