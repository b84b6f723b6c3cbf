use ods::{def_op, def_type};

#[def_op(name = "t.alloc", ins(align: Optional<Attr<U32Attr>>), format("align" $align))]
struct AllocOp;

#[def_type(name = "t.pointer", format("<" "in" $space ">"))]
struct PointerType {
    space: Option<u32>,
}

fn main() {}
