use ods::{def_class, def_op, def_type};

#[def_op(name = "t.neg", ins(arg: AnyType), format($arg ":" tpye($arg) attr_dict))]
struct NegOp;

#[def_op(name = "t.cast", ins(arg: AnyType), format($arg to type($arg)))]
struct CastOp;

#[def_class(format(functional_type(operands, results)))]
struct Functional;

#[def_type(name = "t.array", format("<" strcut(params) ">"))]
struct ArrayType {
    size: u32,
}

fn main() {}
