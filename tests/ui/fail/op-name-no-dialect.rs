use ods::{def_attr, def_enum, def_op, def_type};

#[def_op(name = "add")]
struct AddOp;

#[def_type(name = "token")]
struct TokenType;

#[def_attr(name = "size")]
struct SizeAttr(u32);

#[def_enum(name = "mode")]
enum Mode {
    Fast,
}

fn main() {}
