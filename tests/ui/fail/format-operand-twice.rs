use ods::{def_attr, def_op};

#[def_op(name = "t.neg", ins(arg: AnyType), format($arg "," $arg))]
struct NegOp;

#[def_op(name = "t.abs", ins(arg: AnyType), format(typed($arg) ":" type($arg)))]
struct AbsOp;

#[def_op(name = "t.nop", format(attr-dict "and" attr-dict))]
struct NopOp;

#[def_attr(name = "t.size", format("<" $0 "," $0 ">"))]
struct SizeAttr(u32);

fn main() {}
