use ods::def_op;
use pliron::builtin::attributes::IntegerAttr;
use pliron::context::Context;

fn copy(_: &Context, value: &IntegerAttr) -> Option<IntegerAttr> {
    Some(value.clone())
}

#[def_op(name = "t.a", ins(arg: AnyType), fold = copy(arg))]
struct AOp;

#[def_op(name = "t.b", ins(strict: Flag), outs(res: AnyType), fold = copy(type(strict)), adaptor)]
struct BOp;

#[def_op(name = "t.c", ins(arg: AnyType), outs(res: AnyType), fold = |ctx| None)]
struct COp;

#[def_op(name = "t.d", ins(lhs: AnyType, rhs: AnyType), outs(res: AnyType), fold = copy(lhs, rhs))]
struct DOp;

#[def_op(name = "t.e", ins(arg: AnyType), outs(res: AnyType), fold = takes_a_number(arg))]
struct EOp;

fn takes_a_number(_: &Context, _: u64) -> Option<IntegerAttr> {
    None
}

#[def_op(name = "t.f", outs(res: AnyType), fold = gives_a_number())]
struct FOp;

fn gives_a_number(_: &Context) -> u64 {
    0
}

fn main() {}
