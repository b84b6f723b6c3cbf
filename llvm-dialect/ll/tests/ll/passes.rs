//! The passes in LLVM's corners.

use llvm_dialect::passes::LlvmPass;
use pliron::{
    context::Context,
    location::Source,
    op::Op,
    pass::{AnalysisManager, Pass},
    printable::Printable,
    result::Result,
};

const O1: &str = "mem2reg,sccp,simplify-cfg,dce";

fn try_optimize(ctx: &mut Context, ll: &str, passes: &str) -> Result<String> {
    let module = llvm_dialect_ll::read(ctx, ll.as_bytes(), Source::InMemory)?;
    for name in passes.split(',') {
        let mut pass = LlvmPass::ALL.into_iter().find(|pass| pass.name() == name).unwrap();
        pass.run(module.get_operation(), ctx, &mut AnalysisManager::default())?;
        ods::verify(module.get_operation(), ctx)?;
    }
    llvm_dialect_ll::write(ctx, module)
}

/// `ll` after `passes`, with the verifier run after each.
pub fn optimize(ll: &str, passes: &str) -> String {
    let ctx = &mut Context::new();
    try_optimize(ctx, ll, passes).unwrap_or_else(|error| panic!("{}", error.disp(ctx)))
}

/// Checks the body of the first function that is defined, without indents and metadata numbers.
#[track_caller]
fn check(passes: &str, ll: &str, expected: &str) {
    let output = optimize(ll, passes);
    let body = output.split_once("define ").unwrap().1.lines().skip(1).take_while(|line| *line != "}");
    assert_eq!(tidy(body), tidy(expected.lines()), "{output}");
}

fn tidy<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    let without_numbers = |line: &str| {
        let parts = line.split('!').enumerate();
        let parts = parts.map(|(i, part)| part.trim_start_matches(|c: char| i > 0 && c.is_ascii_digit()));
        parts.collect::<Vec<_>>().join("!")
    };
    lines.map(str::trim).filter(|line| !line.is_empty()).map(without_numbers).collect()
}

/// Checks that `-O1` leaves `body` as it is.
#[track_caller]
fn check_kept(header: &str, body: &str) {
    check(O1, &format!("{header} {{\n{body}\n}}"), body);
}

#[test]
fn volatile_and_atomic_accesses_stay() {
    check_kept(
        "define void @f(ptr %p)",
        "entry:
         %read = alloca i32, align 4
         %written = alloca i32, align 4
         %a = load volatile i32, ptr %read, align 4
         store volatile i32 1, ptr %written, align 4
         %b = load atomic i32, ptr %p acquire, align 4
         %c = atomicrmw add ptr %p, i32 1 seq_cst, align 4
         %d = cmpxchg ptr %p, i32 0, i32 1 seq_cst seq_cst, align 4
         %e = va_arg ptr %p, i32
         fence seq_cst
         ret void",
    );
}

#[test]
fn a_slot_that_escapes_or_changes_type_stays() {
    check_kept(
        "define i8 @f()",
        "entry:
         %itself = alloca ptr, align 8
         %wide = alloca i32, align 4
         store ptr %itself, ptr %itself, align 8
         store i32 258, ptr %wide, align 4
         %low = load i8, ptr %wide, align 1
         ret i8 %low",
    );
}

#[test]
fn a_fresh_slot_holds_undef_and_not_poison() {
    let ll = "define i8 @f() {
        entry:
          %bits = alloca i8
          %old = load i8, ptr %bits
          %new = or i8 %old, 1
          ret i8 %new
        }";
    check(O1, ll, "entry:\n %new = or i8 undef, 1\n ret i8 %new");
}

#[test]
fn lifetime_markers_go_with_their_slot() {
    let ll = "define i8 @f(i8 %x) {
        entry:
          %slot = alloca i8
          call void @llvm.lifetime.start.p0(ptr %slot)
          store i8 %x, ptr %slot
          %y = load i8, ptr %slot
          call void @llvm.lifetime.end.p0(ptr %slot)
          ret i8 %y
        }";
    check("mem2reg", ll, "entry:\n ret i8 %x");
}

#[test]
fn mem2reg_copes_with_a_store_in_an_unreachable_block() {
    let ll = "define i8 @f(i1 %c) {
        entry:
          %x = alloca i8
          store i8 1, ptr %x
          br i1 %c, label %set, label %join
        set:
          store i8 2, ptr %x
          br label %join
        dead:
          store i8 3, ptr %x
          br label %join
        join:
          %y = load i8, ptr %x
          ret i8 %y
        }";
    let expected = "entry:
          br i1 %c, label %set, label %join
        set:
          br label %join
        join:
          %x = phi i8 [ 1, %entry ], [ 2, %set ]
          ret i8 %x";
    check("mem2reg", ll, expected);
}

