use ods::{def_constraint, def_op};
use pliron::context::Context;
use pliron::r#type::TypeHandle;

#[def_op(
    name = "t.a",
    ins(items: Variadic<AnyType>, strict: Flag),
    regions(body: Region),
    outs(a: TypeOf<items>, b: TypeOf<strict>, c: TypeOf<body>),
)]
struct AOp;

#[def_op(name = "t.b", ins(arg: AnyType, size: Attr<U32Attr> where Of<TypeOf<arg>>), outs(res: arg))]
struct BOp;

#[def_op(name = "t.c", ins(arg: Exactly<AnyInteger>), outs(res: Unlike<arg>, rest: Variadic<Like<arg>>))]
struct COp;

#[def_op(name = "t.d", ins(arg: TypeOf<I32>), successors(dest: Successor where AnyType))]
struct DOp;

#[def_op(name = "t.e", ins(size: Attr<U32Attr>), outs(res: AnyType where Named<size>))]
struct EOp;

#[def_constraint("unlike {other}")]
fn unlike(_: &Context, ty: TypeHandle, other: TypeHandle) -> bool {
    ty != other
}

#[def_constraint("like {other}")]
fn like(_: &Context, other: TypeHandle) -> Option<TypeHandle> {
    Some(other)
}

#[def_constraint("named by {_name}")]
fn named(_: &Context, _: TypeHandle, _name: &pliron::builtin::attributes::StringAttr) -> bool {
    true
}

fn main() {}
