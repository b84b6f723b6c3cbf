use ods::{def_attr, def_op};

#[def_op(name = "t.a", ins(arg: AnyType), format(type(arg)))]
struct AOp;

#[def_op(name = "t.b", ins(value: AnyType), format(value))]
struct BOp;

#[def_op(name = "t.c", ins(arg: AnyType), format(type(typed($arg)) type() $ "x"))]
struct COp;

#[def_op(name = "t.d", ins(arg: AnyType), format(functional-type($arg) oilist attr-dict(never) custom($arg)))]
struct DOp;

#[def_op(name = "t.e", ins(arg: AnyType), format(ref($arg) struct($arg)))]
struct EOp;

#[def_op(name = "t.f", ins(arg: AnyType), regions(body: Region), format(custom<D>(ref($arg), $body) $arg))]
struct FOp;

#[def_op(name = "t.g", syntax("g"))]
struct GOp;

#[def_attr(name = "t.a", format("<" struct($a, assign = "is") struct($b, keys = snake) struct($c, asign = ":") ">"))]
struct AAttr {
    a: u32,
    b: u32,
    c: u32,
}

#[def_attr(name = "t.b", format("<" struct($a, qualified($b)) attr-dict ">"))]
struct BAttr {
    #[param(key = "two words")]
    a: u32,
    b: u32,
}

fn main() {}
