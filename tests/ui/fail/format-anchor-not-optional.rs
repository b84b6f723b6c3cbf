use ods::{def_op, def_type};

#[def_op(name = "t.neg", ins(arg: AnyType), format(("of" $arg^)?))]
struct NegOp;

#[def_op(name = "t.load", ins(address: AnyType, volatile: Flag), format(("volatile" $volatile^ $address)?))]
struct LoadOp;

#[def_type(name = "t.array", format("<" ("of" $size^)? ">"))]
struct ArrayType {
    size: u32,
}

fn main() {}
