use ods::{def_attr, def_op};
use ods_ui::asm;

#[def_op(name = "t.alloc", ins(align: Attr<U32Attr>), syntax(asm: "alloc"))]
struct AllocOp;

#[def_op(name = "t.pad", ins(by: Attr<U32Attr>), format(omit($by)))]
struct PadOp;

#[def_attr(name = "t.size", format(omit($0)), syntax(asm: "size" omit($0)))]
struct SizeAttr(u32);

fn main() {}
