use ods::{def_attr, def_op, def_type};

#[def_op(name = "t.neg", ins(arg: AnyType))]
struct NegOp;

impl NegOp {
    fn arg(&self) {}
}

#[def_op(name = "t.swap", ins(old: AnyType, new: AnyType))]
struct SwapOp;

#[def_type(name = "t.array")]
struct ArrayType {
    size: u32,
}

impl ArrayType {
    fn size(&self) {}
}

#[def_attr(name = "t.change")]
struct ChangeAttr {
    new: u32,
}

fn main() {}
