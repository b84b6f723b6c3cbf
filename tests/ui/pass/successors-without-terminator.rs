use pliron::basic_block::BasicBlock;
use pliron::builtin::op_interfaces::IsTerminatorInterface;
use pliron::context::Context;
use pliron::op::op_impls;

#[ods::def_op(name = "t.br", successors(dest: Successor))]
struct BrOp;

#[test]
fn successors_make_it_a_terminator() {
    let ctx = &mut Context::new();
    let dest = BasicBlock::new(ctx, None, Vec::new());
    assert!(op_impls::<dyn IsTerminatorInterface>(&BrOp::new(ctx, dest)));
}
