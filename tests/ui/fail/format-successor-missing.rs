use ods::def_op;

#[def_op(name = "t.cond_br", successors(yes: Successor, no: Successor), format($yes))]
struct CondBrOp;

fn main() {}
