//! [LLVM's metadata](https://llvm.org/docs/LangRef.html#metadata), debug info included.
//!
//! Nodes form a graph with cycles, so they live in one [table](MdTableAttr) on the module and refer to
//! each other by [index](MdNodeId). A node is a tuple or a typed [`DINode`]. Ops refer to nodes through
//! their [attachments](MdAttachmentsAttr), and the module through [named lists](NamedMdAttr).

mod access;
mod attachments;
mod debug_info;
pub mod dwarf;
pub mod intrinsic_form;
mod keywords;
mod node;
mod table;
pub(crate) mod values;
mod verify;

pub use access::*;
pub use attachments::{MdAttachmentsAttr, NamedMdAttr};
pub use debug_info::*;
pub use node::{MdNodeAttr, MdNodeId, MdOperandAttr, MdRef, MdRefAttr, MdValueAttr};
pub use table::MdTableAttr;
pub use verify::{MetadataVerifyErr, verify_debug_info, verify_metadata};

pub use values::is_debug_record;

/// The name of the module flag without which LLVM drops debug info.
pub const DEBUG_INFO_VERSION_FLAG: &str = "Debug Info Version";

/// The value that [`DEBUG_INFO_VERSION_FLAG`] must have.
pub const DEBUG_INFO_VERSION: u32 = 3;
