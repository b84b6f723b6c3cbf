//! Which metadata is refused, and whether LLVM agrees.

use llvm_dialect::metadata::verify_debug_info;
use pliron::{context::Context, location::Source, printable::Printable};

use super::{RECORDS, llvm};

const LOAD: &str = "load i32, ptr %p";
const LOAD_POINTER: &str = "load ptr, ptr %p";
const STORE: &str = "store ptr %p, ptr %p";
const CALL: &str = "call void @f(ptr %p)";
const INT: &str = r#"!{!"int", !{!"root"}, i64 0}"#;

fn attached(instruction: &str, attachment: &str) -> String {
    format!("define void @f(ptr %p) {{\n  {instruction}, {attachment}\n  ret void\n}}\n")
}

fn used(node: &str) -> String {
    format!("!named = !{{!0}}\n!0 = {node}\n")
}

fn flags(flags: &[&str]) -> String {
    let numbers: Vec<_> = (0..flags.len()).map(|number| format!("!{number}")).collect();
    let nodes: String = numbers.iter().zip(flags).map(|(number, flag)| format!("{number} = !{{{flag}}}\n")).collect();
    format!("!llvm.module.flags = !{{{}}}\n{nodes}", numbers.join(", "))
}

/// Each module, with a part of the error that it gets, or `""` if it is valid.
#[rustfmt::skip]
fn cases() -> Vec<(String, &'static str)> {
    let pair = format!(r#"!{{!"pair", {INT}, i64 0, {INT}, i64 4}}"#);
    vec![
        (used("!{!1}"), "!1 is not defined"),
        (used("!{}\n!0 = !{}"), "defined twice"),
        (used("!{ptr @missing}"), "missing"),
        (used("!DIThing()"), "not a kind"),
        (used("!DILocation(line: 1)"), "scope"),
        (used("!DILocation(scope: null)"), "cannot be null"),
        (used("!DILocation(column: 65536, scope: !0)"), "out of range"),
        (used("!DIBasicType(name: \"a\", name: \"b\")"), "twice"),
        (used("!DIBasicType(tag: DW_TAG_nothing)"), "unknown"),
        (used("!DIBasicType(tag: DW_TAG_member)"), "tag"),
        ("!0 = !DIBasicType(tag: DW_TAG_member)".into(), ""),
        ("!0 = !DIAssignID()".into(), "distinct"),
        ("!0 = !DISubprogram()".into(), "distinct"),
        ("!0 = distinct !DICompileUnit(file: !0)".into(), "language"),
        ("!0 = !DISubrange(count: -2)".into(), "count"),
        ("!0 = !DIEnumerator(name: \"a\", value: -1, isUnsigned: true)".into(), "negative"),
        (used("!DISubrange(count: 1, upperBound: 1)"), "both"),
        (used("!DISubrange(lowerBound: !DIBasicType())"), "lower_bound"),
        (used("!DISubroutineType(types: !{null, !DIBasicType()})"), ""),
        (used("!DISubroutineType(types: !{!{}})"), "types"),
        (used("!DICompositeType(tag: DW_TAG_structure_type, rank: 1)"), "only an array"),
        (used("!DIExpression(DW_OP_stack_value, DW_OP_deref)"), "evaluate"),
        (used("!DIDerivedType(tag: DW_TAG_member, baseType: null, extraData: !{i8 1, i8 2})"), "extraData"),
        ("@g = external global i8, !implicit.ref !{ptr @h}\n@h = global i8 0".into(), "definition"),
        (used("!DIExpression(DW_OP_plus_uconst)"), "evaluate"),
        (used("!DIExpression(DW_OP_stack_value, DW_OP_LLVM_fragment, 0, 8)"), ""),
        (used("!DIFile(filename: \"a\", directory: \"\", checksumkind: CSK_MD5, checksum: \"0\")"), "checksum"),
        (used("distinct !DICompileUnit(language: 1, file: !DIFile(filename: \"a\", directory: \"\"))"), "must list"),
        (attached(LOAD, "!range !{i32 0, i32 4, i32 3, i32 5}"), "overlap"),
        (attached(LOAD, "!range !{i32 0, i32 2, i32 3, i32 5}"), ""),
        (attached(LOAD, "!range !{i32 0, i32 2, i32 2, i32 5}"), "touch"),
        (attached(LOAD, "!range !{i32 5, i32 7, i32 0, i32 2}"), "order"),
        (attached(LOAD, "!range !{i32 1, i32 1}"), "empty"),
        (attached(LOAD, "!range !{i8 0, i8 1}"), "i32"),
        (attached(STORE, "!range !{i32 0, i32 1}"), "does not apply"),
        (attached(LOAD, "!nonnull !{}"), "pointer"),
        (attached(LOAD_POINTER, "!nonnull !{}, !align !{i64 8}, !dereferenceable !{i64 3}"), ""),
        (attached(LOAD_POINTER, "!align !{i64 3}"), "power of two"),
        (attached(LOAD_POINTER, "!dereferenceable !{i32 4}"), "i64"),
        (attached("fneg float 0.0", "!fpmath !{float 2.5}"), ""),
        (attached("fneg float 0.0", "!fpmath !{float 0.0}"), "positive"),
        (attached(CALL, "!invariant.group !{}"), "does not apply"),
        (attached(CALL, "!annotation !{}"), "strings"),
        (attached(CALL, "!prof !{!\"branch_weights\", i32 1}"), ""),
        (attached(CALL, "!prof !{!\"branch_weights\", i32 1, i32 2}"), "one weight"),
        (attached(CALL, "!prof !{!\"VP\", i32 0, i64 1, i64 2}"), "count"),
        (attached(CALL, "!memprof !{!{!{i64 1}, !\"cold\"}}, !callsite !{i64 1}"), ""),
        (attached(CALL, "!memprof !{!{!{}, !\"cold\"}}"), "call stack"),
        (attached(STORE, "!captures !{!\"address\"}, !mmra !{!\"a\", !\"b\"}"), ""),
        (attached(STORE, "!captures !{!\"all\"}"), "captured"),
        (attached(STORE, "!noalias !{!{!\"scope\", !{!\"domain\"}}}"), ""),
        (attached(STORE, "!noalias !{!{!\"scope\", !{}}}"), "domain"),
        (attached(STORE, "!llvm.access.group !{!{}}"), "distinct"),
        (attached(LOAD, &format!("!tbaa {INT}")), ""),
        (attached(LOAD, &format!("!tbaa !{{{pair}, {INT}, i64 4}}")), ""),
        (attached(LOAD, &format!("!tbaa !{{{pair}, {INT}, i64 2}}")), "inside a scalar"),
        (attached(LOAD, &format!("!tbaa !{{{pair}, {pair}, i64 0}}")), "not a scalar"),
        ("@g = global i8 0, !associated !{ptr @g}".into(), "another symbol"),
        ("@g = external global i8, !absolute_symbol !{i64 -1, i64 -1}".into(), ""),
        ("declare !prof !{!\"function_entry_count\", i64 1} void @f()".into(), "body"),
        ("!llvm.ident = !{!0}\n!0 = !{i32 1}".into(), "one string"),
        (flags(&["i32 9, !\"a\", i32 1"]), "behaviour"),
        (flags(&["i32 1, !\"a\", i32 1", "i32 1, !\"a\", i32 1"]), "same name"),
        (flags(&["i32 1, !\"a\", i32 1", "i32 3, !\"b\", !{!\"a\", i32 1}"]), ""),
        (flags(&["i32 1, !\"a\", i32 1", "i32 3, !\"b\", !{!\"a\", i32 2}"]), "another value"),
    ]
}

#[test]
fn each_rule_refuses_with_a_position() {
    for (text, wanted) in cases() {
        let ctx = &mut Context::new();
        match llvm_dialect_ll::read(ctx, text.as_bytes(), Source::InMemory) {
            Ok(_) => assert_eq!(wanted, "", "accepted:\n{text}"),
            Err(error) => {
                let message = error.disp(ctx).to_string();
                assert!(!wanted.is_empty() && message.contains(wanted), "{text}\n{message}");
                assert!(!error.loc.is_unknown(), "{message}");
            }
        }
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn llvm_gives_the_same_verdicts() {
    for (text, wanted) in cases() {
        let output = llvm("llvm-as", &["-disable-output"], text.as_bytes());
        assert_eq!(output.status.success(), wanted.is_empty(), "{text}");
    }
}

/// Mistakes in [`RECORDS`] that cost a module its debug info: the old text, the new, and the error.
const UNSOUND: [(&str, &str, &str); 7] = [
    ("!llvm.dbg.cu = !{!1}", "", "must list"),
    ("Version\", i32 3", "Version\", i32 2", "must be 3"),
    (", unit: !1", "", "needs a `unit`"),
    ("column: 3, scope: !2", "column: 3, scope: !0", "does not lead"),
    ("#dbg_label(!7", "#dbg_label(!5", "DILabel"),
    ("i32 0, !dbg !9", "i32 0, !dbg !10", "of a global"),
    ("  ret i32", "  call i32 @f(i32 0, i1 false)\n  ret i32", "inlined"),
];

#[test]
fn unsound_debug_info_is_read_and_then_reported() {
    for (old, new, wanted) in UNSOUND.into_iter().chain([("", "", "")]) {
        let ctx = &mut Context::new();
        let module = super::read(ctx, RECORDS.replace(old, new));
        let message = verify_debug_info(ctx, module).err().map(|error| error.disp(ctx).to_string());
        assert!(
            message.as_ref().map_or(wanted.is_empty(), |text| !wanted.is_empty() && text.contains(wanted)),
            "{wanted}: {message:?}"
        );
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn llvm_drops_the_same_debug_info() {
    for (old, new, _) in UNSOUND {
        let output = llvm("llvm-as", &["-disable-output"], RECORDS.replace(old, new).as_bytes());
        assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("ignoring"), "{old}");
    }
}
