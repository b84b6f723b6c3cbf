//! Function bodies: every instruction through both texts, edits through the API, and refusals.

use llvm_dialect::{
    attributes::{AtomicOrderingAttr, FastmathFlags, IntegerOverflowFlagsAttr, TailKindAttr},
    llvm_attrs::LlvmAttrValue,
    op_interfaces::{AlignableOpInterface, IntBinArithOpWithOverflowFlag},
    ops::*,
};
use ods::def_op;
use pliron::{
    context::Context, op::Op, operation::Operation, parsable::parse_from_str, printable::Printable, result::ExpectOk,
};

use crate::support::{find, read, refusal, round_trip, write};

/// Every instruction, spelled as the writer spells it.
pub const EVERY_INSTRUCTION: &str = include_str!("instructions.ll");

/// The lines that editing the first `T` changes.
fn lines_changed_by<T: Op>(edit: impl FnOnce(&Context, T)) -> Vec<String> {
    let ctx = &mut Context::new();
    let module = read(ctx, EVERY_INSTRUCTION);
    let before = write(ctx, module);
    edit(ctx, find(ctx, module));
    let after = write(ctx, module);
    assert_eq!(before.lines().count(), after.lines().count());
    before.lines().zip(after.lines()).filter(|(old, new)| old != new).map(|(_, new)| new.trim().to_owned()).collect()
}

#[test]
fn every_instruction_survives_both_texts() {
    let once = round_trip(EVERY_INSTRUCTION);
    assert_eq!(once.trim(), EVERY_INSTRUCTION.trim());
    assert_eq!(round_trip(&once), once);
}

#[test]
fn an_edit_changes_just_its_own_text() {
    let flags = IntegerOverflowFlagsAttr { nsw: false, nuw: true };
    assert_eq!(
        lines_changed_by(|ctx, op: AddOp| op.set_integer_overflow_flag(ctx, flags)),
        ["%add = add nuw i32 %a, 1"]
    );
    assert_eq!(lines_changed_by(|ctx, op: OrOp| op.set_disjoint(ctx, false)), ["%or = or i32 %a, 3"]);
    assert_eq!(
        lines_changed_by(|ctx, op: LoadOp| op.set_alignment(ctx, 16)),
        ["%a = load volatile i32, ptr %p, align 16"]
    );
    assert_eq!(
        lines_changed_by(|ctx, op: FenceOp| op.set_ordering(ctx, AtomicOrderingAttr::SeqCst)),
        ["fence syncscope(\"singlethread\") seq_cst"]
    );
    assert_eq!(
        lines_changed_by(|ctx, op: CallIntrinsicOp| op.set_tail(ctx, Some(TailKindAttr::Tail))),
        ["%d = tail call nnan float @llvm.canonicalize.f32(float poison)"]
    );
    let phi = lines_changed_by(|ctx, op: PhiOp| op.set_fastmath(ctx, FastmathFlags::NSZ));
    assert!(matches!(&phi[..], [line] if line.starts_with("%value = phi nsz float [")));
}

#[test]
fn an_argument_attribute_is_set_on_just_that_call() {
    let changed = lines_changed_by(|ctx, op: InvokeOp| {
        let mut attrs = op.param_attrs(ctx);
        let mut first = attrs.param(0).clone();
        first.set("noundef", LlvmAttrValue::Unit);
        attrs.set_param(0, first);
        op.set_param_attrs(ctx, attrs);
    });
    assert_eq!(changed, ["%r = invoke i32 @callee(i32 noundef 1)"]);
}

/// Writes a function of `(c: i1, x: i32)` whose blocks are given in pliron text.
fn written_from(blocks: &str) -> Result<String, String> {
    let text = format!(
        "builtin.module @m {{ ^top(): llvm.func @f: llvm.func <i32 (i1, i32) variadic = false> [] {{ ^entry(c: i1, x: i32): {blocks} }} }}"
    );
    let text = text.replace("i32", "builtin.integer i32").replace("i1", "builtin.integer i1").replace("I32", "i32");
    let ctx = &mut Context::new();
    let op = parse_from_str(Operation::top_level_parser(), ctx, &text).expect_ok(ctx);
    let module = Operation::get_op(op, ctx).unwrap();
    llvm_dialect_ll::write(ctx, module).map_err(|error| error.disp(ctx).to_string())
}

#[test]
fn edges_that_pass_different_values_to_one_block_are_split() {
    let text = written_from(
        "k = builtin.constant <builtin.integer <7: I32>> : i32;
         llvm.cond_br if c ^join(x) else ^join(k)
         ^join(r: i32): llvm.return r",
    )
    .unwrap();
    assert!(text.contains("br i1 %c, label %join, label %edge\n\nedge:\n  br label %join\n"), "{text}");
    assert!(text.contains("%r = phi i32 [ %x, %entry ], [ 7, %edge ]"), "{text}");
}

