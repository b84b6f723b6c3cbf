//! Reading a body: its blocks, and each instruction's name, place and attachments.

mod calls;
mod directives;
mod dispatch;
mod locals;
mod phis;

use llvm_dialect::{
    metadata::{MdAttachmentsAttr, set_attachments},
    op_interfaces::TerminatorValue,
    ops::{BrOp, FuncOp, InvokeResultOp, TerminatorResultOp},
    types::{MetadataType, VoidType},
};
use pliron::{
    basic_block::BasicBlock,
    builtin::given_names::{set_block_arg_name, set_operation_result_name},
    context::Ptr,
    op::Op,
    operation::Operation,
    result::Result,
    r#type::TypeHandle,
    utils::table::HMap,
};

use self::{
    locals::{Locals, kept_name},
    phis::Phis,
};
use crate::read::{Name, Reader};

/// What the reader knows about the function that it is in.
#[derive(Default)]
pub(crate) struct ReadState<'a> {
    entry: Option<Ptr<BasicBlock>>,
    block: Option<Ptr<BasicBlock>>,
    locals: Locals<'a>,
    phis: Phis,
    /// Whether a `musttail` call here passes the variadic arguments on, and whether this is one.
    is_var_arg: bool,
    is_musttail: bool,
    void_type: Option<TypeHandle>,
    metadata_type: Option<TypeHandle>,
    /// The blocks of finished functions, kept only if the module names some from outside.
    named_blocks: HMap<Ptr<Operation>, HMap<Name<'a>, Ptr<BasicBlock>>>,
}

impl ReadState<'_> {
    fn entry(&self) -> Ptr<BasicBlock> {
        self.entry.expect("operands are read only inside a body")
    }

    fn block(&self) -> Ptr<BasicBlock> {
        self.block.expect("instructions are read only inside a block")
    }
}

impl<'a> Reader<'a> {
    /// Reads from `{` to `}`. `args` has the position and name of each parameter.
    pub(crate) fn function_body(&mut self, func: FuncOp, args: Vec<(usize, Option<Name<'a>>)>) -> Result<()> {
        self.expect(b'{')?;
        let entry = func.get_or_create_entry_block(self.ctx);
        self.body.entry = Some(entry);
        self.body.void_type.get_or_insert_with(|| VoidType::get(self.ctx).into());
        self.body.metadata_type.get_or_insert_with(|| MetadataType::get(self.ctx).into());
        let types = func.get_type(self.ctx).deref(self.ctx).params().to_vec();
        self.body.is_var_arg = func.get_type(self.ctx).deref(self.ctx).is_var_arg();
        for (index, ((at, name), ty)) in args.into_iter().zip(types).enumerate() {
            if let Some(name) = kept_name(&name) {
                set_block_arg_name(self.ctx, entry, index, Some(name));
            }
            let argument = entry.deref(self.ctx).get_argument(index);
            self.define_value(at, name, argument, ty)?;
        }
        let mut last = self.block(entry, true)?;
        while self.peek() != b'}' && !self.at_word("uselistorder") {
            last = self.block(last, false)?;
        }
        while self.eat_word("uselistorder") {
            self.ordered_value()?;
            self.use_list_order()?;
        }
        self.expect(b'}')?;
        self.check_all_defined()?;
        self.connect_phis()?;
        if self.names_blocks_from_outside {
            self.body.named_blocks.insert(func.get_operation(), self.body.locals.blocks().collect());
        }
        self.body.locals.clear();
        Ok(())
    }

    /// Skips the value or block whose uses a `uselistorder` arranges.
    fn ordered_value(&mut self) -> Result<()> {
        if self.eat_word("label") {
            return self.block_operand().map(drop);
        }
        let ty = self.ty()?;
        if self.peek() == b'%' { self.value_slot(ty).map(drop) } else { self.constant(ty).map(drop) }
    }

    /// The block of `function` that the text calls `name`.
    pub(crate) fn block_named(&self, function: FuncOp, name: &Name<'a>) -> Option<Ptr<BasicBlock>> {
        self.body.named_blocks.get(&function.get_operation())?.get(name).copied()
    }

    /// Reads the entry block into `previous`, or another block after it. Gives the last block made.
    fn block(&mut self, previous: Ptr<BasicBlock>, is_entry: bool) -> Result<Ptr<BasicBlock>> {
        let at = self.pos;
        let label = self.label()?;
        let block = self.define_block(at, label, is_entry.then_some(previous))?;
        if !is_entry {
            block.insert_after(self.ctx, previous);
        }
        self.body.block = Some(block);
        let mut past_phis = false;
        loop {
            let at = self.pos;
            if self.peek() == b'#' {
                let record = self.debug_record()?;
                self.append(at, record);
                continue;
            }
            let name = self.result_name()?;
            if self.eat_word("phi") {
                if past_phis {
                    return Err(self.error(at, "a phi must come before the other instructions of its block"));
                }
                self.phi(at, name)?;
                continue;
            }
            past_phis = true;
            let (op, def) = self.instruction()?;
            self.append(at, op);
            self.instruction_attachments(op)?;
            if def.has(ods::Trait::Terminator) {
                return self.end_block(at, name, op, def.data());
            }
            self.name_result(at, name, Some(op))?;
        }
    }

    fn result_name(&mut self) -> Result<Option<Name<'a>>> {
        if self.peek() != b'%' {
            return Ok(None);
        }
        let name = self.name(b'%')?;
        self.expect(b'=')?;
        Ok(Some(name))
    }

