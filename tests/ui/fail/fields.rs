use ods::def_op;

#[def_op(name = "t.a", ins(a, b: 32, 0: AnyType, c: AnyOf<I32 I64>), outs(d: Optional, e: AnyType where 1))]
struct AOp;

#[def_op(name = "t.b", ins(a: Region, b: Successor), regions(c: Regoin), successors(d: AnyType))]
struct BOp;

#[def_op(
    name = "t.c",
    ins(
        #[key = "t_a"]
        a: AnyType,
        #[key = b]
        b: Flag,
        #[accessor]
        c: AnyType,
        #[acessor = e]
        d: AnyType,
        #[rustfmt::skip]
        e: AnyType,
        #[type_accessor = f_type]
        f: AnyInteger,
    )
)]
struct COp;

#[def_op(
    name = "t.d",
    regions(
        a: Region where AnyType,
        b: Region(blocks = 2..=1),
        c: Variadic<Region(terminator = AOp)>,
        d: Region(args(x: Variadic<AnyType>, y: Optional<AnyType>)),
        f: Region(terminator = AOp, implicit_terminator = AOp),
    ),
    successors(e: Successor(p, q)),
)]
struct DOp;

fn main() {}
