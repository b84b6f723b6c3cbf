//! Tiny's ops. Every value is an `i64`.

use llvm_dialect::types::PointerType;
use ods::{def_enum, def_op};

/// What a `tiny.binary` computes.
#[def_enum(name = "tiny.operator")]
pub enum Operator {
    /// `+`
    Add,
    /// `-`
    Sub,
    /// `*`
    Mul,
    /// `%`
    Rem,
}

/// A literal.
#[def_op(name = "tiny.number", ins(value: Attr<I64Attr>), outs(res: I64), traits(Pure), format($value))]
pub struct NumberOp;

/// Arithmetic that wraps.
#[def_op(
    name = "tiny.binary",
    ins(operator: Attr<Operator>, lhs: I64, rhs: I64),
    outs(res: I64),
    traits(NoMemoryEffect),
    format($operator $lhs "," $rhs),
)]
pub struct BinaryOp;

/// A variable, which starts at zero.
#[def_op(name = "tiny.variable", outs(res: PointerType), traits(Allocates), format(":" type($res)))]
pub struct VariableOp;

/// Reads a variable.
#[def_op(name = "tiny.get", ins(variable: PointerType), outs(res: I64), traits(Reads), format($variable))]
pub struct GetOp;

/// Assigns to a variable.
#[def_op(name = "tiny.set", ins(variable: PointerType, value: I64), traits(Writes), format($variable "=" $value))]
pub struct SetOp;

/// Prints a number on a line of its own.
#[def_op(name = "tiny.print", ins(value: I64), format($value))]
pub struct PrintOp;

/// Runs `body` for as long as `variable` is not zero.
#[def_op(
    name = "tiny.while",
    ins(variable: PointerType),
    regions(body: Region(blocks = 1, terminator = RepeatOp)),
    traits(SingleBlock),
    format($variable $body),
)]
pub struct WhileOp;

/// Ends the body of a loop.
#[def_op(name = "tiny.repeat", traits(Terminator, HasParent<WhileOp>), format(""))]
pub struct RepeatOp;

/// Ends the program.
#[def_op(name = "tiny.exit", traits(ReturnLike), format(""))]
pub struct ExitOp;
