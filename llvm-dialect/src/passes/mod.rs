//! pliron's optimisations, made safe for all of LLVM's IR.
//!
//! pliron's own passes run on this dialect too, but they know nothing of debug records, exception
//! edges or blocks whose address is taken. Each [`LlvmPass`] prepares a function for one of them,
//! runs it, and tidies up.

mod dce;
mod mem2reg;
mod sccp;
mod simplify_cfg;
mod unreachable;
mod walk;
mod wide_branches;

use pliron::{
    builtin::ops::ModuleOp,
    context::{Context, Ptr},
    irbuild::IRStatus,
    operation::Operation,
    pass::{AnalysisManager, NestedOpsPass, OpPass, Pass, PassResult, Passes},
    result::Result,
};

use crate::{builtin_to_llvm::builtin_to_llvm_pass, ops::FuncOp};

/// A pass over an `llvm.func`, or over each one in a module. It leaves other ops alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LlvmPass {
    /// `mem2reg`: turns stack slots that are only loaded and stored into SSA values.
    Mem2Reg,
    /// `sccp`: propagates and folds constants.
    Sccp,
    /// `simplify-cfg`: folds constant branches, removes unreachable blocks and merges the rest.
    SimplifyCfg,
    /// `dce`: removes unused block arguments, and unused ops that have no side effects.
    Dce,
}

impl LlvmPass {
    /// Every pass, in the order that [`append_o1_passes`] runs them.
    pub const ALL: [Self; 4] = [Self::Mem2Reg, Self::Sccp, Self::SimplifyCfg, Self::Dce];

    fn run_within(self, ctx: &mut Context, op: Ptr<Operation>) -> Result<IRStatus> {
        if Operation::is_op::<FuncOp>(op, ctx) {
            return self.run_on_function(ctx, op);
        }
        let mut status = IRStatus::Unchanged;
        if Operation::is_op::<ModuleOp>(op, ctx) {
            for child in walk::children(ctx, op) {
                status |= self.run_within(ctx, child)?;
            }
        }
        Ok(status)
    }

    fn run_on_function(self, ctx: &mut Context, function: Ptr<Operation>) -> Result<IRStatus> {
        match self {
            Self::Mem2Reg => mem2reg::run(ctx, function),
            Self::Sccp => sccp::run(ctx, function),
            Self::SimplifyCfg => Ok(simplify_cfg::run(ctx, function)),
            Self::Dce => dce::run(ctx, function),
        }
    }
}

impl Pass for LlvmPass {
    fn name(&self) -> &str {
        match self {
            Self::Mem2Reg => "mem2reg",
            Self::Sccp => "sccp",
            Self::SimplifyCfg => "simplify-cfg",
            Self::Dce => "dce",
        }
    }

    fn run(&mut self, op: Ptr<Operation>, ctx: &mut Context, _: &mut AnalysisManager) -> Result<PassResult> {
        let mut result = PassResult::default();
        result.ir_changed = self.run_within(ctx, op)?;
        Ok(result)
    }
}

/// Appends the `-O1` pipeline: each [`LlvmPass`] on each function, then [`builtin_to_llvm_pass`].
pub fn append_o1_passes(module_passes: &mut OpPass<ModuleOp, Passes>) {
    let mut function_passes = OpPass::<FuncOp, Passes>::default();
    for pass in LlvmPass::ALL {
        function_passes.add_pass(pass);
    }
    module_passes.add_pass(NestedOpsPass::new(function_passes));
    module_passes.add_pass(builtin_to_llvm_pass());
}
