use ods::{def_op, def_type};
use pliron::r#type::TypeHandle;

#[def_op(name = "t.pad", ins(by: Attr<U32Attr>), format($by ":" type($by)))]
struct PadOp;

#[def_op(name = "t.scope", regions(body: Region(args(arg: I32))), format(typed($body) $arg))]
struct ScopeOp;

#[def_op(name = "t.zero", outs(res: AnyType), format($res))]
struct ZeroOp;

#[def_op(name = "t.br", successors(dest: Successor(args)), format($dest "(" $args ")"))]
struct BrOp;

#[def_type(name = "t.box", format("<" type($element) ">"))]
struct BoxType {
    element: TypeHandle,
}

fn main() {}
