//! Writing nodes and references to them.

use std::any::Any;

use llvm_dialect::{
    ll,
    metadata::{intrinsic_form::DebugIntrinsic, *},
    ops::DbgDeclareValueOp,
    types::{FuncType, MetadataType, VoidType},
};
use ods::{Gap, Param, Syntax};
use pliron::{
    builtin::ops::ModuleOp,
    context::{Context, Ptr},
    linked_list::ContainsLinkedList,
    op::Op,
    operation::Operation,
};

use super::line_tables::LineTables;
use crate::write::Writer;

/// The module's metadata, and what the writer adds to it.
#[derive(Default)]
pub(crate) struct WriteState {
    table: MdTableAttr,
    named: NamedMdAttr,
    /// The number of each node. Expressions have none, since they are written in place.
    numbers: Vec<Option<u32>>,
    numbered: u32,
    line_tables: Option<LineTables>,
    /// The module, until its first debug record decides whether they are all written as calls.
    undecided: Option<ModuleOp>,
    calls_intrinsics: bool,
}

impl WriteState {
    /// Numbers the nodes that the table has gained.
    fn number_nodes(&mut self) {
        while let Some(node) = self.table.get(self.numbers.len() as MdNodeId) {
            let is_numbered = node.is_distinct() || node.downcast_ref::<DIExpression>().is_none();
            self.numbers.push(is_numbered.then_some(self.numbered));
            self.numbered += u32::from(is_numbered);
        }
    }
}

/// Whether `op` holds a record that no intrinsic stands for. LLVM takes no mix of calls and records.
fn needs_records(ctx: &Context, op: Ptr<Operation>) -> bool {
    let operation = op.deref(ctx);
    let mut blocks = operation.regions().flat_map(|region| region.deref(ctx).iter(ctx));
    Operation::is_op::<DbgDeclareValueOp>(op, ctx)
        || blocks.any(|block| block.deref(ctx).iter(ctx).any(|op| needs_records(ctx, op)))
}

impl Writer<'_> {
    pub(crate) fn begin_metadata(&mut self, module: ModuleOp) {
        let state = &mut self.metadata;
        state.table = get_metadata_table(self.ctx, module).unwrap_or_default();
        state.named = get_named_metadata(self.ctx, module).unwrap_or_default();
        state.line_tables = self.options.line_tables.then(LineTables::default);
        state.number_nodes();
        let keeps_records =
            module.get_operation().deref(self.ctx).attributes.0.contains_key(&intrinsic_form::ATTR_KEY_DEBUG_RECORDS);
        state.undecided = (!keeps_records).then_some(module);
    }

    pub(crate) fn debug_record(&mut self, op: Ptr<Operation>) {
        if let Some(module) = self.metadata.undecided.take() {
            self.metadata.calls_intrinsics = !needs_records(self.ctx, module.get_operation());
        }
        let intrinsic = ods::def_of(self.ctx, op).and_then(|def| def.data::<DebugIntrinsic>());
        let Some(intrinsic) = intrinsic.filter(|_| self.metadata.calls_intrinsics) else {
            return self.declared(op, &ll::SYNTAX);
        };
        let arguments = vec![MetadataType::get(self.ctx).into(); intrinsic.arguments];
        self.declare(
            intrinsic.name.as_bytes(),
            Some(FuncType::get(self.ctx, VoidType::get(self.ctx).into(), arguments, false)),
        );
        self.declared(op, &intrinsic_form::SYNTAX);
    }

    /// Writes what follows the type `metadata` in an operand.
    pub(crate) fn metadata_argument(&mut self, op: Ptr<Operation>) {
        self.declared(op, &ll::SYNTAX);
    }

    fn declared(&mut self, op: Ptr<Operation>, syntax: &Syntax) {
        *ods::Writer::gap(self) = Gap::Tight;
        let form = ods::def_of(self.ctx, op).and_then(|def| Some((def, def.format(syntax)?)));
        if !form.is_some_and(|(def, format)| ods::write_op(self, def, format, op)) {
            self.fail("this op does not verify");
        }
    }

    /// Writes `!kind !N` for each attachment of `op`, with `separator` before each.
    pub(crate) fn attachments(&mut self, op: Ptr<Operation>, separator: &str) {
        let (operation, state) = (op.deref(self.ctx), &mut self.metadata);
        let attached = operation.attributes.get::<MdAttachmentsAttr>(&ATTR_KEY_MD_ATTACHMENTS);
        let made = state.line_tables.as_mut().and_then(|lines| {
            lines.describe(
                self.ctx,
                op,
                attached.and_then(|attached| attached.get("dbg")),
                &mut state.table,
                &mut state.named,
            )
        });
        if let Some(node) = made {
            state.number_nodes();
            self.attachment(separator, "dbg", node);
        }
        for (kind, node) in attached.into_iter().flat_map(MdAttachmentsAttr::iter) {
            if made.is_none() || kind != "dbg" {
                self.attachment(separator, kind, node);
            }
        }
    }

    fn attachment(&mut self, separator: &str, kind: &str, node: MdNodeId) {
        self.text(separator);
        self.metadata_name(kind);
        self.byte(b' ');
        self.node_reference(node);
    }

    /// Writes `value` if it is a reference to a node.
    pub(crate) fn supply_metadata(&mut self, value: &dyn Any) -> bool {
        let reference =
            value.downcast_ref().copied().or_else(|| value.downcast_ref().map(|&MdRefAttr(id)| MdRef::Node(id)));
        let Some(reference) = reference else { return false };
        ods::Writer::begin(self);
        match reference {
            MdRef::Null => self.text("null"),
            MdRef::Node(id) => self.node_reference(id),
        }
        true
    }

    fn node_reference(&mut self, id: MdNodeId) {
        if let Some(&Some(number)) = self.metadata.numbers.get(id as usize) {
            self.byte(b'!');
            return self.unsigned(number.into());
        }
        match self.metadata.table.clone().get(id) {
            Some(node) => self.node(node),
            None => self.fail(MetadataVerifyErr::DanglingNodeRef(id)),
        }
    }

    fn node(&mut self, node: &MdNodeAttr) {
        *ods::Writer::gap(self) = Gap::Tight;
        node.write(self);
    }

    /// Writes the named metadata and the numbered nodes.
    pub(crate) fn metadata_definitions(&mut self) {
        let (table, named) = (self.metadata.table.clone(), std::mem::take(&mut self.metadata.named));
        for (name, nodes) in named.iter() {
            self.metadata_name(name);
            self.text(" = !{");
            for (index, &node) in nodes.iter().enumerate() {
                self.text(if index > 0 { ", " } else { "" });
                self.node_reference(node);
            }
            self.text("}\n");
        }
        if self.metadata.numbered > 0 && !named.is_empty() {
            self.byte(b'\n');
        }
        for (id, node) in table.iter() {
            if self.metadata.numbers[id as usize].is_some() {
                self.node_reference(id);
                self.text(" = ");
                self.node(node);
                self.byte(b'\n');
            }
        }
    }
}