#[test]
fn names_that_collide_are_told_apart() {
    let text = written_from("x_v9 = llvm.xor x, x : i32; llvm.return x_v9").unwrap();
    assert!(text.contains("%x.1 = xor i32 %x, %x\n  ret i32 %x.1"), "{text}");
}

/// An op that was never lowered.
#[def_op(name = "test.opaque", ins(arg: AnyInteger), format($arg))]
struct OpaqueOp;

#[test]
fn an_op_without_a_form_is_an_error_at_that_op() {
    let error = written_from("\ntest.opaque x; llvm.return x").unwrap_err();
    assert!(error.contains("line: 2") && error.contains("`test.opaque` has no form"), "{error}");
}

#[test]
fn the_order_of_uses_is_no_part_of_a_body() {
    let body = "define void @f(i8 %x) {\n  %a = add i8 %x, %x\n  ret void\n";
    assert_eq!(round_trip(format!("{body}  uselistorder i8 %x, {{ 1, 0 }}\n}}")), format!("{body}}}\n"));
}

#[test]
fn a_block_whose_address_is_taken_has_a_name() {
    let text = round_trip("@g = global ptr blockaddress(@f, %1)\ndefine void @f() {\nbr label %1\n1:\nret void\n}");
    assert!(text.contains("blockaddress(@f, %taken)") && text.contains("\ntaken:"), "{text}");
}

#[test]
fn an_intrinsic_that_is_called_with_two_types_is_left_for_llvm_to_declare() {
    let text =
        "define void @f() {\n  %a = call i8 @llvm.ctpop(i8 1)\n  %b = call i9 @llvm.ctpop(i9 1)\n  ret void\n}\n";
    assert_eq!(round_trip(text), text);
}

#[test]
fn a_call_that_contradicts_its_intrinsics_declaration_is_not_written() {
    let ctx = &mut Context::new();
    let module = read(ctx, "declare void @llvm.a(i8)\ndefine void @f() {\ncall void @llvm.b()\nret void\n}");
    find::<CallIntrinsicOp>(ctx, module).set_intrinsic(ctx, "llvm.a".into());
    let error = llvm_dialect_ll::write(ctx, module);
    assert!(error.is_err_and(|error| error.err.to_string().contains("with another type")));
}

#[test]
fn a_debug_record_before_a_phi_moves_after_it() {
    let text = round_trip(include_str!("metadata/records.ll").replace("exit:\n", "exit:\n#dbg_label(!7, !6)\n"));
    let mut exit = text.lines().skip_while(|line| *line != "exit:").skip(1);
    assert!(exit.next().unwrap().contains(" = phi ") && exit.next().unwrap().contains("#dbg_label("), "{text}");
}

