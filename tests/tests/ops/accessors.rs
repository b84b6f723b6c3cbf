use pliron::basic_block::BasicBlock;
use pliron::builtin::op_interfaces::{BranchOpInterface, OneResultInterface, OperandNOfType};
use pliron::builtin::types::{IntegerType, Signedness};
use pliron::context::Context;
use pliron::op::{Op, op_cast, op_impls};
use pliron::opts::dce::SideEffects;
use pliron::r#type::Typed;
use pliron::value::Value;

use crate::dialect::*;

/// An `i32`, another, and an `i64`.
fn values(ctx: &mut Context) -> [Value; 3] {
    let types = [32, 32, 64].map(|width| IntegerType::get(ctx, width, Signedness::Signless).into());
    let block = BasicBlock::new(ctx, None, types.to_vec());
    [0, 1, 2].map(|index| block.deref(ctx).get_argument(index))
}

#[test]
fn a_builder_infers_the_result_and_takes_flags_by_name() {
    let ctx = &mut Context::new();
    let [a, b, _] = values(ctx);
    let add = AddOp::new(ctx, a, b).with_nsw(ctx, true);
    assert_eq!((add.lhs(ctx), add.rhs(ctx), add.nsw(ctx)), (a, b, true));
    assert_eq!(add.result_type(ctx), a.get_type(ctx));
    assert!(!op_cast::<dyn SideEffects>(&add).unwrap().has_side_effects(ctx));
    assert_eq!(add.adapt(ctx, &["left", "right"]).rhs, "right");
    add.set_nsw(ctx, false);
    assert!(add.get_attr_t_add_nsw(ctx).is_none());
}

#[test]
fn setters_keep_segments_right() {
    let ctx = &mut Context::new();
    let [a, b, w] = values(ctx);
    let mix = MixOp::new(ctx, vec![a], b, vec![]).with_last(ctx, w);
    mix.set_first(ctx, vec![b, a, w]);
    assert_eq!((mix.first(ctx), mix.middle(ctx), mix.last(ctx)), (vec![b, a, w], b, Some(w)));
    mix.set_last(ctx, None);
    assert_eq!((mix.last(ctx), mix.width(ctx), mix.note(ctx)), (None, 8, None));
    assert_eq!(mix_op_attr_names::ATTR_KEY_T_NOTE.to_string(), "t_note");
    assert!(!op_impls::<dyn OperandNOfType<1, IntegerType>>(&mix), "`middle` has no fixed position");
    ods::verify_op_alone(mix.get_operation(), ctx).unwrap();
}

#[test]
fn successors_carry_their_operands() {
    let ctx = &mut Context::new();
    let [a, b, w] = values(ctx);
    let [one, two] = [(); 2].map(|()| BasicBlock::new(ctx, None, vec![]));
    let switch = SwitchOp::new(ctx, a, one, vec![b], vec![two, one], vec![vec![], vec![a]]);
    switch.add_successor_operand(ctx, 1, w);
    assert_eq!(switch.case_operands(ctx), [vec![w], vec![a]]);
    assert_eq!(switch.successor_operands(ctx, 0), [b]);
}

#[test]
fn a_field_may_be_named_ctx() {
    let ctx = &mut Context::new();
    let [a, ..] = values(ctx);
    let call = CallOp::checked(ctx, vec![a], "f".try_into().unwrap()).unwrap();
    assert_eq!(call.ctx(ctx), [a]);
}
