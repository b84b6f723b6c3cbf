use ods::def_op;

#[def_op(name = "t.pair", outs(first: TypeOf<second>, second: TypeOf<first>), format())]
struct PairOp;

#[def_op(name = "t.any", outs(res: TypeOf<res>))]
struct AnyOp;

fn main() {}