    /// Puts `op`, whose text is at `at`, at the end of the current block.
    pub(crate) fn append(&mut self, at: usize, op: Ptr<Operation>) {
        let location = self.loc(at);
        op.deref_mut(self.ctx).set_loc(location);
        op.insert_at_back(self.body.block(), self.ctx);
    }

    fn instruction_attachments(&mut self, op: Ptr<Operation>) -> Result<()> {
        if self.peek() == b',' {
            let mut attachments = MdAttachmentsAttr::default();
            while self.eat(b',') {
                self.attachment(&mut attachments)?;
            }
            set_attachments(self.ctx, op, attachments);
        }
        Ok(())
    }

    /// Binds `name` to the result of `op`, if that has a value.
    fn name_result(&mut self, at: usize, name: Option<Name<'a>>, op: Option<Ptr<Operation>>) -> Result<()> {
        let result = op.and_then(|op| {
            let operation = op.deref(self.ctx);
            let ty = operation.result_types().next().filter(|&ty| Some(ty) != self.body.void_type)?;
            Some((op, operation.get_result(0), ty))
        });
        match result {
            Some((op, value, ty)) => {
                if let Some(name) = kept_name(&name) {
                    set_operation_result_name(self.ctx, op, 0, Some(name));
                }
                self.define_value(at, name, value, ty)
            }
            None if name.is_some() => Err(self.error(at, "an instruction that gives no value cannot have a name")),
            None => Ok(()),
        }
    }

    /// Adds the op that yields `terminator`'s value, if it has one. Gives the last block made.
    fn end_block(
        &mut self,
        at: usize,
        name: Option<Name<'a>>,
        terminator: Ptr<Operation>,
        value: Option<&TerminatorValue>,
    ) -> Result<Ptr<BasicBlock>> {
        let block = self.body.block();
        if terminator.deref(self.ctx).successors().any(|dest| dest == self.body.entry()) {
            return Err(self.error(at, "nothing may branch to a function's entry block"));
        }
        self.body.phis.branches.push((terminator, block));
        let value = value.and_then(|value| Some((value.first_edge_only, value.value_type(self.ctx, terminator)?)));
        let result = match value.filter(|&(_, ty)| Some(ty) != self.body.void_type) {
            None => None,
            Some((true, ty)) => Some(self.edge_block(at, terminator, ty)),
            Some((false, ty)) => {
                let result = TerminatorResultOp::new(self.ctx, ty).get_operation();
                self.append(at, result);
                result.unlink(self.ctx);
                result.insert_before(self.ctx, terminator);
                Some(result)
            }
        };
        self.name_result(at, name, result)?;
        Ok(self.body.block())
    }

    /// Sends the first edge of `terminator` through a new block, and gives the op that yields its value there.
    fn edge_block(&mut self, at: usize, terminator: Ptr<Operation>, ty: TypeHandle) -> Ptr<Operation> {
        let (source, edge) = (self.body.block(), BasicBlock::new(self.ctx, None, Vec::new()));
        edge.insert_after(self.ctx, source);
        self.body.block = Some(edge);
        let dest = terminator.deref(self.ctx).get_successor(0);
        Operation::replace_successor(terminator, self.ctx, 0, edge);
        let result = InvokeResultOp::new(self.ctx, ty).get_operation();
        let branch = BrOp::new(self.ctx, dest, Vec::new()).get_operation();
        self.append(at, result);
        self.append(at, branch);
        self.body.phis.branches.push((branch, source));
        result
    }
}
