//! Where metadata is kept on ops, and the functions that reach it.

use alloc::{boxed::Box, string::String};
use core::cell::RefMut;

use pliron::{
    arg_err,
    attribute::Attribute,
    builtin::ops::ModuleOp,
    context::{Context, Ptr},
    ident,
    identifier::Identifier,
    op::Op,
    operation::Operation,
    result::Result,
};

use super::{DILocation, MdAttachmentsAttr, MdNodeAttr, MdNodeId, MdTableAttr, NamedMdAttr};

/// The key of a module's [`MdTableAttr`].
pub static ATTR_KEY_MD_TABLE: Identifier = ident!("llvm_metadata_defs");
/// The key of a module's [`NamedMdAttr`].
pub static ATTR_KEY_NAMED_MD: Identifier = ident!("llvm_named_metadata");
/// The key of an op's [`MdAttachmentsAttr`].
pub static ATTR_KEY_MD_ATTACHMENTS: Identifier = ident!("llvm_metadata");

/// Why a node cannot be added.
#[derive(Debug, thiserror::Error)]
pub enum MdAddErr {
    /// Nodes belong to a module, and the op is not in one.
    #[error("insert the op into a module before adding metadata through it")]
    NoEnclosingModule,
}

fn cloned<A: Attribute + Clone>(ctx: &Context, op: Ptr<Operation>, key: &Identifier) -> Option<A> {
    op.deref(ctx).attributes.get::<A>(key).cloned()
}

/// The attribute under `key`, which is made if it is missing.
fn edit<'c, A: Attribute + Default>(ctx: &'c Context, op: Ptr<Operation>, key: &Identifier) -> RefMut<'c, A> {
    RefMut::map(op.deref_mut(ctx), |op| {
        let attr = op.attributes.0.entry(key.clone()).or_insert_with(|| Box::new(A::default()));
        if !attr.is::<A>() {
            *attr = Box::new(A::default());
        }
        attr.downcast_mut().expect("it was just made an `A`")
    })
}

/// A snapshot of the module's table, taken in constant time.
pub fn get_metadata_table(ctx: &Context, module_op: ModuleOp) -> Option<MdTableAttr> {
    cloned(ctx, module_op.get_operation(), &ATTR_KEY_MD_TABLE)
}

/// Replaces the module's table.
pub fn set_metadata_table(ctx: &Context, module_op: ModuleOp, table: MdTableAttr) {
    *edit_metadata_table(ctx, module_op) = table;
}

/// Borrows the module's table, to change it in place. The module op cannot be read meanwhile.
pub fn edit_metadata_table(ctx: &Context, module_op: ModuleOp) -> RefMut<'_, MdTableAttr> {
    edit(ctx, module_op.get_operation(), &ATTR_KEY_MD_TABLE)
}

/// A copy of the module's named metadata.
pub fn get_named_metadata(ctx: &Context, module_op: ModuleOp) -> Option<NamedMdAttr> {
    cloned(ctx, module_op.get_operation(), &ATTR_KEY_NAMED_MD)
}

/// Replaces the module's named metadata.
pub fn set_named_metadata(ctx: &Context, module_op: ModuleOp, named: NamedMdAttr) {
    *edit(ctx, module_op.get_operation(), &ATTR_KEY_NAMED_MD) = named;
}

/// Appends `node` to the module's list called `name`.
pub fn add_named_metadata(ctx: &Context, module_op: ModuleOp, name: impl Into<String>, node: MdNodeId) {
    edit::<NamedMdAttr>(ctx, module_op.get_operation(), &ATTR_KEY_NAMED_MD).push(name, node);
}

/// A copy of what is attached to `op`.
pub fn get_attachments(ctx: &Context, op: Ptr<Operation>) -> Option<MdAttachmentsAttr> {
    cloned(ctx, op, &ATTR_KEY_MD_ATTACHMENTS)
}

/// Replaces all that is attached to `op`.
pub fn set_attachments(ctx: &Context, op: Ptr<Operation>, attachments: MdAttachmentsAttr) {
    let attributes = &mut op.deref_mut(ctx).attributes;
    if attachments.is_empty() {
        attributes.0.remove(&ATTR_KEY_MD_ATTACHMENTS);
    } else {
        attributes.set(ATTR_KEY_MD_ATTACHMENTS.clone(), attachments);
    }
}

/// Attaches `node` to `op`, in place of any node of that kind.
pub fn attach_metadata(ctx: &Context, op: Ptr<Operation>, kind: impl Into<String>, node: MdNodeId) {
    edit::<MdAttachmentsAttr>(ctx, op, &ATTR_KEY_MD_ATTACHMENTS).set(kind, node);
}

/// `op` if it is a module, or else the nearest module around it.
pub fn find_enclosing_module(ctx: &Context, op: Ptr<Operation>) -> Option<ModuleOp> {
    core::iter::successors(Some(op), |op| op.deref(ctx).get_parent_op(ctx)).find_map(|op| Operation::get_op(op, ctx))
}

/// A snapshot of the table of the module around `op`.
pub fn find_metadata_table(ctx: &Context, op: Ptr<Operation>) -> Option<MdTableAttr> {
    get_metadata_table(ctx, find_enclosing_module(ctx, op)?)
}

/// Adds `node` to the module around `op`, as [`MdTableAttr::push_uniqued`] does.
pub fn add_metadata_node(ctx: &Context, op: Ptr<Operation>, node: MdNodeAttr) -> Result<MdNodeId> {
    match find_enclosing_module(ctx, op) {
        Some(module) => Ok(edit_metadata_table(ctx, module).push_uniqued(node)),
        None => arg_err!(op.deref(ctx).loc().clone(), MdAddErr::NoEnclosingModule),
    }
}

/// Adds `node` to the module around `op`, and attaches it to `op`.
pub fn attach_new_metadata(
    ctx: &Context,
    op: Ptr<Operation>,
    kind: impl Into<String>,
    node: MdNodeAttr,
) -> Result<MdNodeId> {
    let id = add_metadata_node(ctx, op, node)?;
    attach_metadata(ctx, op, kind, id);
    Ok(id)
}

/// A copy of the location that is attached to the instruction `op` as `dbg`.
pub fn get_debug_location(ctx: &Context, op: Ptr<Operation>) -> Option<DILocation> {
    let id = get_attachments(ctx, op)?.get("dbg")?;
    find_metadata_table(ctx, op)?.get(id)?.downcast_ref().cloned()
}

/// Gives the instruction `op` a location. Others that shared its old one keep that.
pub fn set_debug_location(ctx: &Context, op: Ptr<Operation>, location: DILocation) -> Result<MdNodeId> {
    attach_new_metadata(ctx, op, "dbg", location.into())
}
