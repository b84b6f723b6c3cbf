//! The pipeline from Tiny to LLVM IR.

#[path = "dialect.rs"]
mod dialect;
#[path = "lower.rs"]
mod lower;
#[path = "parse.rs"]
mod parse;

use llvm_dialect::append_o1_passes;
use llvm_dialect_ll::WriteOptions;
use pliron::{
    context::Context,
    location::Source,
    op::Op,
    pass::{AnalysisManager, OpPass, Pass},
    result::Result,
};

/// Compiles `text`, the content of the file `path`, to optimised `.ll` with line numbers.
pub fn compile(ctx: &mut Context, path: &str, text: &str) -> Result<String> {
    let source = Source::new_from_file(ctx, path);
    let module = parse::parse(ctx, text, source)?;
    ods::verify(module.get_operation(), ctx)?;
    lower::lower(ctx, module)?;

    let mut passes = OpPass::default();
    append_o1_passes(&mut passes);
    passes.run(module.get_operation(), ctx, &mut AnalysisManager::default())?;

    llvm_dialect_ll::write_with(ctx, module, WriteOptions { line_tables: true, ..WriteOptions::default() })
}
