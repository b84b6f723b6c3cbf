use ods::{def_class, def_op};

#[def_op(name = "t.nop", traits(Pure, Pure))]
struct NopOp;

#[def_class(traits(OneResultInterface, OneResultInterface))]
struct Valued;

fn main() {}
