use ods::{def_class, def_op};
use pliron::context::Context;
use pliron::value::Value;

#[def_op(name = "t.add", ins(lhs: AnyType, lhs: AnyType), format($lhs "," $lhs))]
struct AddOp;

#[def_class(ins(arg: AnyType, arg: AnyType))]
struct Binary;

#[def_op(name = "t.br", ins(args: AnyType), successors(dest: Successor(args)))]
struct BrOp;

fn still_usable(ctx: &mut Context, value: Value) -> AddOp {
    AddOp::new(ctx, value, value)
}

fn main() {}
