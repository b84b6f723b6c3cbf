use ods::def_op;
use ods_ui::classes::{Binary, Listing};

#[def_op(name = "t.add", class(Binary))]
struct AddOp;

#[def_op(name = "t.sub", class(Binary(sign = minus)))]
struct SubOp;

#[def_op(name = "t.mul", class(Binary(sign = "by", operand = String)))]
struct MulOp;

// The class's format is at fault for what this op adds.
#[def_op(name = "t.fma", class(Binary(sign = ",")), ins(addend: AnyType))]
struct FmaOp;

#[def_op(name = "t.call", class(Listing(after = ",")))]
struct CallOp;

fn main() {}
