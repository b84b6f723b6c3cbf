use ods::def_op;
use pliron::opts::dce::SideEffects;

#[def_op(name = "t.print", traits(SideEffects))]
struct PrintOp;

fn main() {}
