#[ods::def_op(name = "t.pair", ins(lhs: AnyType, rhs: AnyType), format($lhs $rhs))]
struct PairOp;

#[test]
fn a_space_parts_them() {
    super::support::assert_round_trips::<PairOp>();
}
