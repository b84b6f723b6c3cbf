//! Structured control flow, besides `scf.for` and `scf.if`.

use ods::def_op;

use super::five::{ForOp, IfOp};

/// Gives values to the op around it.
#[def_op(
    name = "scf.yield",
    ins(values: Variadic<AnyType>),
    traits(Pure, ReturnLike, HasParent<ForOp, IfOp, WhileOp>),
    format(($values^ ":" type($values))?),
)]
pub struct YieldOp;

/// Runs `before`, and then `after` and `before` again for as long as the condition holds.
#[def_op(
    name = "scf.while",
    ins(inits: Variadic<AnyType>),
    outs(results: Variadic<AnyType>),
    regions(
        before: Region(
            blocks = 1,
            args(before_arguments: Variadic<TypeOf<inits>>),
            terminator = ConditionOp,
            yields(condition: I1, forwarded: Variadic<TypeOf<results>>),
        ),
        after: Region(
            blocks = 1,
            args(after_arguments: Variadic<TypeOf<results>>),
            terminator = YieldOp,
            yields(yielded: Variadic<TypeOf<inits>>),
        ),
    ),
    traits(RecursiveEffects),
    format("(" $inits ")" ":" functional-type($inits, $results) $before "do" $after),
)]
pub struct WhileOp;

/// Decides whether an `scf.while` goes on.
#[def_op(
    name = "scf.condition",
    ins(condition: I1, values: Variadic<AnyType>),
    traits(Pure, Terminator, HasParent<WhileOp>),
    format("(" $condition ")" ($values^ ":" type($values))?),
)]
pub struct ConditionOp;
