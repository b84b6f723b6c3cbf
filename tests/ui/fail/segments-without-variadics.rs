use ods::def_op;

#[def_op(name = "t.add", ins(lhs: AnyType, rhs: AnyType), traits(OperandSegmentInterface))]
struct AddOp;

#[def_op(name = "t.neg", ins(arg: AnyType), traits(NOpdsInterface<2>, OneResultInterface))]
struct NegOp;

fn main() {}
