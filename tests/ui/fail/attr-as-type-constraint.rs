use ods::{def_attr, def_op};

#[def_attr(name = "t.size")]
struct SizeAttr(u32);

#[def_op(name = "t.alloc", ins(size: SizeAttr))]
struct AllocOp;

#[def_op(name = "t.print", ins(text: StringAttr))]
struct PrintOp;

#[def_op(name = "t.either", ins(arg: AnyOf<I32, SizeAttr>))]
struct EitherOp;

#[def_op(name = "t.count", outs(count: Attr<U32Attr>))]
struct CountOp;

#[def_op(name = "t.name", outs(name: StringAttr))]
struct NameOp;

fn main() {}
