use ods::def_op;

#[def_op(name = "t.call", ins(#[key = "builtin_operand_segment_sizes"] sizes: Attr<VecAttr>))]
struct CallOp;

#[def_op(name = "t.load", ins(#[key = "is volatile"] volatile: Flag))]
struct LoadOp;

fn main() {}
