use ods::def_op;

#[def_op(name = "t.a", ins(lhs: AnyType, rhs: AnyType), builders(new(lhs), twice(lhs, lhs, rhs), 0))]
struct AOp;

#[def_op(name = "t.b", regions(body: Region), builders(new(body)))]
struct BOp;

#[def_op(name = "t.c", builders(new, new))]
struct COp;

fn main() {}
