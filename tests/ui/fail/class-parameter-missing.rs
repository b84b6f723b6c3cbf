use ods::{def_class, def_op};
use pliron::context::Context;
use pliron::value::Value;

#[def_class(params(operand), ins(arg: #operand), outs(res: TypeOf<arg>), format($arg ":" type($res)))]
struct Unary;

#[def_op(name = "t.neg", class(Unary), traits(Involution))]
struct NegOp;

#[def_op(name = "t.abs", class(Unary(opernad = I32)))]
struct AbsOp;

#[def_op(name = "t.not", class(Unary(operand(I32))))]
struct NotOp;

#[def_op(name = "t.inc", class(Unary(operand = I32, operand = I64)))]
struct IncOp;

#[def_class(params(operand), ins(arg: #oprand))]
struct Sink;

#[def_op(name = "t.drop", class(Sink(operand = I32)), format($arg))]
struct DropOp;

fn still_usable(op: NegOp, ctx: &Context) -> Value {
    op.arg(ctx)
}

fn main() {}
