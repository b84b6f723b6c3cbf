//! Decides, before a function is written, what gets a line and what everything is called.

use std::{
    borrow::Cow,
    hash::{BuildHasher, BuildHasherDefault},
    ops::Range,
};

use hashbrown::{HashTable, hash_table::Entry};
use llvm_dialect::{
    intrinsics::IntrinsicDef,
    ll::SYNTAX,
    metadata::{ATTR_KEY_MD_ATTACHMENTS, is_debug_record},
    names::decode_local,
    op_interfaces::TerminatorValue,
    ops::{
        BlockTagOp, BrOp, FuncOp, InvokeResultOp, MetadataAsValueOp, PhiOp, StructOfResultsOp, TerminatorResultOp,
        is_constant_op,
    },
    types::VoidType,
};
use ods::{Format, OpDef, Trait};
use pliron::{
    basic_block::BasicBlock,
    builtin::given_names::{get_block_arg_name, get_operation_result_name},
    common_traits::Named,
    context::{Context, Ptr},
    identifier::Identifier,
    linked_list::ContainsLinkedList,
    operation::Operation,
    r#type::TypeHandle,
    utils::table::{FxHasher, HMap},
    value::Value,
};

use crate::write::Writer;

/// A name, without its sigil, in [`Plan::text`].
pub(super) type Span = Range<usize>;

pub(super) enum Line {
    Instruction {
        op: Ptr<Operation>,
        def: &'static OpDef,
        format: &'static Format,
        name: Option<Span>,
    },
    TypedIntrinsic {
        op: Ptr<Operation>,
        name: Option<Span>,
    },
    /// Takes one of the several results of `op` out of the struct called `whole`.
    Field {
        op: Ptr<Operation>,
        index: usize,
        whole: Span,
        name: Span,
    },
    DebugRecord(Ptr<Operation>),
}

pub(super) struct Block {
    pub block: Ptr<BasicBlock>,
    pub is_named: bool,
    pub lines: Range<usize>,
}

#[derive(Default)]
pub(super) struct Plan {
    pub text: Vec<u8>,
    pub values: HMap<Value, Span>,
    pub labels: HMap<Ptr<BasicBlock>, Span>,
    pub blocks: Vec<Block>,
    pub lines: Vec<Line>,
    /// For an edge block that is not written, its branch.
    pub folded: HMap<Ptr<BasicBlock>, Ptr<Operation>>,
    /// The op that holds a phi's flags and metadata.
    pub phi_extras: HMap<Value, PhiOp>,
    taken: HashTable<Span>,
    next_number: u64,
    next_suffix: u64,
}

impl Plan {
    /// Takes `given`, made unique, or else the next number.
    pub(super) fn claim(&mut self, writer: &mut Writer, given: Option<&Identifier>) -> Span {
        std::mem::swap(&mut writer.out, &mut self.text);
        let start = writer.out.len();
        match given.map(decode_local).filter(|name| !name.is_empty()) {
            Some(name) => self.write_unique(writer, name),
            None => {
                writer.unsigned(self.next_number);
                self.next_number += 1;
            }
        }
        std::mem::swap(&mut writer.out, &mut self.text);
        start..self.text.len()
    }

    /// Writes `name`, with a suffix if it is taken, while the writer holds [`Self::text`].
    fn write_unique(&mut self, writer: &mut Writer, mut name: Cow<'_, [u8]>) {
        let (start, length) = (writer.out.len(), name.len());
        loop {
            writer.name(&name);
            let (text, hash) = (&writer.out, |text: &[u8]| BuildHasherDefault::<FxHasher>::new().hash_one(text));
            let is_same = |other: &Span| text[other.clone()] == text[start..];
            if let Entry::Vacant(free) =
                self.taken.entry(hash(&text[start..]), is_same, |other| hash(&text[other.clone()]))
            {
                free.insert(start..text.len());
                return;
            }
            writer.out.truncate(start);
            self.next_suffix += 1;
            name = [&name[..length], format!(".{}", self.next_suffix).as_bytes()].concat().into();
        }
    }

