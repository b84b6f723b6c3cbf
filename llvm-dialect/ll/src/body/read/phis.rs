//! Phis, which become block arguments and operands on the edges into their block.

use std::ops::Range;

use llvm_dialect::{
    attributes::FastmathFlags,
    ops::{PhiOp, constant_value},
};
use pliron::{
    basic_block::BasicBlock, builtin::given_names::set_block_arg_name, context::Ptr, op::Op, operation::Operation,
    result::Result, utils::table::HMap, value::Value,
};

use super::locals::{Slot, kept_name};
use crate::read::{Name, Reader};

#[derive(Clone, Copy)]
enum Incoming {
    Constant(Value),
    Local(Slot),
}

struct Entry {
    at: usize,
    value: Incoming,
    from: Ptr<BasicBlock>,
}

struct Phi {
    at: usize,
    block: Ptr<BasicBlock>,
    index: usize,
    entries: Range<usize>,
}

/// The phis and branches of a function, which are joined once all of it is read.
#[derive(Default)]
pub(super) struct Phis {
    phis: Vec<Phi>,
    entries: Vec<Entry>,
    /// Each branch, with the block that phis know it by.
    pub(super) branches: Vec<(Ptr<Operation>, Ptr<BasicBlock>)>,
}

/// What one block passes to another: a cell for each phi, from `start`.
struct Row {
    start: usize,
    edges: usize,
}

/// One phi's value on one row, and how many entries gave it.
#[derive(Clone, Copy, Default)]
struct Cell {
    value: Option<Value>,
    entries: usize,
}

impl<'a> Reader<'a> {
    /// Reads what follows the keyword `phi`.
    pub(super) fn phi(&mut self, at: usize, name: Option<Name<'a>>) -> Result<()> {
        let block = self.body.block();
        if block == self.body.entry() {
            return Err(self.error(at, "the entry block cannot have a phi"));
        }
        let flags: FastmathFlags = self.fastmath_flags()?;
        let ty = self.ty()?;
        let first = self.body.phis.entries.len();
        let mut more = self.peek() == b'[';
        while more {
            let at = self.pos;
            self.expect(b'[')?;
            let value = match self.peek() {
                b'%' => Incoming::Local(self.value_slot(ty)?),
                _ => Incoming::Constant(self.constant_operand(ty)?),
            };
            self.expect(b',')?;
            let from = self.block_operand()?;
            self.expect(b']')?;
            self.body.phis.entries.push(Entry { at, value, from });
            more = self.list_continues();
        }
        let index = BasicBlock::push_argument(block, self.ctx, ty);
        if let Some(name) = kept_name(&name) {
            set_block_arg_name(self.ctx, block, index, Some(name));
        }
        let entries = first..self.body.phis.entries.len();
        self.body.phis.phis.push(Phi { at, block, index, entries });

        let mut value = block.deref(self.ctx).get_argument(index);
        if !flags.is_empty() || self.peek() == b',' {
            let extras = PhiOp::new(self.ctx, value).with_fastmath(self.ctx, flags);
            self.append(at, extras.get_operation());
            self.instruction_attachments(extras.get_operation())?;
            value = extras.res(self.ctx);
        }
        self.define_value(at, name, value, ty)
    }

    /// Gives each branch the values that the phis of its successors take from it.
    pub(super) fn connect_phis(&mut self) -> Result<()> {
        let Phis { phis, entries, branches } = std::mem::take(&mut self.body.phis);
        if phis.is_empty() {
            return Ok(());
        }
        // Checked first, since it bounds the cells by the length of the text.
        for phi in &phis {
            let (found, edges) = (phi.entries.len(), phi.block.num_preds(self.ctx));
            if found != edges {
                return Err(
                    self.error(phi.at, format_args!("the phi has {found} entries, but {edges} edges enter its block"))
                );
            }
        }
        let mut rows: HMap<_, Row> = HMap::default();
        let mut cells = Vec::new();
        for &(branch, from) in &branches {
            for to in branch.deref(self.ctx).successors() {
                let count = to.deref(self.ctx).get_num_arguments();
                if count > 0 {
                    let new_row = || {
                        cells.resize(cells.len() + count, Cell::default());
                        Row { start: cells.len() - count, edges: 0 }
                    };
                    rows.entry((from, to)).or_insert_with(new_row).edges += 1;
                }
            }
        }
        for phi in &phis {
            for entry in &entries[phi.entries.clone()] {
                let Some(row) = rows.get(&(entry.from, phi.block)) else {
                    return Err(self.error(entry.at, "this block does not branch to the phi's"));
                };
                self.fill(&mut cells[row.start + phi.index], row.edges, entry)?;
            }
        }
        for (branch, from) in branches {
            let passed = |to: Ptr<BasicBlock>| match to.deref(self.ctx).get_num_arguments() {
                0 => Vec::new(),
                count => cells[rows[&(from, to)].start..][..count].iter().filter_map(|cell| cell.value).collect(),
            };
            let lists: Vec<Vec<Value>> = branch.deref(self.ctx).successors().map(passed).collect();
            if lists.iter().any(|list| !list.is_empty())
                && let Some(def) = ods::def_of(self.ctx, branch)
            {
                ods::set_forwarded_operands(self.ctx, def, branch, lists);
            }
        }
        Ok(())
    }

    fn fill(&mut self, cell: &mut Cell, edges: usize, entry: &Entry) -> Result<()> {
        let value = match entry.value {
            Incoming::Constant(value) => Some(value),
            Incoming::Local(slot) => self.body.locals.value(slot),
        };
        cell.entries += 1;
        if cell.entries > edges {
            return Err(self.error(entry.at, "the phi has more entries for this block than there are edges from it"));
        }
        let constant = |value: Option<Value>| constant_value(self.ctx, value?.defining_op()?);
        let agrees = cell.value.is_none()
            || cell.value == value
            || constant(value).is_some_and(|new| constant(cell.value) == Some(new));
        if !agrees {
            return Err(self.error(entry.at, "the phi has another value for this block"));
        }
        cell.value = cell.value.or(value);
        Ok(())
    }
}
