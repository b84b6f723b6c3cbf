use ods::def_op;

#[def_op(name = "t.neg", ins(value: AnyType), outs(value: AnyType), format($value ":" type($value)))]
struct NegOp;

fn main() {}
