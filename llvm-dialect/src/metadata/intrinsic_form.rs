//! Debug records as calls of `llvm.dbg.*`, which every version of LLVM reads. Only LLVM 19 and later
//! read `#dbg_value`.
//!
//! The `.ll` writer uses this form unless the module has [`ATTR_KEY_DEBUG_RECORDS`].

use ods::Syntax;
use pliron::{ident, identifier::Identifier};

/// `.ll`, under a name that tells this form of a record from its own.
pub const SYNTAX: Syntax = Syntax { name: "ll with debug intrinsics", ..crate::ll::SYNTAX };

/// The key of a `UnitAttr` on a module whose records are written as records. The `.ll` reader sets it
/// when it reads one.
pub static ATTR_KEY_DEBUG_RECORDS: Identifier = ident!("llvm_debug_records");

/// In the data of a record that has this form: the intrinsic that it calls.
#[doc(hidden)]
pub struct DebugIntrinsic {
    /// Its name.
    pub name: &'static str,
    /// How many `metadata` arguments it takes.
    pub arguments: usize,
}
