//! LLVM 22 as a [pliron] dialect, with no link to LLVM.
//!
//! A module is pliron's `builtin.module` with [`ops::FuncOp`]s and [`ops::GlobalOp`]s in it.
//! The crate `llvm-dialect-ll` reads and writes it as `.ll` text.

#![no_std]

extern crate alloc;

pub mod attributes;
pub mod builtin_to_llvm;
pub mod constraints;
mod conversion;
pub mod data_layout;
pub mod directives;
mod folds;
pub mod function_call_utils;
mod gep_index;
pub mod interface_impls;
pub mod intrinsics;
pub mod ll;
pub mod llvm_attrs;
pub mod metadata;
pub mod module;
pub mod names;
pub mod op_interfaces;
pub mod ops;
pub mod passes;
mod rules;
pub mod types;

pub use conversion::{ToLLVMDialect, ToLLVMType};
pub use passes::append_o1_passes;

/// A verifier's rule that needs no details in its message.
#[inline]
fn require(holds: bool, rule: &'static str) -> pliron::result::Result<()> {
    #[cold]
    fn broken(rule: &'static str) -> pliron::result::Result<()> {
        pliron::verify_err_noloc!("{rule}")
    }
    if holds { Ok(()) } else { broken(rule) }
}
