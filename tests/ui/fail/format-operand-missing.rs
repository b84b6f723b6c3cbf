use ods::{def_op, def_param, def_type};
use ods_ui::asm;
use pliron::r#type::TypeHandle;

#[def_op(name = "t.add", ins(lhs: AnyType, rhs: AnyType), format($lhs))]
struct AddOp;

#[def_op(name = "t.sub", ins(lhs: AnyType, rhs: AnyType), syntax(asm: "sub" typed($lhs)))]
struct SubOp;

#[def_type(name = "t.array", format("<" $size ">"))]
struct ArrayType {
    size: u32,
    element: TypeHandle,
}

#[def_param]
enum Bound {
    #[format("below")]
    Below(u32),
}

fn main() {}
