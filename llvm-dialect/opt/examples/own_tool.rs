//! An opt tool that knows one more op and one more pass.

use std::process::ExitCode;

use ods::def_op;
use pliron::{
    context::{Context, Ptr},
    operation::Operation,
    pass::{AnalysisManager, Pass, PassResult},
    result::Result,
};

/// Does nothing.
#[def_op(name = "demo.nop")]
pub struct NopOp;

struct Greet;

impl Pass for Greet {
    fn name(&self) -> &str {
        "greet"
    }

    fn run(&mut self, op: Ptr<Operation>, ctx: &mut Context, _: &mut AnalysisManager) -> Result<PassResult> {
        eprintln!("hello, {}", Operation::get_opid(op, ctx));
        Ok(PassResult::default())
    }
}

fn main() -> ExitCode {
    llvm_dialect_opt::Tool::new().with_pass(Greet).main()
}
