use ods::{def_class, def_op};

#[def_op(name = "t.a" ins(arg: AnyType) format($arg))]
struct AOp;

#[def_op(name = "t.b", ins(lhs: AnyType rhs: AnyType), format($lhs "," $rhs))]
struct BOp;

#[def_op(name("t.c"), ins = (arg: AnyType), format = "$arg", adaptor = true)]
struct COp;

#[def_op("t.d", name = "t.d", name = "t.e")]
struct DOp;

#[def_class(name = "t.e")]
struct Named;

fn main() {}
