use ods::{def_attr, def_op, def_type};

#[def_op(name = "t.alloc", ins(align: Attr<U32Attr>, align: Attr<U64Attr>))]
struct AllocOp;

#[def_op(name = "t.load", ins(#[key = "t_flag"] atomic: Flag, #[key = "t_flag"] volatile: Flag))]
struct LoadOp;

#[def_attr(name = "t.range", format("<" struct(params) ">"))]
struct RangeAttr {
    low: u32,
    #[param(key = "low")]
    high: u32,
}

#[def_type(name = "t.matrix")]
struct MatrixType {
    size: u32,
    size: u32,
}

fn main() {}
