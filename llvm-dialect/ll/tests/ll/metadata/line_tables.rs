//! pliron's locations, written as line tables.

use llvm_dialect::{metadata::verify_debug_info, op_interfaces::LlvmSymbolName, ops::*};
use llvm_dialect_ll::{WriteOptions, write_with};
use pliron::{
    combine::stream::position::SourcePosition,
    context::Context,
    location::{Location, Source},
    op::Op,
    result::ExpectOk,
};

use super::{RECORDS, changes};
use crate::support::*;

const PROGRAM: &str = "\
declare void @other()
define i32 @f(i32 %x) {
  %y = mul i32 %x, %x
  call void @other()
  %z = call i32 @f(i32 %y)
  ret i32 %z
}
";

const LINE_TABLES: WriteOptions = WriteOptions { line_tables: true, verified: false };

/// The program, with its `mul` moved to another file and its first call to nowhere.
fn with_line_tables() -> String {
    let ctx = &mut Context::new();
    let source = Source::new_from_file(ctx, "main.toy");
    let module = llvm_dialect_ll::read(ctx, PROGRAM.as_bytes(), source).expect_ok(ctx);
    let place =
        Location::SrcPos { src: Source::new_from_file(ctx, "lib.toy"), pos: SourcePosition { line: 41, column: 7 } };
    let named = Location::Named { name: "square".into(), child_loc: Box::new(place) };
    find::<MulOp>(ctx, module).get_operation().deref_mut(ctx).set_loc(named);
    find::<CallOp>(ctx, module).get_operation().deref_mut(ctx).set_loc(Location::Unknown);
    assert!(!write(ctx, module).contains("!dbg"));
    write_with(ctx, module, LINE_TABLES).expect_ok(ctx)
}

#[test]
fn locations_become_sound_debug_info() {
    let text = with_line_tables();
    for wanted in ["line: 41, column: 7", "line: 6, column: 3", "!DILexicalBlockFile", "!DILocation(scope:", "lib.toy"]
    {
        assert!(text.contains(wanted), "{wanted}: {text}");
    }
    let ctx = &mut Context::new();
    let module = read(ctx, &text);
    verify_debug_info(ctx, module).expect_ok(ctx);
}

#[test]
fn a_mangled_symbol_is_the_linkage_name() {
    let ctx = &mut Context::new();
    let module = read(ctx, "define void @f() {\n ret void\n}");
    assert!(!write_with(ctx, module, LINE_TABLES).expect_ok(ctx).contains("linkageName"));
    find::<FuncOp>(ctx, module).set_llvm_symbol_name(ctx, "_Z1fv".into());
    let text = write_with(ctx, module, LINE_TABLES).expect_ok(ctx);
    assert!(text.contains(r#"name: "f", linkageName: "_Z1fv""#), "{text}");
}

#[test]
fn debug_info_that_is_there_only_has_its_gaps_filled() {
    let ctx = &mut Context::new();
    let module = read(ctx, RECORDS);
    let text = write_with(ctx, module, LINE_TABLES).expect_ok(ctx);
    let changed: Vec<_> = changes(RECORDS, &text).into_iter().filter(|line| !line.starts_with('!')).collect();
    assert_eq!(changed, ["%slot = alloca i32, align 4, !dbg !15, !DIAssignID !8"]);
}

#[test]
#[ignore = "needs LLVM 22"]
fn llvm_dwarfdump_finds_the_lines() {
    let object = llvm("llc", &["-O0", "-filetype=obj", "-mtriple=x86_64-linux"], with_line_tables().as_bytes());
    assert!(object.status.success() && object.stderr.is_empty(), "{object:?}");
    let table = String::from_utf8(llvm("llvm-dwarfdump", &["--debug-line", "-"], &object.stdout).stdout).unwrap();
    let rows: Vec<Vec<_>> = table
        .lines()
        .filter(|row| row.starts_with("0x"))
        .map(|row| row.split_whitespace().skip(1).take(2).collect())
        .collect();
    assert!(rows.contains(&vec!["41", "7"]) && rows.contains(&vec!["5", "3"]), "{table}");
    assert!(table.contains("main.toy") && table.contains("lib.toy"), "{table}");
}
