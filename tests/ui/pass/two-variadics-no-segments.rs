use pliron::context::Context;

use super::support::{assert_round_trips, values};

#[ods::def_op(
    name = "t.lists",
    ins(first: Variadic<AnyType>, second: Variadic<AnyType>),
    outs(low: Variadic<AnyType>, high: Optional<AnyType>),
)]
struct ListsOp;

#[test]
fn the_sizes_are_kept_unasked() {
    let ctx = &mut Context::new();
    let [a, b, c] = values(ctx);
    let op = ListsOp::new(ctx, vec![a], vec![b, c], Vec::new());
    assert!(op.first(ctx) == [a] && op.second(ctx) == [b, c]);
    assert_round_trips::<ListsOp>();
}
