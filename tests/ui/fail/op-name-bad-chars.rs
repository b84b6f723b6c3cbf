use ods::{def_attr, def_enum, def_op, def_type};

#[def_op(name = "t.add-one")]
struct AddOneOp;

#[def_op(name = "t.intr.abs")]
struct AbsOp;

#[def_op(name = t.sub)]
struct SubOp;

#[def_type(name = "t.2d")]
struct PlaneType;

#[def_attr(name = "t.größe")]
struct SizeAttr(u32);

#[def_enum(name = "t.")]
enum Mode {
    Fast,
}

#[def_type(name = t.token)]
struct TokenType;

fn main() {}
