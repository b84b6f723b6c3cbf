use ods::{def_class, def_op};
use pliron::builtin::op_interfaces::SameOperandsType;

#[def_op(name = "t.add", ins(lhs: AnyType, rhs: AnyType), traits(Comutative))]
struct AddOp;

#[def_op(name = "t.global", traits(Symbl), format($sym_name))]
struct GlobalOp;

#[def_op(name = "t.zero", outs(res: I32), traits(OneResultInterfac))]
struct ZeroOp;

#[def_op(name = "t.cmp", ins(lhs: AnyType, rhs: AnyType), traits(SameOperandType))]
struct CmpOp;

#[def_class(traits(Puer))]
struct Harmless;

#[def_op(name = "t.nop", traits(impl Pure))]
struct NopOp;

fn main() {}
