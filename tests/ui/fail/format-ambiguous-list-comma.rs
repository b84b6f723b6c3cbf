use ods::{def_op, def_type};
use ods_ui::asm;

#[def_op(name = "t.call", ins(args: Variadic<AnyType>, callee: AnyType), format($args "," $callee))]
struct CallOp;

#[def_op(
    name = "t.pack",
    ins(items: Variadic<AnyType>, last: AnyType),
    syntax(asm: "pack" typed($items) "," typed($last)),
)]
struct PackOp;

#[def_type(name = "t.tensor", format("<" $sizes "," $rank ">"))]
struct TensorType {
    sizes: Vec<u32>,
    rank: u32,
}

fn main() {}