    pub(super) fn new(writer: &mut Writer, func: FuncOp) -> Plan {
        let (ctx, mut plan) = (writer.ctx, Plan::default());
        let Some(entry) = func.get_entry_block(ctx) else { return plan };
        let Some(region) = entry.deref(ctx).get_parent_region() else { return plan };
        plan.reserve(region.deref(ctx).iter(ctx).count());
        for block in region.deref(ctx).iter(ctx) {
            if let Some(branch) = foldable_branch(ctx, block) {
                plan.folded.insert(block, branch);
                continue;
            }
            // Parameters are numbered before the entry block, and phis after their own.
            if block == entry {
                plan.name_arguments(writer, block);
            }
            let given = block_name(ctx, block);
            let label = plan.claim(writer, given.as_ref());
            plan.labels.insert(block, label);
            if block != entry {
                plan.name_arguments(writer, block);
            }
            let first = plan.lines.len();
            for op in block.deref(ctx).iter(ctx) {
                plan.add(writer, block, op);
            }
            plan.blocks.push(Block { block, is_named: given.is_some(), lines: first..plan.lines.len() });
        }
        plan
    }

    /// Makes room for blocks of a common size, since growing the tables costs more than filling them.
    fn reserve(&mut self, blocks: usize) {
        let ops = 8 * blocks + 8;
        self.text.reserve(8 * ops);
        self.values.reserve(ops);
        self.lines.reserve(ops);
        self.labels.reserve(blocks);
        self.blocks.reserve(blocks);
        self.taken = HashTable::with_capacity(ops);
    }

    fn name_arguments(&mut self, writer: &mut Writer, block: Ptr<BasicBlock>) {
        let ctx = writer.ctx;
        for (index, argument) in block.deref(ctx).arguments().enumerate() {
            let name = self.claim(writer, get_block_arg_name(ctx, block, index).as_ref());
            self.values.insert(argument, name);
        }
    }

    fn add(&mut self, writer: &mut Writer, block: Ptr<BasicBlock>, op: Ptr<Operation>) {
        let ctx = writer.ctx;
        if is_constant_op(ctx, op) {
            return;
        }
        let def = ods::def_of(ctx, op);
        let format = def.and_then(|def| def.format(&SYNTAX));
        let is_metadata =
            |def: &OpDef| def.has(Trait::WeakUses) && (is_debug_record(ctx, op) || is_written_elsewhere(ctx, op));
        if let Some((def, format)) = def.zip(format).filter(|(def, _)| !is_metadata(def)) {
            let name = match def.data::<TerminatorValue>() {
                Some(value) => self.name_terminator(writer, block, op, value),
                None => self.name_result(writer, op),
            };
            self.lines.push(Line::Instruction { op, def, format, name: name.clone() });
            self.add_fields(writer, op, name);
        } else if is_debug_record(ctx, op) {
            self.lines.push(Line::DebugRecord(op));
        } else if def.is_some_and(|def| def.data::<IntrinsicDef>().is_some()) {
            let name = self.name_result(writer, op);
            self.lines.push(Line::TypedIntrinsic { op, name: name.clone() });
            self.add_fields(writer, op, name);
        } else if let Some(phi) = Operation::get_op::<PhiOp>(op, ctx) {
            if phi.arg(ctx).defining_block() == Some(block) {
                self.phi_extras.insert(phi.arg(ctx), phi);
            }
        } else if !is_written_elsewhere(ctx, op) {
            writer.op = Some(op);
            writer.fail(format_args!("`{}` has no form in LLVM IR; lower it first", Operation::get_opid(op, ctx)));
        }
    }

    fn name_result(&mut self, writer: &mut Writer, op: Ptr<Operation>) -> Option<Span> {
        let ctx = writer.ctx;
        let operation = op.deref(ctx);
        if operation.get_num_results() > 1 {
            let users = operation.get_result(0).uses(ctx).into_iter().map(|used| used.user_op());
            let wholes = users.filter(|&user| Operation::is_op::<StructOfResultsOp>(user, ctx));
            return Some(self.name_after(writer, &wholes.collect::<Vec<_>>()));
        }
        operation.result_types().next().filter(|&ty| !is_void(ctx, ty))?;
        let name = self.claim(writer, get_operation_result_name(ctx, op, 0).as_ref());
        self.values.insert(operation.get_result(0), name.clone());
        Some(name)
    }

