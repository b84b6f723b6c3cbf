use pliron::context::Context;
use pliron::op::Op;

#[ods::def_op(name = "t.match", regions(cases: Variadic<Region>, otherwise: Region))]
struct MatchOp;

#[test]
fn the_list_ends_where_the_last_region_starts() {
    let ctx = &mut Context::new();
    let op = MatchOp::new(ctx, 2);
    assert_eq!(op.cases(ctx).len(), 2);
    assert!(op.otherwise(ctx) == op.get_operation().deref(ctx).get_region(2));
    super::support::assert_round_trips::<MatchOp>();
}
