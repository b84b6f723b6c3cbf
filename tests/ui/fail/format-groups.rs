use ods::{def_attr, def_op};

#[def_op(name = "t.a", ins(a: Optional<AnyType>, b: Optional<AnyType>), format(("with" $a^ $b^)?))]
struct AOp;

#[def_op(name = "t.b", ins(a: Optional<AnyType>, b: Optional<AnyType>), format(("with" $a^):("or" $b^)?))]
struct BOp;

#[def_op(name = "t.c", ins(a: Optional<AnyType>), format($a^))]
struct COp;

#[def_op(name = "t.d", ins(a: Flag), format("d"^ $a))]
struct DOp;

#[def_op(name = "t.e", ins(a: Optional<AnyType>, b: Optional<AnyType>), format(("with" operands^ attr-dict)?))]
struct EOp;

#[def_op(name = "t.f", ins(a: AnyType, b: Variadic<AnyType>, c: Flag), format(($a $b ("c" $c^)?),* ("x")*))]
struct FOp;

#[def_op(name = "t.g", ins(a: Variadic<AnyType>), format((custom<D>($a)),*))]
struct GOp;

#[def_op(name = "t.i", ins(a: Variadic<AnyType>), format((":" type($a)^):("(" $a ")")?))]
struct IOp;

#[def_attr(name = "t.list")]
struct ListAttr(Vec<u32>);

#[def_op(name = "t.h", ins(sizes: Attr<ListAttr> = vec![1]), format(("[" ($sizes^),* "]")?))]
struct HOp;

#[def_attr(name = "t.a", format("<" ($0),* ">"))]
struct AAttr(#[param(default = vec![1])] Vec<u32>);

fn main() {}