    /// Names the value of a terminator after the ops that yield it, of which there may be none.
    fn name_terminator(
        &mut self,
        writer: &mut Writer,
        block: Ptr<BasicBlock>,
        op: Ptr<Operation>,
        value: &TerminatorValue,
    ) -> Option<Span> {
        let ctx = writer.ctx;
        value.value_type(ctx, op).filter(|&ty| !is_void(ctx, ty))?;
        let results: Vec<_> = if value.first_edge_only {
            let own_block = op.deref(ctx).successors().next().filter(|dest| dest.num_preds(ctx) == 1);
            own_block.map(|dest| ops_of::<InvokeResultOp>(ctx, dest)).unwrap_or_default()
        } else {
            ops_of::<TerminatorResultOp>(ctx, block)
        };
        Some(self.name_after(writer, &results))
    }

    /// Names the one value of LLVM's that all of `ops` yield.
    fn name_after(&mut self, writer: &mut Writer, ops: &[Ptr<Operation>]) -> Span {
        let ctx = writer.ctx;
        let given = ops.first().and_then(|&op| get_operation_result_name(ctx, op, 0));
        let name = self.claim(writer, given.as_ref());
        self.values.extend(ops.iter().map(|op| (op.deref(ctx).get_result(0), name.clone())));
        name
    }

    /// Adds a line for each of the several results of `op` that is used by itself.
    fn add_fields(&mut self, writer: &mut Writer, op: Ptr<Operation>, whole: Option<Span>) {
        let ctx = writer.ctx;
        let operation = op.deref(ctx);
        let Some(whole) = whole.filter(|_| operation.get_num_results() > 1) else { return };
        for (index, result) in operation.results().enumerate() {
            if result.uses(ctx).iter().any(|used| !Operation::is_op::<StructOfResultsOp>(used.user_op(), ctx)) {
                let name = self.claim(writer, get_operation_result_name(ctx, op, index).as_ref());
                self.values.insert(result, name.clone());
                self.lines.push(Line::Field { op, index, whole: whole.clone(), name });
            }
        }
    }
}

/// LLVM cannot take the address of a numbered block after its function, so a tagged block always has a name.
fn block_name(ctx: &Context, block: Ptr<BasicBlock>) -> Option<Identifier> {
    let is_tagged = || block.deref(ctx).iter(ctx).any(|op| Operation::is_op::<BlockTagOp>(op, ctx));
    let given = block.given_name(ctx).filter(|name| !decode_local(name).is_empty());
    given.or_else(|| is_tagged().then(|| pliron::ident!("taken")))
}

fn ops_of<T: pliron::op::Op>(ctx: &Context, block: Ptr<BasicBlock>) -> Vec<Ptr<Operation>> {
    block.deref(ctx).iter(ctx).filter(|&op| Operation::is_op::<T>(op, ctx)).collect()
}

fn is_void(ctx: &Context, ty: TypeHandle) -> bool {
    ty.deref(ctx).is::<VoidType>()
}

/// Whether `op` shows only in the text of other instructions.
fn is_written_elsewhere(ctx: &Context, op: Ptr<Operation>) -> bool {
    Operation::is_op::<InvokeResultOp>(op, ctx)
        || Operation::is_op::<TerminatorResultOp>(op, ctx)
        || Operation::is_op::<MetadataAsValueOp>(op, ctx)
        || Operation::is_op::<BlockTagOp>(op, ctx)
        || Operation::is_op::<StructOfResultsOp>(op, ctx)
}

/// The branch of a block that does nothing but yield an invoke's result.
fn foldable_branch(ctx: &Context, block: Ptr<BasicBlock>) -> Option<Ptr<Operation>> {
    let block = block.deref(ctx);
    let mut ops = block.iter(ctx).filter(|&op| !is_constant_op(ctx, op));
    ops.next().filter(|&op| Operation::is_op::<InvokeResultOp>(op, ctx) && block.get_num_arguments() == 0)?;
    ops.next().filter(|&op| {
        Operation::is_op::<BrOp>(op, ctx) && !op.deref(ctx).attributes.0.contains_key(&ATTR_KEY_MD_ATTACHMENTS)
    })
}
