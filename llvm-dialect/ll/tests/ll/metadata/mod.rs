//! Metadata through both texts and through the API.

mod line_tables;
mod rules;

use std::fmt::Write as _;

use llvm_dialect::{metadata::*, ops::*};
use pliron::{builtin::ops::ModuleOp, context::Context, op::Op};

use crate::support::*;

const NODES: &str = include_str!("nodes.ll");
const RECORDS: &str = include_str!("records.ll");

fn lines(text: &str) -> Vec<&str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).collect()
}

/// The lines that only `new` has.
fn changes<'a>(old: &str, new: &'a str) -> Vec<&'a str> {
    let old = lines(old);
    lines(new).into_iter().filter(|line| !old.contains(line)).collect()
}

#[test]
fn every_node_and_record_comes_back_as_it_was() {
    for text in [NODES, RECORDS] {
        assert_eq!(lines(&round_trip(text)), lines(text));
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn the_samples_hold_every_kind_of_node_that_llvm_has() {
    let headers = String::from_utf8(llvm_tool("llvm-config", &["--includedir"], b"")).unwrap();
    let list = std::fs::read_to_string(format!("{}/llvm/IR/Metadata.def", headers.trim())).unwrap();
    let kinds: Vec<_> = list.lines().filter(|line| line.starts_with("HANDLE_SPECIALIZED_MDNODE_LEAF")).collect();
    assert_eq!(kinds.len(), 32);
    for kind in kinds {
        let name = kind.split(['(', ')']).nth(1).unwrap();
        assert!(NODES.contains(&format!("!{name}(")), "{name}");
    }
    for text in [NODES, RECORDS, &with_intrinsics()] {
        let output = llvm("llvm-as", &["-disable-output"], text.as_bytes());
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
fn editing_a_field_changes_only_that() {
    let ctx = &mut Context::new();
    let module = read(ctx, RECORDS);
    edit_metadata_table(ctx, module).get_mut(5).unwrap().downcast_mut::<DILocalVariable>().unwrap().name =
        "renamed".into();
    assert_eq!(
        changes(RECORDS, &write(ctx, module)),
        [r#"!5 = !DILocalVariable(name: "renamed", scope: !2, type: !11)"#]
    );
}

#[test]
fn moving_one_instruction_leaves_those_that_shared_its_location() {
    let ctx = &mut Context::new();
    let module = read(ctx, RECORDS);
    let add = find::<AddOp>(ctx, module).get_operation();
    let location = get_debug_location(ctx, add).unwrap();
    set_debug_location(ctx, add, DILocation { line: 9, ..location }).unwrap();
    assert_eq!(
        changes(RECORDS, &write(ctx, module)),
        ["%y = add i32 %x, 1, !dbg !13", "!13 = !DILocation(line: 9, column: 3, scope: !2)"]
    );
}

/// [`RECORDS`] as it would be written had it been built through the API.
fn with_intrinsics() -> String {
    let ctx = &mut Context::new();
    let module = read(ctx, RECORDS);
    module.get_operation().deref_mut(ctx).attributes.0.remove(&intrinsic_form::ATTR_KEY_DEBUG_RECORDS);
    write(ctx, module)
}

#[test]
fn records_are_written_as_calls_and_read_back_as_records() {
    let text = with_intrinsics();
    let call = "call void @llvm.dbg.declare(metadata ptr %slot, metadata !5, metadata !DIExpression()), !dbg !6";
    assert!(
        text.contains(call) && text.contains("declare void @llvm.dbg.label(metadata)") && !text.contains("#dbg"),
        "{text}"
    );
    assert_eq!(lines(&round_trip(&text)), lines(&text));

    let ctx = &mut Context::new();
    let module = read(ctx, &text);
    assert_eq!(find::<DbgAssignOp>(ctx, module).assign_id(ctx), 8);
    assert_eq!(find::<DbgValueOp>(ctx, module).form(ctx), MdValueAttr::ArgList);
}

#[test]
fn sparse_and_inline_nodes_are_numbered_once() {
    let first = round_trip("!a = !{!4000000000}\n  !7 = !{!{!7}, !{!7}}\n!4000000000 = !{!7}");
    assert_eq!(lines(&first), ["!a = !{!0}", "!0 = !{!1}", "!1 = !{!2, !2}", "!2 = !{!1}"]);
    assert_eq!(round_trip(&first), first);
}

#[test]
fn a_long_chain_needs_no_stack() {
    const LENGTH: usize = 20_000;
    let mut text = String::from("!named = !{!0}\n");
    for number in 0..LENGTH {
        writeln!(text, "!{number} = !DIDerivedType(tag: DW_TAG_const_type, baseType: !{})", number + 1).unwrap();
    }
    writeln!(text, "!{LENGTH} = !DIBasicType()").unwrap();
    let thread = std::thread::Builder::new().stack_size(512 << 10);
    thread.spawn(move || assert_eq!(lines(&round_trip(&text)), lines(&text))).unwrap().join().unwrap();
}

#[test]
fn long_chains_of_scopes_and_of_alias_types_are_verified_without_stack() {
    const LENGTH: usize = 10_000;
    let (scopes, types) = (100..100 + LENGTH, 100 + LENGTH..100 + 2 * LENGTH);
    let mut text = RECORDS.replace("column: 3, scope: !2", "column: 3, scope: !100");
    text = text.replace("  %y = add", &format!("  store i32 0, ptr %slot, !tbaa !{}\n  %y = add", types.start));
    for number in scopes.clone() {
        let outer = if number + 1 == scopes.end { 2 } else { number + 1 };
        writeln!(text, "!{number} = distinct !DILexicalBlock(scope: !{outer})").unwrap();
    }
    for number in types.clone() {
        writeln!(text, "!{number} = !{{!\"t{number}\", !{}}}", number + 1).unwrap();
    }
    writeln!(text, "!{} = !{{!\"root\"}}", types.end).unwrap();
    let check = move || {
        let ctx = &mut Context::new();
        let module = read(ctx, &text);
        assert!(verify_debug_info(ctx, module).is_ok());
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(check).unwrap().join().unwrap();
}

#[test]
fn calls_and_records_do_not_mix() {
    let call = "call void @llvm.dbg.label(metadata !7), !dbg !6";
    let text = RECORDS.replace("#dbg_label(!7, !6)", call) + "declare void @llvm.dbg.label(metadata)";
    assert_eq!(refusal(text), "10:3: a module with `#dbg_` records cannot call `llvm.dbg.*`");
}

#[test]
fn deep_nesting_is_refused() {
    for open in ["!{", "!DISubrange(count: "] {
        assert!(refusal(format!("!0 = {}", open.repeat(100_000))).contains("limit"));
    }
}

#[test]
fn a_snapshot_keeps_its_nodes_and_equal_nodes_share_an_id() {
    let ctx = &mut Context::new();
    let module = ModuleOp::new(ctx, pliron::ident!("m"));
    let add = |node| add_metadata_node(ctx, module.get_operation(), node).unwrap();
    let empty = || MdNodeAttr::new_tuple(vec![]);
    let reserved = edit_metadata_table(ctx, module).reserve();
    let snapshot = get_metadata_table(ctx, module).unwrap();
    assert_eq!([reserved, add(empty()), add(empty()), add(MdNodeAttr::new_distinct_tuple(vec![]))], [0, 1, 1, 2]);
    edit_metadata_table(ctx, module).set(1, DIExpression::default().into());
    assert_eq!([add(empty()), add(empty())], [3, 3]);
    assert_eq!(snapshot.len(), 1);
}

#[test]
fn a_reference_outside_the_table_is_refused() {
    let ctx = &mut Context::new();
    let module = read(ctx, RECORDS);
    attach_metadata(ctx, find::<AddOp>(ctx, module).get_operation(), "note", 99);
    let error = llvm_dialect_ll::write(ctx, module).unwrap_err();
    assert!(matches!(error.err.downcast_ref(), Some(MetadataVerifyErr::DanglingNodeRef(99))));
}
