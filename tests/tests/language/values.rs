//! Operands and results: their shapes, accessors and segment sizes.

use ods::{DeclaredOp, def_op};
use pliron::builtin::op_interfaces::*;
use pliron::builtin::types::IntegerType;
use pliron::context::Context;
use pliron::op::{Op, op_cast, op_impls};
use pliron::operation::Operation;
use pliron::r#type::Typed;

use crate::host::*;
use crate::support::{assert_refused, integer};

#[def_op(
    name = "values.pair",
    ins(#[type_accessor = left_type] left: IntegerType, #[accessor = second] right: I64),
    outs(res: IntegerType),
)]
struct PairOp;

#[def_op(
    name = "values.mix",
    ins(first: Variadic<AnyType>, middle: IntegerType, last: Optional<I64>),
    outs(ok: I1, some: Variadic<AnyInteger>, maybe: Optional<AnyFloat>),
)]
struct MixOp;

#[def_op(
    name = "values.rows",
    ins(head: AnyType, rows: Variadic<Variadic<AnyInteger>>),
    format($head "," "[" $rows "]"),
)]
struct RowsOp;

#[def_op(
    name = "values.zip",
    ins(left: Variadic<AnyType>, right: Variadic<AnyType>),
    outs(firsts: Variadic<TypeOf<left>>, seconds: Variadic<TypeOf<right>>),
    traits(SameLength<left, right>),
)]
struct ZipOp;

#[def_op(name = "values.maybe", ins(arg: Optional<AnyType>), outs(res: Optional<TypeOf<arg>>))]
struct MaybeOp;

#[def_op(name = "values.names", ins(ctx: AnyType, op: AnyType, r#type: Optional<AnyType>, value: Variadic<AnyType>))]
struct NamesOp;

