use ods::{def_attr, def_enum, def_op, def_param, def_type};

#[def_op(name = "t.a", ins(a: Optional<Attr<U32Attr>>, b: Attr<U32Attr>), format($a $b))]
struct AOp;

#[def_op(name = "t.b", ins(a: Flag, b: Flag), format(oilist("fast" $a | "fast" $b)))]
struct BOp;

#[def_op(name = "t.c", ins(a: Flag), format((";" $a^)?))]
struct COp;

#[def_op(name = "t.d", ins(a: Flag), format(($a^)?))]
struct DOp;

#[def_op(name = "t.e", ins(a: Attr<U32Attr>, b: AnyType), format(struct($a) "," $b))]
struct EOp;

#[def_param(format($0))]
struct Sizes(Vec<u32>);

#[def_attr(name = "t.a", format("<" $0 "," $1 ">"))]
struct AAttr(Sizes, u32);

#[def_attr(name = "t.b", format("<" $0 ">"))]
struct BAttr(Option<Vec<Sizes>>);

#[def_type(name = "t.a", format(("(" $0^ ")")?))]
struct AType(Option<u32>);

#[def_param]
enum Number {
    #[format($0)]
    Small(u8),
    #[format($0)]
    Large(u64),
}

#[def_enum]
enum Order {
    #[format("up")]
    Ascending,
    #[format("up")]
    Descending,
}

#[def_enum(name = "t.mode")]
enum Mode {
    #[format()]
    Usual,
    Fast,
}

#[def_op(name = "t.f", ins(volatile: Flag, address: AnyType), format($volatile $address))]
struct FOp;

#[def_op(name = "t.g", ins(items: Variadic<AnyType>), format(($items)* "end"))]
struct GOp;

#[def_op(name = "t.h", format(attr-dict "#"))]
struct HOp;

fn main() {}
