use ods::def_op;
use ods_ui::asm;

#[def_op(name = "t.cast", ins(arg: AnyType), outs(res: AnyType, copy: TypeOf<res>), format($arg))]
struct CastOp;

// An operand may be defined further down, so its type must be in the text.
#[def_op(name = "t.neg", ins(arg: AnyType), outs(res: TypeOf<arg>), format($arg))]
struct NegOp;

#[def_op(name = "t.abs", ins(arg: AnyType), syntax(asm: "abs" $arg))]
struct AbsOp;

#[def_op(
    name = "t.copy",
    ins(arg: AnyType, long: Flag),
    outs(res: TypeOf<arg>),
    format(("[" $long^ typed($arg) "]"):($arg)?),
)]
struct CopyOp;

mod untyped {
    pub const SYNTAX: ods::Syntax = ods::Syntax { name: "untyped", ..ods::PLIRON };
}

#[def_op(name = "t.not", ins(arg: AnyType), outs(res: TypeOf<arg>), syntax(untyped: "not" $arg))]
struct NotOp;

fn main() {}
