use pliron::context::Context;
use pliron::op::{Op, op_cast};
use pliron::opts::dce::SideEffects;

#[ods::def_op(name = "t.inside", traits(SideEffects { fn has_side_effects(&self, _: &Context) -> bool { true } }))]
struct InsideOp;

#[ods::def_op(name = "t.beside", traits(impl SideEffects))]
struct BesideOp;

impl SideEffects for BesideOp {
    fn has_side_effects(&self, _: &Context) -> bool {
        true
    }
}

#[ods::def_op(name = "t.elsewhere")]
struct ElsewhereOp;

#[pliron::derive::op_interface_impl]
impl SideEffects for ElsewhereOp {
    fn has_side_effects(&self, _: &Context) -> bool {
        true
    }
}

#[test]
fn each_way_to_write_the_methods_registers_them() {
    let ctx = &mut Context::new();
    let ops: [&dyn Op; 3] = [&InsideOp::new(ctx), &BesideOp::new(ctx), &ElsewhereOp::new(ctx)];
    assert!(ops.iter().all(|op| op_cast::<dyn SideEffects>(*op).is_some_and(|op| op.has_side_effects(ctx))));
}
