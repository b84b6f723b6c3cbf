use ods::def_op;
use pliron::context::Context;
use pliron::value::Value;

#[def_op(
    name = "select",
    ins(condition: I1, yes: AnyType, no: TypeOf<yse>, fast: Flag = true),
    outs(res: TypeOf<yes>),
    traits(Puer),
    format($condition "?" $yes ":" $no ":" type($rse)),
    verify = missing,
)]
struct SelectOp;

fn still_usable(ctx: &mut Context, value: Value) -> Value {
    SelectOp::new(ctx, value, value, value).res(ctx)
}

fn main() {}
