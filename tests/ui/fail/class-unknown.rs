use ods::{def_class, def_op};

#[def_class(ins(arg: AnyType))]
struct Unary;

#[def_op(name = "t.neg", class(Unray))]
struct NegOp;

fn main() {}
