//! Runs the example compiler from end to end.

#[path = "../../examples/tiny/compiler.rs"]
mod compiler;

use pliron::{context::Context, printable::Printable};

use crate::support::llvm_tool;

fn compile_sample() -> String {
    let ctx = &mut Context::new();
    let compiled = compiler::compile(ctx, "gcd.tiny", include_str!("../../examples/tiny/gcd.tiny"));
    compiled.unwrap_or_else(|error| panic!("{}", error.disp(ctx)))
}

#[test]
fn variables_become_phis_and_constants_fold() {
    let ll = compile_sample();
    assert!(!ll.contains("alloca"), "{ll}");
    assert_eq!(ll.matches(" = phi i64 ").count(), 4, "{ll}");
    assert!(ll.contains("[ 462, "), "{ll}");
}

#[test]
fn a_syntax_error_has_its_position() {
    let ctx = &mut Context::new();
    let error = compiler::compile(ctx, "bad.tiny", "a = 1;\nprint (a;").unwrap_err();
    let message = error.disp(ctx).to_string();
    assert!(message.contains("line: 2, column: 9") && message.contains("expected `)`"), "{message}");
}

#[test]
#[ignore = "needs LLVM 22"]
fn runs_under_lli() {
    assert_eq!(llvm_tool("lli", &[], compile_sample().as_bytes()), b"21\n3628800\n");
}

#[test]
#[ignore = "needs LLVM 22"]
fn dwarfdump_finds_the_source_lines() {
    let object = llvm_tool("llc", &["-O0", "-filetype=obj"], compile_sample().as_bytes());
    let table = String::from_utf8(llvm_tool("llvm-dwarfdump", &["--debug-line", "-"], &object)).unwrap();
    assert!(table.contains("\"gcd.tiny\""), "{table}");
    let rows: Vec<Vec<_>> = table.lines().map(|row| row.split_whitespace().skip(1).take(2).collect()).collect();
    // The `%`, the first `print`, the `*` in the loop and the last `print`.
    for line_and_column in [["4", "14"], ["8", "1"], ["13", "27"], ["16", "1"]] {
        assert!(rows.contains(&line_and_column.to_vec()), "{line_and_column:?} is not in {table}");
    }
}
