//! Whether debug info and the code that it describes hold together.

use alloc::vec::Vec;

use pliron::{
    builtin::op_interfaces::{CallOpCallable, CallOpInterface, SingleBlockRegionInterface, SymbolOpInterface},
    context::Ptr,
    identifier::Identifier,
    linked_list::ContainsLinkedList,
    op::{Op, op_cast},
    operation::Operation,
    result::Result,
    utils::table::HSet,
};

use super::{Check, MetadataVerifyErr, ensure, for_each_op, graph::*, nodes, op_error};
use crate::{metadata::*, ops::*};

pub(super) fn verify(graph: &Graph) -> Result<()> {
    let (ctx, module) = (graph.ctx, graph.module.get_operation());
    let refuse = |op, why| op_error(ctx, op, MetadataVerifyErr::InvalidDebugInfo(why));
    let mut walk = Walk {
        graph,
        roots: Vec::new(),
        subprogram: None,
        described: HSet::default(),
        inlinable: inlinable_functions(graph),
    };
    walk.roots.extend(graph.named.iter().flat_map(|(_, nodes)| nodes));
    for_each_op(ctx, module, &mut |op| walk.op(op).map_err(|why| refuse(op, why)))?;

    let units = graph.named.get("llvm.dbg.cu").unwrap_or_default();
    let is_unit = |id: &MdNodeId| graph.get::<DICompileUnit>((*id).into()).is_some();
    if let Some(&id) = units.iter().find(|id| !is_unit(id)) {
        return Err(graph.invalid(id, "!llvm.dbg.cu may list only compile units".into()));
    }
    let listed: HSet<_> = units.iter().collect();
    let reached = nodes::verify_reachable(graph, walk.roots)?;
    if let Some(&id) = reached.iter().find(|id| is_unit(id) && !listed.contains(id)) {
        return Err(graph.invalid(id, "!llvm.dbg.cu must list this compile unit".into()));
    }
    let is_current =
        graph.flag(DEBUG_INFO_VERSION_FLAG.as_bytes()).and_then(unsigned) == Some(DEBUG_INFO_VERSION.into());
    ensure(units.is_empty() || is_current, "the module flag \"Debug Info Version\" must be 3")
        .map_err(|why| refuse(module, why))
}

struct Walk<'a> {
    graph: &'a Graph<'a>,
    roots: Vec<MdNodeId>,
    /// That of the function being walked.
    subprogram: Option<MdNodeId>,
    /// The subprograms that belong to a function.
    described: HSet<MdNodeId>,
    inlinable: HSet<Identifier>,
}

/// The functions that have both a body and a subprogram.
fn inlinable_functions(graph: &Graph) -> HSet<Identifier> {
    let ctx = graph.ctx;
    let ops = graph.module.get_body(ctx, 0).deref(ctx).iter(ctx);
    ops.filter(|&op| get_attachments(ctx, op).is_some_and(|attached| attached.get("dbg").is_some()))
        .filter_map(|op| Operation::get_op::<FuncOp>(op, ctx))
        .filter(|func| func.get_entry_block(ctx).is_some())
        .map(|func| func.get_symbol_name(ctx))
        .collect()
}

impl Walk<'_> {
    fn op(&mut self, op: Ptr<Operation>) -> Check {
        let (graph, ctx) = (self.graph, self.graph.ctx);
        let attached = get_attachments(ctx, op).unwrap_or_default();
        self.roots.extend(attached.iter().map(|(_, id)| id));
        self.roots
            .extend(op.deref(ctx).attributes.0.values().filter_map(|attr| Some(attr.downcast_ref::<MdRefAttr>()?.0)));

        if let Some(func) = Operation::get_op::<FuncOp>(op, ctx) {
            ensure(attached.get_all("dbg").count() < 2, "a function has only one subprogram")?;
            self.subprogram = attached.get("dbg");
            return self.subprogram.map_or(Ok(()), |id| self.function(func, id));
        }
        if Operation::is_op::<GlobalOp>(op, ctx) {
            let is_variable = |id: MdNodeId| graph.get::<DIGlobalVariableExpression>(id.into()).is_some();
            return ensure(
                attached.get_all("dbg").all(is_variable),
                "the !dbg of a global must be a DIGlobalVariableExpression",
            );
        }
        if let Some(id) = attached.get("DIAssignID") {
            ensure(graph.get::<DIAssignID>(id.into()).is_some(), "!DIAssignID must be a DIAssignID")?;
        }
        if is_debug_record(ctx, op) {
            return self.record(op);
        }
        match attached.get("dbg") {
            Some(id) => self.location(id).map(drop),
            None => ensure(!self.may_be_inlined(op), "a call that may be inlined needs a !dbg location"),
        }
    }

    fn function(&mut self, func: FuncOp, id: MdNodeId) -> Check {
        let node = self.graph.table.get(id).filter(|node| node.downcast_ref::<DISubprogram>().is_some());
        let is_distinct = node.ok_or("the !dbg of a function must be a DISubprogram")?.is_distinct();
        let has_body = func.get_entry_block(self.graph.ctx).is_some();
        ensure(is_distinct == has_body, "a subprogram must be distinct just when its function has a body")?;
        ensure(!has_body || self.described.insert(id), "another function has the same subprogram")
    }

    fn location(&self, id: MdNodeId) -> Check<&DILocation> {
        let location = self.graph.get(id.into()).ok_or("a location must be a DILocation")?;
        let is_here = self.subprogram.is_none() || self.graph.subprogram_of(id.into()) == self.subprogram;
        ensure(is_here, "the location does not lead to the subprogram of its function")?;
        Ok(location)
    }

    fn record(&self, op: Ptr<Operation>) -> Check {
        let graph = self.graph;
        let field = |key: &Identifier| op.deref(graph.ctx).attributes.get::<MdRefAttr>(key).map(|attr| attr.0);
        let location = self.location(
            field(&dbg_value_op_attr_names::ATTR_KEY_LLVM_DBG_LOCATION).ok_or("a record needs a location")?,
        )?;
        let scope = match Operation::get_op::<DbgLabelOp>(op, graph.ctx) {
            Some(record) => {
                graph.get::<DILabel>(record.label(graph.ctx).into()).ok_or("the label must be a DILabel")?.scope
            }
            None => {
                let expression = field(&dbg_value_op_attr_names::ATTR_KEY_LLVM_DBG_EXPRESSION).into();
                graph.get::<DIExpression>(expression).ok_or("the expression must be a DIExpression")?;
                let variable = field(&dbg_value_op_attr_names::ATTR_KEY_LLVM_DBG_VARIABLE).into();
                graph.get::<DILocalVariable>(variable).ok_or("the variable must be a DILocalVariable")?.scope
            }
        };
        ensure(
            graph.subprogram_of(scope) == graph.subprogram_of(location.scope),
            "the record and its location are in different subprograms",
        )
    }

    /// Whether `op` is a call between two functions with subprograms.
    fn may_be_inlined(&self, op: Ptr<Operation>) -> bool {
        let ctx = self.graph.ctx;
        let op = Operation::get_op_dyn(op, ctx);
        let callee = op_cast::<dyn CallOpInterface>(op.as_ref()).map(|call| call.callee(ctx));
        self.subprogram.is_some()
            && matches!(callee, Some(CallOpCallable::Direct(name)) if self.inlinable.contains(&name))
    }
}
