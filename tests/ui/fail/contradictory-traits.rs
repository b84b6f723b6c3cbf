use ods::def_op;

#[def_op(name = "t.cast", ins(arg: AnyInteger), outs(res: AnyFloat), traits(SameOperandsAndResultType))]
struct CastOp;

#[def_op(name = "t.select", ins(a: AnyType, b: I32, c: I64), traits(SameTypeOperands))]
struct SelectOp;

#[def_op(name = "t.neg", ins(arg: AllOf<AnyInteger, F32>))]
struct NegOp;

#[def_op(name = "t.store", ins(address: AnyType), traits(Pure, Writes<address>))]
struct StoreOp;

fn main() {}
