use ods::def_op;

#[def_op(name = "t.if", regions(then: Region, otherwise: Region), format($then))]
struct IfOp;

#[def_op(name = "t.while", regions(before: Region, after: Region), format($after "while" $before))]
struct WhileOp;

#[def_op(
    name = "t.try",
    regions(catch: Optional<Region>, finally: Optional<Region>),
    format(oilist("catch" $catch | "finally" $finally)),
)]
struct TryOp;

fn main() {}
