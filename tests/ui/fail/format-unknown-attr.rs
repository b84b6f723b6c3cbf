use ods::{def_attr, def_op};

#[def_op(name = "t.alloc", ins(align: Optional<Attr<U32Attr>>), format(("align" $algin^)?))]
struct AllocOp;

#[def_attr(name = "t.pair", format("<" $0 "," $2 ">"))]
struct PairAttr(u32, u32);

fn main() {}
