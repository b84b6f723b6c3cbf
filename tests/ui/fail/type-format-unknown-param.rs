use ods::{def_param, def_type};
use pliron::r#type::TypeHandle;

#[def_type(name = "t.array", format("<" $szie "x" $element ">"))]
struct ArrayType {
    size: u32,
    element: TypeHandle,
}

#[def_param]
enum Bound {
    #[format("below" $limit)]
    Below { value: u32 },
}

fn still_usable(ty: &ArrayType) -> u32 {
    ty.size()
}

fn main() {}