#[test]
fn poison_and_undefined_behaviour_are_not_folded() {
    for instruction in [
        "add nsw i8 127, 1",
        "sub nuw i8 0, 1",
        "shl i8 1, 8",
        "lshr exact i8 3, 1",
        "udiv i8 1, 0",
        "sdiv i8 -128, -1",
        "sdiv exact i8 7, 2",
        "or disjoint i8 3, 1",
        "trunc nuw i16 256 to i8",
        "zext nneg i4 -1 to i8",
        "fptoui float -1.0 to i8",
        "freeze i8 ptrtoint (ptr @f to i8)",
    ] {
        check_kept("define i8 @f()", &format!("entry:\n %r = {instruction}\n ret i8 %r"));
    }
}

#[test]
fn a_negated_nan_keeps_its_sign_in_pliron_text() {
    let ctx = &mut Context::new();
    let ll = b"define double @f() {\n %r = fneg double 0x7FF8000000000000\n ret double %r\n}";
    let module = llvm_dialect_ll::read(ctx, ll, Source::InMemory).unwrap();
    LlvmPass::Sccp.run(module.get_operation(), ctx, &mut AnalysisManager::default()).unwrap();
    let text = module.disp(ctx).to_string().to_uppercase();
    assert!(text.contains("FFF8000000000000"), "{text}");
}

#[test]
fn a_denormal_is_left_to_the_target() {
    check_kept(
        "define i1 @f() \"denormal-fp-math\"=\"preserve-sign,preserve-sign\"",
        "entry:\n %r = fcmp oeq double 0x0000000000000001, 0.0\n ret i1 %r",
    );
}

#[test]
fn values_cross_exception_edges() {
    let ll = "declare i8 @g()
        define i8 @f() personality ptr @g {
        entry:
          %x = alloca i8
          store i8 5, ptr %x
          %a = invoke i8 @g() to label %next unwind label %pad
        next:
          %b = invoke i8 @g() to label %join unwind label %pad
        pad:
          %same = phi i8 [ 2, %entry ], [ 2, %next ]
          %caught = landingpad { ptr, i32 } cleanup
          %five = load i8, ptr %x
          %seven = add i8 %five, %same
          br label %join
        join:
          %r = phi i8 [ %b, %next ], [ %seven, %pad ]
          ret i8 %r
        }";
    let output = optimize(ll, O1);
    assert!(output.contains("%r = phi i8 [ %b, %next ], [ 7, %pad ]"), "{output}");
    assert!(output.contains("pad:\n  %caught = landingpad"), "{output}");
}

#[test]
fn terminators_with_one_successor_stay() {
    check_kept(
        "define void @f() personality ptr @f",
        "entry:
         invoke void @f()
         to label %done unwind label %dispatch
         dispatch:
         %switch = catchswitch within none [label %handler] unwind to caller
         handler:
         %pad = catchpad within %switch []
         catchret from %pad to label %resumed
         resumed:
         ret void
         done:
         callbr void asm \"nop\", \"\"()
         to label %last []
         last:
         ret void",
    );
}

#[test]
fn blocks_whose_address_is_taken_stay() {
    let ll = "@table = global [2 x ptr] [ptr blockaddress(@f, %live), ptr blockaddress(@f, %dead)]
        define i8 @f(i8 %x) {
        entry:
          br i1 true, label %live, label %before
        before:
          %y = add i8 %x, 1
          br label %dead
        dead:
          ret i8 %y
        live:
          ret i8 %x
        }";
    let expected = "entry:\n br label %live\n live:\n ret i8 %x\n dead:\n unreachable";
    check("simplify-cfg", ll, expected);
    check("simplify-cfg,mem2reg,sccp,simplify-cfg,dce", ll, expected);
}

#[test]
fn a_folded_branch_keeps_its_loop_but_not_its_weights() {
    let ll = r#"define void @f() {
        entry:
          br label %loop
        loop:
          br i1 true, label %loop, label %exit, !prof !0, !llvm.loop !1
        exit:
          ret void
        }
        !0 = !{!"branch_weights", i32 9, i32 1}
        !1 = distinct !{!1}"#;
    check("simplify-cfg", ll, "entry:\n br label %loop\n loop:\n br label %loop, !llvm.loop !");
}

