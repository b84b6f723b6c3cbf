use ods::DeclaredOp;
use pliron::basic_block::BasicBlock;
use pliron::builtin::types::{IntegerType, Signedness};
use pliron::context::Context;
use pliron::value::Value;

/// Values of type `i32`.
pub fn values<const N: usize>(ctx: &mut Context) -> [Value; N] {
    let ty = IntegerType::get(ctx, 32, Signedness::Signless).into();
    let block = BasicBlock::new(ctx, None, vec![ty; N]);
    std::array::from_fn(|index| block.deref(ctx).get_argument(index))
}

/// Instances of the op, with each part present and absent, verify and read back what they print.
#[track_caller]
pub fn assert_round_trips<T: DeclaredOp>() {
    let dialect = T::DEF.name.split_once('.').unwrap().0;
    let report = ods::testing::Suite::new(&[dialect]).only(|name| name == T::DEF.name).run().assert_passed();
    assert_eq!(report.gaps(), [""; 0]);
}
