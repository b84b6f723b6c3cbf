use ods::def_op;

#[def_op(name = "t.add", ins(lhs: AnyType, rhs: AnyType), format($lhs ", $rhs))]
struct AddOp;

fn main() {}
