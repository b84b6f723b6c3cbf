//! The checks on metadata that make LLVM refuse a module, and those that make it drop debug info.

mod attachments;
mod debug_info;
mod graph;
mod named;
mod nodes;
mod profile;
mod tbaa;

use alloc::{borrow::Cow, string::String, vec::Vec};
use core::any::{Any, TypeId};

use ods::{NestedTypes, Param};
use pliron::{
    builtin::{attributes::IntegerAttr, ops::ModuleOp},
    context::{Context, Ptr},
    linked_list::ContainsLinkedList,
    op::Op,
    operation::Operation,
    result::{Error, Result},
    symbol_table::SymbolTableCollection,
    verify_error,
};

use super::{DINode, MdAttachmentsAttr, MdNodeId, MdOperandAttr, MdRefAttr, MdValueAttr, debug_info::link::Target};
use graph::Graph;

/// Why metadata is refused.
#[derive(Debug, thiserror::Error)]
pub enum MetadataVerifyErr {
    /// An id is not that of a node in the module's table.
    #[error("the module has no metadata node {0}")]
    DanglingNodeRef(MdNodeId),
    /// A node breaks a rule of its kind.
    #[error("invalid metadata node {0}: {1}")]
    InvalidNode(MdNodeId, Cow<'static, str>),
    /// An attachment of this kind does not fit its op, or its node has the wrong form.
    #[error("invalid !{0}: {1}")]
    InvalidAttachment(String, Cow<'static, str>),
    /// The named metadata of this name has the wrong form.
    #[error("invalid entry in !{0}: {1}")]
    InvalidNamedMetadata(String, Cow<'static, str>),
    /// The debug info of a function or a global does not hold together.
    #[error("invalid debug info: {0}")]
    InvalidDebugInfo(Cow<'static, str>),
}

/// The outcome of a rule. Whoever applies the rule adds what was checked, and where that is.
type Check<T = ()> = core::result::Result<T, Cow<'static, str>>;

fn ensure(holds: bool, otherwise: &'static str) -> Check {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

#[cold]
fn op_error(ctx: &Context, op: Ptr<Operation>, error: MetadataVerifyErr) -> Error {
    verify_error!(op.deref(ctx).loc().clone(), error)
}

/// Checks what LLVM requires of a module's metadata: references resolve, and attachments, named
/// metadata and nodes have the form that their kind calls for.
///
/// LLVM accepts a module whose debug info is unsound, and drops that debug info with a warning. So
/// this accepts it too, and [`verify_debug_info`] is the check for it.
pub fn verify_metadata(ctx: &Context, module_op: ModuleOp) -> Result<()> {
    let graph = &Graph::new(ctx, module_op);
    let mut checker =
        Checker { graph, symbols: SymbolTableCollection::new(), attachments: Default::default(), roots: Vec::new() };
    checker.nodes()?;
    for (name, nodes) in graph.named.iter() {
        nodes.iter().try_for_each(|&id| graph.resolve(id, module_op.get_operation()))?;
        named::verify(graph, name, nodes)?;
        if !name.starts_with("llvm.dbg.") && name != "llvm.gcov" {
            checker.roots.extend(nodes);
        }
    }
    for_each_op(ctx, module_op.get_operation(), &mut |op| checker.op(op))?;

    // Nodes that outlive the dropping of debug info must be sound, and a compile unit among them
    // must stay listed, so then nothing may be dropped.
    let reached = nodes::verify_reachable(graph, checker.roots)?;
    let is_unit = |&id: &MdNodeId| matches!(graph.debug_node(id.into()), Some(DINode::CompileUnit(_)));
    if reached.iter().any(is_unit) { verify_debug_info(ctx, module_op) } else { Ok(()) }
}

/// Checks that LLVM will keep the debug info of a module that passes [`verify_metadata`].
///
/// Every field must refer to the right kind of node, each location must lead to the subprogram of
/// its function, and the module must list its compile units and have the flag `Debug Info Version`.
pub fn verify_debug_info(ctx: &Context, module_op: ModuleOp) -> Result<()> {
    debug_info::verify(&Graph::new(ctx, module_op))
}

/// Visits the ops in `parent`, each before those in it. A nested module has metadata of its own.
fn for_each_op(
    ctx: &Context,
    parent: Ptr<Operation>,
    visit: &mut dyn FnMut(Ptr<Operation>) -> Result<()>,
) -> Result<()> {
    for region in parent.deref(ctx).regions() {
        for block in region.deref(ctx).iter(ctx) {
            for op in block.deref(ctx).iter(ctx) {
                visit(op)?;
                if op.deref(ctx).num_regions() > 0 && !Operation::is_op::<ModuleOp>(op, ctx) {
                    for_each_op(ctx, op, visit)?;
                }
            }
        }
    }
    Ok(())
}

/// Whether `op`, which wraps a node, is more than a debug record or an argument of a debug intrinsic.
fn outlives_debug_info(ctx: &Context, op: Ptr<Operation>) -> bool {
    op.deref(ctx).uses().any(|used| !crate::intrinsics::calls(ctx, used.user_op(), "llvm.dbg"))
}

struct Checker<'a> {
    graph: &'a Graph<'a>,
    symbols: SymbolTableCollection,
    attachments: attachments::Checked,
    /// The nodes that are in use even without debug info.
    roots: Vec<MdNodeId>,
}

impl Checker<'_> {
    fn nodes(&mut self) -> Result<()> {
        let graph = self.graph;
        for (id, node) in graph.table.iter() {
            let mut outcome = Ok(());
            node.visit_links(&mut |name, link, target| match target {
                _ if outcome.is_err() => {}
                Target::Node(to) if graph.table.get(to).is_none() => {
                    outcome = Err(graph.error_at(id, MetadataVerifyErr::DanglingNodeRef(to)));
                }
                Target::Null if link.is_required => {
                    outcome = Err(graph.invalid(id, alloc::format!("`{name}` cannot be null").into()));
                }
                Target::Other(operand) => {
                    outcome =
                        self.constant(operand, graph.module.get_operation()).map_err(|error| graph.locate(id, error));
                }
                _ => {}
            });
            outcome?;
            Param::verify(node, graph.ctx, &mut NestedTypes::new()).map_err(|error| graph.locate(id, error))?;
            nodes::is_well_formed(node).map_err(|why| graph.invalid(id, why))?;
        }
        Ok(())
    }

    fn constant(&mut self, operand: &MdOperandAttr, user: Ptr<Operation>) -> Result<()> {
        let MdOperandAttr::Constant(constant) = operand else { return Ok(()) };
        let ctx = self.graph.ctx;
        if (&**constant as &dyn Any).is::<IntegerAttr>() {
            return Ok(());
        }
        crate::module::verify_constant(ctx, &**constant, user, &mut self.symbols)
    }

    fn op(&mut self, op: Ptr<Operation>) -> Result<()> {
        let graph = self.graph;
        for attr in op.deref(graph.ctx).attributes.0.values() {
            let attr: &dyn Any = &**attr;
            if ![TypeId::of::<MdAttachmentsAttr>(), TypeId::of::<MdRefAttr>(), TypeId::of::<MdValueAttr>()]
                .contains(&attr.type_id())
            {
                continue;
            }
            if let Some(attached) = attr.downcast_ref::<MdAttachmentsAttr>() {
                for (kind, id) in attached.iter() {
                    graph.resolve(id, op)?;
                    if matches!(kind, "dbg" | "DIAssignID" | "heapallocsite" | "llvm.loop") {
                        continue;
                    }
                    attachments::verify(graph, &mut self.attachments, op, attached, kind, id).map_err(|why| {
                        op_error(graph.ctx, op, MetadataVerifyErr::InvalidAttachment(kind.into(), why))
                    })?;
                    self.roots.push(id);
                }
            } else if let Some(&MdRefAttr(id)) = attr.downcast_ref() {
                graph.resolve(id, op)?;
            } else if let Some(MdValueAttr::Metadata(operand)) = attr.downcast_ref() {
                self.constant(operand, op)?;
                if let MdOperandAttr::Node(id) = *operand {
                    graph.resolve(id, op)?;
                    self.roots.extend(outlives_debug_info(graph.ctx, op).then_some(id));
                }
            }
        }
        Ok(())
    }
}
