//! Writing a body: its labels, phis and instructions.

mod directives;
mod edges;
mod plan;

use llvm_dialect::{
    attributes::FastmathFlags,
    ops::{FuncOp, MetadataAsValueOp, PhiOp},
};
use ods::{Gap, Param};
use pliron::{
    basic_block::BasicBlock, context::Ptr, op::Op, operation::Operation, r#type::Typed, utils::table::HMap,
    value::Value,
};

use self::{
    edges::Edges,
    plan::{Line, Plan, Span},
};
use crate::write::Writer;

/// What the writer knows about the function that it is in.
#[derive(Default)]
pub(crate) struct WriteState {
    is_var_arg: bool,
    plan: Plan,
    /// The current terminator's edges that take a detour, by destination and by how many edges to it come before.
    detours: HMap<(Ptr<BasicBlock>, usize), Span>,
    edges_written: HMap<Ptr<BasicBlock>, usize>,
    /// The labels of each function that has had a block's address taken.
    addressed: HMap<FuncOp, Plan>,
}

impl Writer<'_> {
    /// Names everything in `func`.
    pub(crate) fn begin_function(&mut self, func: FuncOp) {
        self.body.is_var_arg = func.get_type(self.ctx).deref(self.ctx).is_var_arg();
        self.body.plan = Plan::new(self, func);
    }

    /// Writes the name of the current function's parameter at `index`.
    pub(crate) fn argument(&mut self, index: usize) {
        if let Some(entry) = self.body.plan.blocks.first() {
            let argument = entry.block.deref(self.ctx).get_argument(index);
            self.operand(argument);
        }
    }

    /// `%label` for a block of any function.
    pub(crate) fn block_name(&mut self, func: FuncOp, block: Ptr<BasicBlock>) -> Vec<u8> {
        if !self.body.addressed.contains_key(&func) {
            let plan = Plan::new(self, func);
            self.body.addressed.insert(func, plan);
        }
        let plan = &self.body.addressed[&func];
        [b"%", &plan.text[plan.labels.get(&block).cloned().unwrap_or_default()]].concat()
    }

    /// Writes from `{` to `}`, for the function last begun.
    pub(crate) fn function_body(&mut self) {
        let mut plan = std::mem::take(&mut self.body.plan);
        let mut edges = Edges::new(self, &mut plan);
        let (blocks, lines) = (std::mem::take(&mut plan.blocks), std::mem::take(&mut plan.lines));
        self.body.plan = plan;
        self.text("{\n");
        for (index, block) in blocks.iter().enumerate() {
            if index > 0 {
                self.byte(b'\n');
            }
            if index > 0 || block.is_named {
                self.label(self.body.plan.labels[&block.block].clone());
            }
            if index > 0 {
                self.phis(block.block, &edges);
            }
            let Some((last, others)) = lines[block.lines.clone()].split_last() else { continue };
            others.iter().for_each(|line| self.line(line));
            self.terminator(last, &mut edges);
        }
        self.text("}\n");
    }

    fn span(&mut self, span: Span) {
        self.out.extend_from_slice(&self.body.plan.text[span]);
    }

    fn local(&mut self, name: Span) {
        self.byte(b'%');
        self.span(name);
    }

    fn label(&mut self, label: Span) {
        self.span(label);
        self.text(":\n");
    }

    fn begin_instruction(&mut self, op: Ptr<Operation>, name: Option<&Span>) {
        self.op = Some(op);
        if let Some(name) = name {
            self.local(name.clone());
            self.text(" = ");
        }
        *ods::Writer::gap(self) = Gap::Tight;
    }

    fn line(&mut self, line: &Line) {
        self.text("  ");
        match *line {
            Line::Instruction { op, def, format, ref name } => {
                self.begin_instruction(op, name.as_ref());
                if !ods::write_op(self, def, format, op) {
                    self.fail(format_args!("this `{}` does not verify", def.name));
                }
                self.attachments(op, ", ");
            }
            Line::TypedIntrinsic { op, ref name } => {
                self.begin_instruction(op, name.as_ref());
                self.typed_intrinsic(op);
                self.attachments(op, ", ");
            }
            Line::Field { op, index, ref whole, ref name } => {
                self.begin_instruction(op, Some(name));
                let ctx = self.ctx;
                self.between("extractvalue { ", " } ", |w| w.list(op.deref(ctx).result_types(), Self::ty));
                self.local(whole.clone());
                self.between(", ", "", |w| w.unsigned(index as u64));
            }
            Line::DebugRecord(op) => {
                self.op = Some(op);
                self.text("  ");
                self.debug_record(op);
            }
        }
        self.byte(b'\n');
    }

    fn terminator(&mut self, line: &Line, edges: &mut Edges) {
        let detours = match line {
            Line::Instruction { op, .. } => edges.detours.remove(op),
            _ => None,
        };
        let Some(detours) = detours else { return self.line(line) };
        self.body.detours = detours.iter().map(|detour| ((detour.dest, detour.repeat), detour.label.clone())).collect();
        self.line(line);
        (self.body.detours, self.body.edges_written) = Default::default();
        for detour in detours {
            self.byte(b'\n');
            self.label(detour.label);
            self.text("  br label ");
            self.block_operand(detour.dest);
            self.byte(b'\n');
        }
    }

    fn phis(&mut self, block: Ptr<BasicBlock>, edges: &Edges) {
        let ctx = self.ctx;
        for (index, argument) in block.deref(ctx).arguments().enumerate() {
            let extras = self.body.plan.phi_extras.get(&argument).copied();
            self.text("  ");
            self.operand(argument);
            self.text(" = phi");
            *ods::Writer::gap(self) = Gap::Word;
            extras.map_or(FastmathFlags::empty(), |extras| extras.fastmath(ctx)).write(self);
            self.byte(b' ');
            self.ty(argument.get_type(ctx));
            for (position, edge) in edges.incoming.get(&block).into_iter().flatten().enumerate() {
                self.text(if position == 0 { " [ " } else { ", [ " });
                self.operand(edge.value(self, index));
                self.text(", ");
                self.local(edge.from.clone());
                self.text(" ]");
            }
            if let Some(extras) = extras {
                self.attachments(extras.get_operation(), ", ");
            }
            self.byte(b'\n');
        }
    }

    /// Writes `%label`.
    pub(crate) fn block_operand(&mut self, block: Ptr<BasicBlock>) {
        let body = &mut self.body;
        let block = body.plan.folded.get(&block).map_or(block, |branch| branch.deref(self.ctx).get_successor(0));
        let mut label = body.plan.labels.get(&block);
        if !body.detours.is_empty() {
            let written = body.edges_written.entry(block).or_default();
            label = body.detours.get(&(block, *written)).or(label);
            *written += 1;
        }
        match label.cloned() {
            Some(label) => self.local(label),
            None => self.fail("the block is not in this function"),
        }
    }

    /// Writes a value without its type: a local's name, a constant, or metadata.
    pub(crate) fn operand(&mut self, mut value: Value) {
        let ctx = self.ctx;
        // Unreachable code may hold a cycle of identities. This trails `value`, and meets it only there.
        let mut behind = value;
        for step in 0usize.. {
            if let Some(name) = self.body.plan.values.get(&value) {
                return self.local(name.clone());
            }
            let Some(source) = identity_source(self, value) else { break };
            value = source;
            if value == behind {
                return self.text("poison");
            }
            if step % 2 == 1 {
                behind = identity_source(self, behind).unwrap_or(behind);
            }
        }
        match value.defining_op() {
            Some(op) if Operation::is_op::<MetadataAsValueOp>(op, ctx) => self.metadata_argument(op),
            Some(op) if self.constant_op(op) => {}
            _ => self.fail("an operand is not defined by an instruction of this function"),
        }
    }

    /// Writes a value after its type.
    pub(crate) fn typed_operand(&mut self, value: Value) {
        self.ty(ods::type_of(self.ctx, value));
        self.byte(b' ');
        self.operand(value);
    }
}

fn identity_source(writer: &Writer, value: Value) -> Option<Value> {
    Operation::get_op::<PhiOp>(value.defining_op()?, writer.ctx).map(|phi| phi.arg(writer.ctx))
}