#[test]
fn getters_and_setters_are_named_after_fields() {
    let ctx = &mut Context::new();
    let (Arguments { a, b, w, .. }, byte) = (arguments(ctx), integer(ctx, 8));
    let pair = PairOp::new(ctx, a, w, byte);
    pair.set_left(ctx, b);
    assert_eq!((pair.left(ctx), pair.second(ctx), pair.res(ctx).get_type(ctx)), (b, w, byte));
    assert_eq!(pair.left_type(ctx).deref(ctx).width(), 32);
    let names = NamesOp::new(ctx, a, b, vec![w]).with_type(ctx, a);
    assert_eq!((names.ctx(ctx), names.op(ctx), names.r#type(ctx), names.value(ctx)), (a, b, Some(a), vec![w]));
}

#[test]
fn the_signature_gives_plirons_interfaces() {
    let ctx = &mut Context::new();
    let (Arguments { a, w, .. }, byte) = (arguments(ctx), integer(ctx, 8));
    let (pair, mix, maybe) = (PairOp::new(ctx, a, w, byte), MixOp::new(ctx, vec![], a, vec![]), MaybeOp::new(ctx));
    assert!(op_impls::<dyn NOpdsInterface<2>>(&pair) && op_impls::<dyn NResultsInterface<1>>(&pair));
    assert!(
        op_impls::<dyn OperandNOfType<0, IntegerType>>(&pair) && op_impls::<dyn ResultNOfType<0, IntegerType>>(&pair)
    );
    assert_eq!(op_cast::<dyn OneResultInterface>(&pair).unwrap().result_type(ctx), byte);
    assert!(op_impls::<dyn OptionalOpdInterface>(&maybe) && op_impls::<dyn OptionalResultInterface>(&maybe));
    assert_eq!(op_cast::<dyn OperandSegmentInterface>(&mix).unwrap().get_segment(ctx, 1), [a]);
    assert!(!op_impls::<dyn OperandNOfType<1, IntegerType>>(&mix), "`middle` has no fixed position");
}

#[test]
fn setters_keep_segments_right() {
    let ctx = &mut Context::new();
    let (Arguments { a, b, w, f, .. }, byte) = (arguments(ctx), integer(ctx, 8));
    let float = f.get_type(ctx);
    let mix = MixOp::new(ctx, vec![a], b, vec![byte, byte]).with_last(ctx, w).with_maybe(ctx, float);
    mix.set_first(ctx, vec![b, a, w]);
    assert_eq!((mix.first(ctx), mix.middle(ctx), mix.last(ctx)), (vec![b, a, w], b, Some(w)));
    assert_eq!((mix.some(ctx).len(), mix.maybe(ctx).unwrap().get_type(ctx)), (2, float));
    mix.set_last(ctx, None);
    mix.set_first(ctx, vec![]);
    assert_eq!((mix.first(ctx), mix.middle(ctx), mix.last(ctx)), (vec![], b, None));
    assert_verifies(ctx, mix);

    let rows = RowsOp::new(ctx, f, vec![vec![a, b], vec![]]);
    rows.set_rows(ctx, vec![vec![], vec![w], vec![a, a]]);
    rows.set_head(ctx, a);
    assert_eq!((rows.head(ctx), rows.rows(ctx)), (a, vec![vec![], vec![w], vec![a, a]]));
    assert_verifies(ctx, rows);
}

#[test]
fn an_operand_index_tells_its_field() {
    let ctx = &mut Context::new();
    let mix = valid::<MixOp>(ctx, "x = values.mix ([a, b], a, [w]) : i1, [], []").get_operation();
    let fields = [0, 1, 2, 3, 4].map(|index| ods::operand_field(ctx, mix, index).map(|(field, at)| (field.name, at)));
    assert_eq!(fields, [Some(("first", 0)), Some(("first", 1)), Some(("middle", 0)), Some(("last", 0)), None]);
    assert_eq!(ods::field_range(ctx, MixOp::DEF, mix, MixOp::DEF.field("last").unwrap()), 3..4);
}

#[test]
fn text_tells_lists_apart() {
    assert_stable(&[
        "x = values.mix ([], a, []) : i1, [], []",
        "x, y, z = values.mix ([a, f], a, [w]) : i1, [i8], [f64]",
        "values.rows a, []",
        "values.rows a, [(), (a, w), ()]",
        "x = values.maybe (f) : f32",
        "values.maybe ()",
    ]);
}

#[test]
fn errors_name_the_field_what_was_expected_and_what_was_found() {
    assert_invalid(&[
        (
            "x = values.pair (f, w) : i8",
            "`values.pair`: operand `left` must be a `builtin.integer`, found builtin.fp32",
        ),
        ("x = values.mix ([], a, [b]) : i1, [], []", "operand `last` must be i64, found i32"),
        ("x, y, z = values.mix ([], a, []) : i1, [i8, f32], []", "item 1 of result `some` must be an integer"),
        ("values.rows a, [(a), (f)]", "item 1 of operand `rows` must be an integer"),
        ("x = values.zip ([a], []) : [i32], []", "`right` must have as many items as `left` (1), found 0"),
        ("x = values.maybe (a) : i64", "result `res` must have the type of `arg` (i32), found i64"),
    ]);
    assert_unreadable(&[("x, y = values.pair (a, w) : i8", "has 1 result(s), but 2 name(s)")]);
}

#[test]
fn counts_are_verified_before_anything_reads_a_field() {
    let ctx = &mut Context::new();
    let pair = valid::<PairOp>(ctx, "x = values.pair (a, w) : i8").get_operation();
    Operation::push_result(pair, ctx, integer(ctx, 1));
    assert_refused(ods::verify_op_alone(pair, ctx), "expected 1 result, found 2");
    Operation::pop_operand(pair, ctx);
    assert_refused(ods::verify_op_alone(pair, ctx), "expected 2 operands, found 1");
    let mix = valid::<MixOp>(ctx, "x = values.mix ([a], a, []) : i1, [], []").get_operation();
    Operation::pop_operand(mix, ctx);
    assert_refused(ods::verify_op_alone(mix, ctx), "the segment sizes add up to 2 operands, found 1");
}
