use ods::{def_attr, def_class, def_enum, def_op, def_type};
use pliron::context::Context;
use pliron::value::Value;

#[def_op(name = "t.neg", ins(arg: AnyType), otus(res: TypeOf<arg>), format($arg ":" type($res)))]
struct NegOp;

#[def_op(name = "t.sink", operands(arg: AnyType), format($arg))]
struct SinkOp;

#[def_op(name = "t.nop", summary = "Does nothing")]
struct NopOp;

#[def_op(name = "t.scope", regions(body: Region(block = 1)))]
struct ScopeOp;

#[def_class(ins(arg: AnyType), trais(Pure))]
struct Unary;

#[def_op(name = "t.use", class(Unary), format($arg))]
struct UseOp;

#[def_type(nmae = "t.array")]
struct ArrayType {
    #[param(defualt = 1)]
    size: u32,
}

#[def_attr(name = "t.size", fromat("<" $0 ">"))]
struct SizeAttr(u32);

#[def_enum(flag = u8)]
enum Access {
    Read = 1,
}

fn still_usable(op: NegOp, ctx: &Context) -> Value {
    op.res(ctx)
}

fn main() {}
