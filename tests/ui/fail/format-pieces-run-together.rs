use ods::{def_attr, def_op, def_type};

#[def_op(name = "t.add", ins(lhs: AnyType, rhs: AnyType), format($lhs "" $rhs))]
struct AddOp;

#[def_type(name = "t.array", format("<" $size "" "x" ">"))]
struct ArrayType {
    size: u32,
}

#[def_attr(name = "t.size", format($0 ""))]
struct SizeAttr(u32);

fn main() {}
