use ods::def_op;
use ods_ui::asm;

#[def_op(name = "t.add", ins(lhs: AnyType, rhs: AnyType), format($lhs "," $rsh))]
struct AddOp;

#[def_op(name = "t.neg", ins(arg: AnyType), syntax(asm: "neg" typed($value)))]
struct NegOp;

#[def_op(name = "t.nop", format(params))]
struct NopOp;

#[def_op(name = "t.halt", format($code))]
struct HaltOp;

fn main() {}
