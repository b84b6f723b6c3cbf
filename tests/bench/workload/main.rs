//! Times one dialect's library. `pliron_llvm` is either pliron-llvm or, renamed, `llvm-dialect`.
//!
//! It takes the number of functions in a module and the number of modules, and prints the CPU
//! seconds for each op.

mod module;

use std::hint::black_box;

use cpu_time::ProcessTime;
use pliron::{
    builtin::ops::ModuleOp,
    context::Context,
    op::Op,
    operation::{Operation, verify_operation},
    parsable::parse_from_str,
    pass::{AnalysisManager, OpPass, Pass, Passes},
    printable::Printable,
    utils::table::IMap,
};

/// Reading is too quick to time in one pass.
const READS: usize = 10;

#[derive(Default)]
struct Totals(IMap<&'static str, f64>);

impl Totals {
    fn time<T>(&mut self, work: &'static str, times: usize, mut run: impl FnMut() -> T) -> T {
        let start = ProcessTime::now();
        (1..times).for_each(|_| drop(black_box(run())));
        let result = black_box(run());
        *self.0.entry(work).or_default() += start.elapsed().as_secs_f64() / times as f64;
        result
    }
}

/// Gives the number of ops.
fn time_one_module(totals: &mut Totals, functions: usize) -> usize {
    let (ctx, other) = (&mut Context::new(), &mut Context::new());
    let built = totals.time("Building", 1, || module::build(ctx, functions));
    let op = built.module.get_operation();
    totals.time("Reading attributes and operands", READS, || built.read(ctx));
    totals.time("`verify_operation`", 1, || verify_operation(op, ctx).unwrap());
    #[cfg(feature = "ours")]
    {
        totals.time("`ods::verify`", 1, || ods::verify(op, ctx).unwrap());
        let options = llvm_dialect_ll::WriteOptions { verified: true, ..Default::default() };
        totals.time("Writing `.ll`", 1, || llvm_dialect_ll::write_with(ctx, built.module, options).unwrap());
    }
    let text = totals.time("Printing pliron text", 1, || op.disp(ctx).to_string());
    totals.time("Parsing pliron text", 1, || parse_from_str(Operation::top_level_parser(), other, &text).unwrap());
    let mut passes = OpPass::<ModuleOp, Passes>::default();
    pliron_llvm::append_o1_passes(&mut passes);
    totals.time("The `-O1` passes", 1, || passes.run(op, ctx, &mut AnalysisManager::default()).unwrap());
    built.ops
}

fn main() {
    let sizes: Vec<usize> = std::env::args().skip(1).map(|size| size.parse().unwrap()).collect();
    time_one_module(&mut Totals::default(), 1);
    let mut totals = Totals::default();
    let ops: usize = (0..sizes[1]).map(|_| time_one_module(&mut totals, sizes[0])).sum();
    for (work, seconds) in totals.0 {
        println!("{work}\t{}", seconds / ops as f64);
    }
}
