use ods::{def_attr, def_op, def_type};

#[def_op(ins(arg: AnyType))]
struct SinkOp;

#[def_op]
struct NopOp;

#[def_type]
struct TokenType;

#[def_attr]
struct SizeAttr(u32);

fn main() {}
