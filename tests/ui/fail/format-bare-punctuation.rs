use ods::{def_attr, def_enum, def_op};

#[def_op(name = "t.add", ins(lhs: AnyType, rhs: Optional<AnyType>), format($lhs, ("and" $rhs^)?))]
struct AddOp;

#[def_op(name = "t.cast", ins(arg: AnyType), outs(res: AnyType), format($arg -> type($res)))]
struct CastOp;

#[def_op(name = "t.call", ins(args: Variadic<AnyType>), format(($args)))]
struct CallOp;

#[def_op(name = "t.return", ins(value: Optional<AnyType>), format($value?))]
struct ReturnOp;

#[def_op(name = "t.sub", ins(lhs: AnyType, rhs: AnyType), format("$lhs `,` $rhs"))]
struct SubOp;

#[def_op(name = "t.mul", ins(lhs: AnyType, rhs: AnyType), format($lhs "×" $rhs))]
struct MulOp;

#[def_attr(name = "t.list", format([$0]))]
struct ListAttr(Vec<u32>);

#[def_enum]
enum Sign {
    #[format(+)]
    Plus,
}

fn main() {}