/// Bodies that LLVM refuses, each with words from our message. `!!` marks the line at fault.
const MISTAKES: &[(&str, &str)] = &[
    ("!!%a = add i32 %x, %nowhere", "%nowhere is not defined"),
    ("!!%a = add i64 %x, 1", "%x is a value of type"),
    ("!!%x = add i32 1, 1", "defined twice"),
    ("%5 = add i32 1, 1\n!!%4 = add i32 1, 1", "%6 or greater"),
    ("!!%a = add i32 %b, 1\n%b = add i32 1, 1", "does not dominate"),
    ("!!%a = store i32 1, ptr %p", "cannot have a name"),
    ("!!%a = fadd i32 %x, %x", "must be a float"),
    ("!!%a = zext i32 %x to i8", "wider"),
    ("!!%a = bitcast i32 %x to ptr", "bits"),
    ("!!%a = ptrtoaddr ptr %p to i32", "64 bits"),
    ("!!%a = select nnan i1 true, i32 1, i32 2", "floats"),
    ("!!%a = getelementptr { i8 }, ptr %p, i32 0, i64 0", "i32 constant"),
    ("!!%a = extractvalue [2 x i8] poison, 2", "element"),
    ("!!%a = shufflevector <2 x i8> poison, <2 x i8> poison, <1 x i32> <i32 4>", "mask"),
    ("!!%a = shufflevector <2 x i8> poison, <2 x i8> poison, <2 x i32> <i64 0, i32 1>", "mask"),
    ("!!%a = shufflevector <2 x i8> poison, <2 x i8> poison, <2 x i32> <i32 1>", "mask"),
    ("!!%a = load atomic i32, ptr %p release, align 4", "does not release"),
    ("!!%a = load atomic i7, ptr %p monotonic, align 1", "power of two"),
    ("!!%a = atomicrmw fadd ptr %p, i32 1 monotonic", "works on"),
    ("!!fence monotonic", "acquires or releases"),
    ("!!call void (i8) %p(i32 1)", "argument 0"),
    ("!!call void asm \"\", \"r\"()", "take 1 arguments"),
    ("!!musttail call void %p()", "must take what its caller does"),
    ("!!call void %p() [ \"deopt\"(), \"deopt\"() ]", "only one"),
    ("%e = alloca swifterror ptr\n!!call void %p(ptr %e)", "swifterror"),
    ("!!call void %p() speculatable", "only if its callee"),
    ("!!call void @f(i32 1, ptr %p) speculatable", "only if its callee"),
    ("!!call void %p(i32 immarg 1)", "belongs on an intrinsic"),
    ("!!call void %p(ptr elementtype(i8) %p)", "`elementtype`"),
    ("!!call void %p(ptr preallocated(i8) %p)", "bundle or `musttail`"),
    ("!!call void %p(ptr preallocated(i8) %p) [ \"preallocated\"(i32 1) ]", "setup"),
    ("!!call i8 %p() [ \"clang.arc.attachedcall\"(ptr @f) ]", "gives a pointer"),
    ("!!callbr void @llvm.donothing() to label %next []\nnext:", "only assembly"),
    (
        "!!%r = invoke nnan float %p() to label %next unwind label %pad\npad:\n%e = landingpad i8 cleanup\nret void\nnext:",
        "plain call",
    ),
    (
        "ret void\na:\n%c = cleanuppad within none []\nbr i1 true, label %one, label %two\none:\ncleanupret from %c unwind to caller\n\
         two:\n!!cleanupret from %c unwind label %b\nb:\n%d = cleanuppad within none []",
        "one destination",
    ),
    (
        "ret void\na:\n!!%c = cleanuppad within none []\ncleanupret from %c unwind label %b\n\
         b:\n%d = cleanuppad within none []\ncleanupret from %d unwind label %a\nnext:",
        "each other's",
    ),
    ("!!%id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr %p)", "null or a global"),
    ("!!ret i32 1\nnext:", "returns"),
    ("!!br label %0\nnext:", "entry block"),
    ("!!switch i32 %x, label %next [ i32 1, label %next i32 1, label %next ]\nnext:", "twice"),
    ("br label %next\nnext:\n!!%a = phi i32 [ 1, %0 ], [ 1, %0 ]", "2 entries"),
    ("br label %next\nnext:\n!!%a = phi i32 [ 1, %next ]", "does not branch"),
    ("br i1 true, label %next, label %next\nnext:\n!!%a = phi i32 [ 1, %0 ], [ 2, %0 ]", "another value"),
    ("br label %next\nnext:\nfence acquire\n!!%a = phi i32 [ 1, %0 ]", "must come before"),
    ("!!invoke void %p() to label %next unwind label %next\nnext:", "unwind destination"),
    ("!!br label %pad\npad:\n%e = landingpad i8 cleanup", "only an unwind edge"),
    ("ret void\npad:\nfence acquire\n!!%e = landingpad i8 cleanup", "first instruction"),
    ("ret void\npad:\n%e = cleanuppad within none []\n!!catchret from %e to label %next\nnext:", "catchpad"),
    (
        "%r = invoke i32 %p() to label %next unwind label %pad\npad:\n%e = landingpad i8 cleanup\n!!store i32 %r, ptr %p\nret void\nnext:",
        "does not dominate",
    ),
];

/// Each mistake in a module, with its line and the words.
pub fn mistakes() -> impl Iterator<Item = (String, usize, &'static str)> {
    MISTAKES.iter().map(|&(body, words)| {
        let text = format!("define void @f(i32 %x, ptr %p) personality ptr null {{\n{body}\nret void\n}}");
        (text.replace("!!", ""), 1 + text.lines().position(|line| line.starts_with("!!")).unwrap(), words)
    })
}

#[test]
fn mistakes_are_refused_at_their_line() {
    for (text, line, words) in mistakes() {
        let error = refusal(&text);
        assert!(error.starts_with(&format!("{line}:")) && error.contains(words), "{text}\n{error}");
    }
}

/// Shares its keyword with `llvm.ashr`.
#[def_op(
    name = "test.sign",
    ins(arg: I<19>),
    outs(res: TypeOf<arg>),
    format($arg),
    syntax(llvm_dialect::ll: "ashr i19" $arg "," "18"),
)]
struct SignOp;

#[test]
fn forms_that_start_alike_are_tried_in_turn() {
    let text = "define void @f(i19 %x) {\n  %a = ashr i19 %x, 18\n  %b = ashr i19 %x, 17\n  ret void\n}\n";
    assert_eq!(round_trip(text), text);
    let ctx = &mut Context::new();
    let module = read(ctx, text);
    assert_eq!(find::<SignOp>(ctx, module).arg(ctx), find::<AShrOp>(ctx, module).lhs(ctx));
    assert!(refusal(text.replace("17", "?")).contains("found `?`"));
}
