//! The target of a module, and how any name or text of LLVM's is stored on an op.

use alloc::string::String;

use ods::ByteString;
use pliron::{
    builtin::{attributes::StringAttr, ops::ModuleOp},
    context::{Context, Ptr},
    ident,
    identifier::Identifier,
    operation::Operation,
};

use super::ByteStringAttr;
use crate::module::LlvmModule;

/// The key of a module's data layout.
pub static ATTR_KEY_LLVM_DATA_LAYOUT: Identifier = ident!("llvm_data_layout");
/// The key of a module's target triple.
pub static ATTR_KEY_LLVM_TARGET_TRIPLE: Identifier = ident!("llvm_target_triple");

/// The string that says how the module's target lays out data. Bytes that are not UTF-8 are replaced.
pub fn get_data_layout(ctx: &Context, module: ModuleOp) -> Option<String> {
    module.data_layout_bytes(ctx).map(|text| String::from_utf8_lossy(&text).into())
}

/// Sets what [`get_data_layout`] gives.
pub fn set_data_layout(ctx: &Context, module: ModuleOp, data_layout: String) {
    module.set_data_layout_bytes(ctx, data_layout.into());
}

/// The module's target, such as `nvptx64-nvidia-cuda`. Bytes that are not UTF-8 are replaced.
pub fn get_target_triple(ctx: &Context, module: ModuleOp) -> Option<String> {
    module.target_triple_bytes(ctx).map(|text| String::from_utf8_lossy(&text).into())
}

/// Sets what [`get_target_triple`] gives.
pub fn set_target_triple(ctx: &Context, module: ModuleOp, target_triple: String) {
    module.set_target_triple_bytes(ctx, target_triple.into());
}

/// The text under `key`, whichever of the two kinds of string holds it.
pub(crate) fn text(ctx: &Context, op: Ptr<Operation>, key: &Identifier) -> Option<ByteString> {
    let attributes = &op.deref(ctx).attributes;
    let plain = attributes.get(key).map(|text: &StringAttr| text.as_str().into());
    plain.or_else(|| attributes.get(key).map(|ByteStringAttr(text)| text.clone()))
}

/// Stores `text` as pliron's own string if it is plain ASCII. That does not read back every escape.
pub(crate) fn set_text(ctx: &Context, op: Ptr<Operation>, key: &Identifier, text: &[u8]) {
    let attributes = &mut op.deref_mut(ctx).attributes;
    if text.iter().all(|byte| matches!(byte, b' '..=b'~')) {
        attributes.set(key.clone(), StringAttr::new(String::from_utf8_lossy(text).into()));
    } else {
        attributes.set(key.clone(), ByteStringAttr(text.into()));
    }
}
