use ods::{def_op, def_type};
use ods_ui::asm;
use pliron::context::Context;

#[def_op(name = "t.nop", format("now"))]
struct NopOp;

impl pliron::printable::Printable for NopOp {
    fn fmt(&self, _: &Context, _: &pliron::printable::State, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("t.nop")
    }
}

#[def_op(name = "t.a", format("a"), format("b"), syntax(asm: "a"), syntax(asm: "b"))]
struct AOp;

#[def_type(name = "t.token", syntax(asm: "token"), syntax(asm: "tok"))]
struct TokenType;

fn main() {}
