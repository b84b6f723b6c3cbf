use ods::{def_op, def_type};
use pliron::builtin::types::IntegerType;
use pliron::r#type::TypeHandle;

#[def_op(name = "t.alloc", ins(size: Attr<IntegerType>))]
struct AllocOp;

#[def_op(name = "t.shift", ins(by: Attr<I32>))]
struct ShiftOp;

#[def_op(name = "t.zero", ins(of: Attr<AnyFloat>))]
struct ZeroOp;

#[def_op(name = "t.pad", ins(by: Attr<U32Attr> where AnyInteger))]
struct PadOp;

#[def_type(name = "t.vector")]
struct VectorType {
    #[param(check = AnyFloat)]
    element: TypeHandle,
}

fn main() {}
