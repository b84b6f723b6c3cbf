//! pliron text, as pliron-llvm 0.20 reads and prints it.

use llvm_dialect::attributes::{FastmathFlags, FastmathFlagsAttr, get_data_layout, get_target_triple};
use pliron::{
    builtin::ops::ModuleOp, context::Context, location::Source, op::Op, printable::Printable, result::ExpectOk,
};

const WRITTEN: &str = include_str!("text/written.plir");

/// What pliron-llvm 0.20 prints after parsing [`WRITTEN`].
const PRINTED: &str = include_str!("text/printed.plir");

fn read(ctx: &mut Context, text: &str) -> ModuleOp {
    ods::read_module(ctx, text.as_bytes(), Source::InMemory).expect_ok(ctx)
}

#[test]
fn every_byte_is_printed_as_pliron_llvm_prints_it() {
    let ctx = &mut Context::new();
    let printed = read(ctx, WRITTEN).get_operation().disp(ctx).to_string();
    assert_eq!(printed.trim_end().lines().collect::<Vec<_>>(), PRINTED.trim_end().lines().collect::<Vec<_>>());
}

#[test]
fn what_pliron_llvm_prints_is_read() {
    let ctx = &mut Context::new();
    let module = read(ctx, PRINTED);
    assert_eq!(get_data_layout(ctx, module).as_deref(), Some("e-i64:64"));
    assert_eq!(get_target_triple(ctx, module).as_deref(), Some("x86_64"));
}

#[test]
fn flags_display_as_they_print() {
    let ctx = &Context::new();
    for flags in [FastmathFlags::empty(), FastmathFlags::NNAN | FastmathFlags::ARCP, FastmathFlags::FAST] {
        let flags = FastmathFlagsAttr(flags);
        assert_eq!(flags.to_string(), flags.disp(ctx).to_string());
    }
}
