use pliron::context::Context;

use super::support::{assert_round_trips, values};

#[ods::def_op(
    name = "t.keywords",
    ins(type: AnyType, r#in: TypeOf<type>, self: AnyType, const: Flag, größe: Flag),
    format($type "," $in "," $self $const $größe),
)]
struct KeywordsOp;

#[test]
fn accessors_are_raw_identifiers() {
    let ctx = &mut Context::new();
    let [a, b, c] = values(ctx);
    let op = KeywordsOp::new(ctx, a, b, c).with_const(ctx, true);
    assert!([op.r#type(ctx), op.r#in(ctx), op.self_(ctx)] == [a, b, c] && op.r#const(ctx));
    assert_round_trips::<KeywordsOp>();
}