/// A function in which `phis` join `%a` and `%b`, followed by `rest`.
fn diamond(phis: &[&str], rest: &str) -> String {
    let phis: String = phis.iter().map(|phi| format!("{phi} float [ %a, %entry ], [ %b, %side ]\n")).collect();
    format!("entry:\n br i1 %c, label %side, label %join\n side:\n br label %join\n join:\n {phis} {rest}")
}

#[track_caller]
fn check_diamond(passes: &str, before: String, after: String) {
    check(passes, &format!("define float @f(i1 %c, float %a, float %b) {{\n{before}\n}}"), &after);
}

#[test]
fn flags_stay_with_their_phi() {
    let before = diamond(&["%unused = phi nnan", "%used = phi ninf"], "ret float %used");
    check_diamond("dce", before, diamond(&["%used = phi ninf"], "ret float %used"));

    let merged = "br label %last\n last:\n %y = phi nnan float [ %x, %join ]\n ret float %x";
    check_diamond("simplify-cfg", diamond(&["%x = phi"], merged), diamond(&["%x = phi"], "ret float %x"));
}

#[test]
fn dce_removes_a_phi_whose_last_user_names_it_twice() {
    let before = diamond(&["%x = phi"], "%square = fmul float %x, %x\n ret float %a");
    check_diamond("dce", before, diamond(&[], "ret float %a"));
}

fn with_debug_info(body: &str) -> String {
    format!(
        r#"define i8 @f(i8 %a, i1 %c) !dbg !3 {{
          {body}
        }}
        !llvm.dbg.cu = !{{!0}}
        !llvm.module.flags = !{{!2}}
        !0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
        !1 = !DIFile(filename: "f.c", directory: "")
        !2 = !{{i32 2, !"Debug Info Version", i32 3}}
        !3 = distinct !DISubprogram(name: "f", file: !1, type: !6, spFlags: DISPFlagDefinition, unit: !0)
        !4 = !DILocalVariable(name: "x", scope: !3, file: !1)
        !5 = !DILocation(line: 1, scope: !3)
        !6 = !DISubroutineType(types: !{{}})"#
    )
}

#[test]
fn a_promoted_variable_keeps_its_debug_info() {
    let ll = with_debug_info(
        "entry:
           %x = alloca i8
           #dbg_declare(ptr %x, !4, !DIExpression(), !5)
           store i8 %a, ptr %x
           br i1 %c, label %set, label %join
         set:
           %old = load i8, ptr %x
           store i8 2, ptr %x
           br label %join
         join:
           %y = load i8, ptr %x
           ret i8 %y",
    );
    let expected = "entry:
           #dbg_value(i8 %a, !, !DIExpression(), !)
           br i1 %c, label %set, label %join
         set:
           #dbg_value(i8 2, !, !DIExpression(), !)
           br label %join
         join:
           %x = phi i8 [ %a, %entry ], [ 2, %set ]
           #dbg_value(i8 %x, !, !DIExpression(), !)
           ret i8 %x";
    check(O1, &ll, expected);
}

#[test]
fn debug_records_keep_nothing_alive() {
    let ll = with_debug_info(
        "entry:
           #dbg_value(i8 %used, !4, !DIExpression(), !5)
           #dbg_value(i8 %unused, !4, !DIExpression(), !5)
           #dbg_value(i8 %unreached, !4, !DIExpression(), !5)
           %used = add i8 %a, 1
           %unused = add i8 %a, 2
           ret i8 %used
         dead:
           %unreached = add i8 %a, 3
           ret i8 %unreached",
    );
    let expected = "entry:
           #dbg_value(i8 %used, !, !DIExpression(), !)
           #dbg_value(i8 poison, !, !DIExpression(), !)
           #dbg_value(i8 poison, !, !DIExpression(), !)
           %used = add i8 %a, 1
           ret i8 %used";
    check("sccp,simplify-cfg,dce", &ll, expected);
}

#[test]
fn a_variable_at_an_offset_is_not_given_the_whole_slot() {
    let ll = with_debug_info(
        "entry:
           %x = alloca i16
           #dbg_declare(ptr %x, !4, !DIExpression(DW_OP_plus_uconst, 1), !5)
           store i16 258, ptr %x
           ret i8 %a",
    );
    check(O1, &ll, "entry:\n #dbg_declare(ptr poison, !, !DIExpression(DW_OP_plus_uconst, 1), !)\n ret i8 %a");
}

