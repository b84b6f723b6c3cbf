//! Branches and returns.

use alloc::vec::Vec;

use ods::def_op;
use pliron::{
    basic_block::BasicBlock,
    builtin::{attributes::IntegerAttr, op_interfaces::BranchOpInterface},
    context::{Context, Ptr},
    opts::constants::BranchOpFoldInterface,
    value::Value,
};

use crate::{attributes::CaseValuesAttr, constraints::AnyValue, directives::Returned, ll, rules, types::PointerType};

/// Leaves the function.
#[def_op(
    name = "llvm.return",
    ins(retval: Optional<AnyValue>),
    traits(ReturnLike),
    builders(new(retval)),
    format($retval),
    syntax(ll: "ret" custom<Returned>(typed($retval))),
    verify = rules::returned_type,
)]
pub struct ReturnOp;

/// Marks a point that execution never reaches.
#[def_op(name = "llvm.unreachable", traits(Terminator), format(""), syntax(ll: "unreachable"))]
pub struct UnreachableOp;

/// Jumps to `dest`.
#[def_op(
    name = "llvm.br",
    successors(dest: Successor(dest_operands)),
    traits(unchecked impl BranchOpFoldInterface),
    format($dest),
    syntax(ll: "br label" $dest),
)]
pub struct BrOp;

/// Jumps to one of two blocks.
#[def_op(
    name = "llvm.cond_br",
    ins(condition: I1),
    successors(true_dest: Successor(true_dest_operands), false_dest: Successor(false_dest_operands)),
    traits(unchecked impl BranchOpFoldInterface),
    format("if" $condition $true_dest "else" $false_dest),
    syntax(ll: "br" typed($condition) "," "label" $true_dest "," "label" $false_dest),
)]
pub struct CondBrOp;

impl CondBrOp {
    /// The values passed to `true_dest`.
    pub fn get_true_dest_operands(&self, ctx: &Context) -> Vec<Value> {
        self.true_dest_operands(ctx)
    }

    /// The values passed to `false_dest`.
    pub fn get_false_dest_operands(&self, ctx: &Context) -> Vec<Value> {
        self.false_dest_operands(ctx)
    }
}

/// Jumps to the case whose value is `condition`, or else to `default_dest`.
#[def_op(
    name = "llvm.switch",
    ins(condition: AnyInteger, case_values: Attr<CaseValuesAttr>),
    successors(default_dest: Successor(default_dest_operands), case_dests: Variadic<Successor(case_operands)>),
    traits(unchecked impl BranchOpFoldInterface),
    builders(pub(crate) build),
    format($condition "," $default_dest newline "[" indent((newline "{ " $case_values "" ":" $case_dests " }"),*) newline "]"),
    syntax(ll: "switch" typed($condition) "," "label" $default_dest " ["
        indent((newline $case_values "," "label" $case_dests)*) newline "]"),
    verify = rules::switch_cases,
)]
pub struct SwitchOp;

/// One case of a [`SwitchOp`].
#[derive(Clone, Debug)]
pub struct SwitchCase {
    /// The value that selects it.
    pub value: IntegerAttr,
    /// Where it jumps.
    pub dest: Ptr<BasicBlock>,
    /// The values passed to `dest`.
    pub dest_opds: Vec<Value>,
}

impl SwitchOp {
    /// Builds the op.
    pub fn new(
        ctx: &mut Context,
        condition: Value,
        default_dest: Ptr<BasicBlock>,
        default_dest_opds: Vec<Value>,
        cases: Vec<SwitchCase>,
    ) -> Self {
        let (values, (dests, operands)) =
            cases.into_iter().map(|case| (case.value, (case.dest, case.dest_opds))).unzip();
        Self::build(ctx, condition, values, default_dest, default_dest_opds, dests, operands)
    }

    /// Every case but the default.
    pub fn cases(&self, ctx: &Context) -> Vec<SwitchCase> {
        let edges = self.case_dests(ctx).into_iter().zip(self.case_operands(ctx));
        let cases = self.case_values(ctx).into_iter().zip(edges);
        cases.map(|(value, (dest, dest_opds))| SwitchCase { value, dest, dest_opds }).collect()
    }

    /// The values that the case at `case_idx` passes.
    pub fn get_case_dest_operands(&self, ctx: &Context, case_idx: usize) -> Vec<Value> {
        self.successor_operands(ctx, case_idx + 1)
    }
}

/// Jumps to the block at `address`, which is one of `dests`.
#[def_op(
    name = "llvm.indirectbr",
    ins(address: PointerType),
    successors(dests: Variadic<Successor(dest_operands)>),
    builders(pub(crate) build),
    format($address " [" indent((newline $dests),*) newline "]"),
    syntax(ll: "indirectbr" typed($address) "," " [" ("label" $dests),* "]"),
)]
pub struct IndirectBrOp;

/// One destination of an [`IndirectBrOp`].
#[derive(Clone, Debug)]
pub struct IndirectBrDest {
    /// The block.
    pub dest: Ptr<BasicBlock>,
    /// The values passed to it.
    pub dest_opds: Vec<Value>,
}

impl IndirectBrOp {
    /// Builds the op.
    pub fn new(ctx: &mut Context, address: Value, dests: Vec<(Ptr<BasicBlock>, Vec<Value>)>) -> Self {
        let (dests, operands) = dests.into_iter().unzip();
        Self::build(ctx, address, dests, operands)
    }

    /// Every destination.
    pub fn destinations(&self, ctx: &Context) -> Vec<IndirectBrDest> {
        let edges = self.dests(ctx).into_iter().zip(self.dest_operands(ctx));
        edges.map(|(dest, dest_opds)| IndirectBrDest { dest, dest_opds }).collect()
    }

    /// The values passed to the destination at `dest_idx`.
    pub fn get_dest_operands(&self, ctx: &Context, dest_idx: usize) -> Vec<Value> {
        self.successor_operands(ctx, dest_idx)
    }
}

operand_getters! {
    CondBrOp { get_operand_condition = condition }
    SwitchOp { get_operand_condition = condition }
    IndirectBrOp { get_operand_address = address }
}
