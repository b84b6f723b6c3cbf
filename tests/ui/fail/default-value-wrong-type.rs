use ods::{def_attr, def_op, def_type};

#[def_op(name = "t.alloc", ins(align: Attr<U32Attr> = true))]
struct AllocOp;

#[def_op(name = "t.pad", ins(by: Attr<U32Attr> = "eight"))]
struct PadOp;

#[def_type(name = "t.pointer")]
struct PointerType {
    #[param(default = true)]
    space: u32,
}

#[def_op(name = "t.load", ins(a: Optional<Attr<U32Attr>> = 1, b: Flag = true, c: AnyType = 0))]
struct LoadOp;

#[def_attr(name = "t.size")]
struct SizeAttr(#[param(default = 1)] Option<u32>);

fn main() {}