#[test]
fn zeros_of_two_signs_are_not_one_constant() {
    let body = "entry:\n br i1 %c, label %side, label %join\n side:\n br label %join\n join:
        %x = phi float [ 0.0, %entry ], [ -0.0, %side ]\n ret float %x";
    check_kept("define float @f(i1 %c)", body);
}

#[test]
fn every_use_of_a_frozen_poison_sees_one_value() {
    let ll = "define i8 @f(i8 %a) {\n entry:\n %x = freeze i8 poison\n %y = add i8 %a, %x\n %z = sub i8 %y, %x\n ret i8 %z\n}";
    check(O1, ll, "entry:\n %y = add i8 %a, zeroinitializer\n %z = sub i8 %y, zeroinitializer\n ret i8 %z");
    let opaque = r#"target("opaque")"#;
    check_kept(&format!("define {opaque} @f()"), &format!("entry:\n %x = freeze {opaque} poison\n ret {opaque} %x"));
}

#[test]
fn the_result_of_a_callbr_is_stored_on_each_edge() {
    let ll = r#"define i32 @f() {
        entry:
          %x = alloca i32
          %r = callbr i32 asm "", "=r,!i"() to label %fell [label %jumped]
        fell:
          store i32 %r, ptr %x
          br label %jumped
        jumped:
          %y = load i32, ptr %x
          ret i32 %y
        }"#;
    let output = optimize(ll, O1);
    assert!(output.contains("%x = phi i32 [ undef, %entry ], [ %r, %fell ]"), "{output}");
}

#[test]
fn an_unused_invoke_keeps_its_name_and_gains_no_block() {
    let body = "entry:
         %unused = invoke i8 @f()
         to label %done unwind label %pad
         pad:
         %caught = landingpad i8 cleanup
         br label %done
         done:
         ret i8 0";
    check_kept("define i8 @f() personality ptr @f", body);
}

#[test]
fn constants_pass_through_a_wide_switch() {
    let function = |condition: &str| {
        let cases: String = (0..9).map(|case| format!("i8 {case}, label %join\n")).collect();
        let entries = "[ %two, %entry ], ".repeat(9);
        format!(
            "define i8 @f(i8 %a) {{
            entry:
              %two = add i8 1, 1
              switch i8 {condition}, label %other [ {cases} ]
            other:
              br label %join
            join:
              %r = phi i8 {entries} [ %a, %other ]
              ret i8 %r
            }}"
        )
    };
    let unknown = optimize(&function("%a"), "sccp");
    assert_eq!(unknown.matches("[ 2, %entry ]").count(), 9, "{unknown}");
    assert!(unknown.contains("[ %a, %other ]") && unknown.contains("ret i8 %r"), "{unknown}");
    assert!(optimize(&function("3"), "sccp").contains("ret i8 2"));
}

#[test]
fn a_large_aggregate_is_not_copied() {
    for (length, is_folded) in [(256, true), (257, false)] {
        let (ty, elements) = (format!("[{length} x i16]"), vec!["i16 1"; length].join(", "));
        let ll = format!("define {ty} @f() {{\n %r = insertvalue {ty} [{elements}], i16 2, 0\n ret {ty} %r\n}}");
        assert_eq!(!optimize(&ll, O1).contains("insertvalue"), is_folded);
    }
}

#[test]
fn unreachable_code_may_use_itself() {
    let ll = "define i8 @f() {
        entry:
          ret i8 0
        dead:
          %p = phi nnan float [ %p, %dead ]
          %x = add i8 %x, 1
          %y = select i1 true, i8 %y, i8 %x
          br label %dead
        }";
    for pass in ["mem2reg", "sccp,simplify-cfg", "dce,simplify-cfg"] {
        check(pass, ll, "entry:\n ret i8 0");
    }
}

#[test]
fn a_block_that_starts_a_convergence_region_stays() {
    check_kept(
        "define void @f() convergent",
        "entry:
         %t = call token @llvm.experimental.convergence.entry()
         br label %loop
         loop:
         %u = call token @llvm.experimental.convergence.loop() [ \"convergencectrl\"(token %t) ]
         ret void",
    );
}

#[test]
fn wide_integers_are_not_folded() {
    check_kept(
        "define i2048 @f()",
        "entry:\n%a = zext i8 1 to i2048\n%b = shl i2048 1, 2000\n%c = or i2048 %a, %b\nret i2048 %c",
    );
}
