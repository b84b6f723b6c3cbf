use ods::def_op;

#[def_op(name = "t.neg", ins(arg: AnyType), format($arg ":" type($arg))]
struct NegOp;

fn main() {}
