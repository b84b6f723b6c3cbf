//! The ported dialects, on programs like MLIR's own.

use pliron::builtin::op_interfaces::CallOpInterface;
use pliron::context::Context;
use pliron::op::{Op, op_cast};
use pliron::r#type::Typed;

use crate::dialects::{five, scf, toy};
use crate::host::*;

#[test]
fn the_five_ops_take_at_most_100_lines() {
    let lines = include_str!("dialects/five.rs").lines().map(str::trim);
    let count = lines.filter(|line| !line.is_empty() && !line.starts_with("//")).count();
    assert!(count <= 100, "{count} lines");
}

#[test]
fn structured_control_flow() {
    assert_stable(&[
        "x = scf.for a to b step a unsigned iter_args(w) -> (i64) { ^x(i: i32, sum: i64): scf.yield sum : i64 }",
        "x = scf.if c -> (i32) { ^x(): scf.yield a : i32 } else { ^y(): scf.yield b : i32 }",
        "x = scf.while (a) : (i32) -> (i64) { ^x(i: i32): scf.condition (c) w : i64 } \
         do { ^y(j: i64): scf.yield b : i32 }",
    ]);
    assert_prints_as("scf.if c { ^x(): }", "scf.if c { ^x(): scf.yield }");
    assert_invalid(&[
        (
            "x = scf.for a to b step a iter_args(w) -> (i64) { ^x(i: i32, s: i64): scf.yield }",
            "`yielded` must have the type of `inits` (i64), found ()",
        ),
        ("scf.for a to w step a { ^x(i: i32): }", "operand `upper` must have the type of `lower` (i32), found i64"),
        ("x = scf.if c -> (i32) { ^x(): scf.yield a : i32 }", "needs an `else` region"),
        ("scf.yield ^x():", "must be directly inside a `scf.for` or a `scf.if` or a `scf.while`"),
    ]);
}

#[test]
fn a_loop_is_built_with_its_block_and_its_results() {
    let ctx = &mut Context::new();
    let Arguments { a, b, w, c, .. } = arguments(ctx);
    let plain = five::ForOp::new(ctx, a, b, a, vec![]);
    assert_verifies(ctx, plain);
    let choice = five::IfOp::new(ctx, c, vec![]).with_otherwise(ctx);
    assert_verifies(ctx, choice);
    let sum = five::ForOp::new(ctx, a, b, a, vec![w]);
    assert_eq!(
        [sum.induction(ctx), sum.results(ctx)[0]].map(|value| value.get_type(ctx)),
        [a, w].map(|value| value.get_type(ctx))
    );
    let end = scf::YieldOp::new(ctx, sum.carried(ctx));
    end.get_operation().insert_at_back(sum.induction(ctx).defining_block().unwrap(), ctx);
    ods::verify(sum.get_operation(), ctx).unwrap();
}

#[test]
fn switch_and_alloc() {
    assert_stable(&[
        "cf.switch a: i32, [default: ^x(b), <1: i32>: ^y(), <2: i32>: ^x(a)] ^x(i: i32): host.end ^y():",
        "n = arith.index_cast a: i32 to arith.index ; m = memref.alloc (n) align 8 : memref.memref <? x 4 x i8>",
    ]);
    assert_invalid(&[
        ("cf.switch a: i32, [default: ^x(), <1: i8>: ^x()] ^x():", "must be the type of every one of `cases`"),
        ("m = memref.alloc () : memref.memref <? x i8>", "must have an index for each dynamic dimension of `memref`"),
        ("m = memref.alloc () align 3 : memref.memref <i8>", "must be a power of two"),
    ]);
}

#[test]
fn a_call_has_the_signature_of_its_callee() {
    let callee = "func.func @id : builtin.function <(i32) -> (i32)> { ^x(v: i32): func.return v : i32 };";
    let ctx = &mut Context::new();
    let module = valid_with(ctx, callee, "x = func.call @id(a) : builtin.function <(i32) -> (i32)>");
    let call: five::CallOp = find(ctx, module).unwrap();
    assert_eq!(op_cast::<dyn CallOpInterface>(&call).unwrap().args(ctx), call.arguments(ctx));
    assert_invalid_with(
        callee,
        &[
            ("func.call @id(a) : builtin.function <(i32) -> ()>", "the callee has another type"),
            (
                "x = func.call @id(w) : builtin.function <(i32) -> (i32)>",
                "must have the input types of `signature` (i32)",
            ),
        ],
    );
}

#[test]
fn arithmetic() {
    assert_stable(&[
        "x = arith.addi a, b overflow<nsw | nuw> : i32",
        "x = arith.mulf f, f fastmath<fast> : f32",
        "x = arith.cmpi slt, a, b : i32; y = arith.select x, a, b : i32",
        "x, carry = arith.addui_extended a, b : i32; y = arith.select carry, w, w : i64",
    ]);
    assert_invalid(&[("x = arith.extsi w: i64 to i32", "must be of wider lanes than `value`")]);
}

#[test]
fn toy_infers_shapes_through_its_own_interface() {
    let ctx = &mut Context::new();
    let body = "x = toy.constant <[1, 2] : 1, 2.5>; y = toy.transpose (x: toy.tensor <[1, 2]>) to toy.tensor <*>; \
                toy.print y: toy.tensor <*>";
    let module = valid_with(ctx, "", body);
    let transpose: toy::TransposeOp = find(ctx, module).unwrap();
    op_cast::<dyn toy::ShapeInference>(&transpose).unwrap().infer_shape(ctx);
    assert!(body_text(ctx, module).ends_with("toy.print y: toy.tensor <[2, 1]>"));
    ods::verify(module, ctx).unwrap();
}
