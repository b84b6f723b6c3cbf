//! Exception handling, by landing pads and by funclets.
//!
//! The rules that tie pads, edges and the personality together are checked with the whole function.

use ods::{def_class, def_op};

use crate::{
    constraints::{AnyValue, Token},
    directives::Clauses,
    ll,
    op_interfaces::TerminatorValue,
    rules,
};

/// The first instruction of a block that exceptions enter.
#[def_class(verify = rules::pad_comes_first)]
struct Pad;

/// A pad that begins a funclet, and gives the token that names it.
#[def_class(
    params(keyword),
    class(Pad),
    ins(
        /// The enclosing pad, or the zero token.
        parent: Exactly<Token>,
        /// What the personality function needs to know.
        args: Variadic<AnyType>,
    ),
    outs(res: Exactly<Token>),
    format("within" $parent " [" $args "]"),
    syntax(ll: #keyword "within" $parent " [" typed($args) "]"),
)]
struct FuncletPad;

/// Receives the exception that an invoke's target threw.
#[def_op(
    name = "llvm.landingpad",
    class(Pad),
    ins(
        /// Constants: a pointer catches that type, and an array filters by its types.
        clauses: Variadic<AnyValue>,
        /// The block is entered for every exception.
        cleanup: Flag,
    ),
    outs(res: AnyValue),
    builders(new(res, clauses, cleanup)),
    format($cleanup " [" $clauses "]" ":" type($res)),
    syntax(ll: "landingpad" type($res) $cleanup custom<Clauses>(typed($clauses))),
)]
pub struct LandingPadOp;

/// Goes on unwinding with what a landing pad received.
#[def_op(
    name = "llvm.resume",
    ins(exception: AnyValue),
    traits(Terminator),
    format($exception),
    syntax(ll: "resume" typed($exception)),
)]
pub struct ResumeOp;

/// Offers an exception to each handler. If none takes it, it goes to `unwind_dest` or else the caller.
///
/// A [`TerminatorResultOp`](super::TerminatorResultOp) just before it yields the handlers' parent token.
#[def_op(
    name = "llvm.catchswitch",
    class(Pad),
    ins(
        /// The enclosing pad, or the zero token.
        parent: Exactly<Token>,
    ),
    successors(handlers: Variadic<Successor(handler_operands)>, unwind_dest: Optional<Successor(unwind_operands)>),
    format("within" $parent " [" $handlers "]" ("unwind" $unwind_dest^)?),
    syntax(ll: "catchswitch" "within" $parent " [" ("label" $handlers),* "]" "unwind" ("label" $unwind_dest^):("to" "caller")?),
    data(TerminatorValue { first_edge_only: false, typed_by: None }),
)]
pub struct CatchSwitchOp;

/// Begins a handler of a [`CatchSwitchOp`].
#[def_op(name = "llvm.catchpad", class(FuncletPad(keyword = "catchpad")))]
pub struct CatchPadOp;

/// Begins code that runs while an exception passes.
#[def_op(name = "llvm.cleanuppad", class(FuncletPad(keyword = "cleanuppad")))]
pub struct CleanupPadOp;

/// Ends the handler `pad`, and with it the exception.
#[def_op(
    name = "llvm.catchret",
    ins(pad: Exactly<Token>),
    successors(dest: Successor(dest_operands)),
    format("from" $pad "to" $dest),
    syntax(ll: "catchret" "from" $pad "to" "label" $dest),
)]
pub struct CatchRetOp;

/// Ends the cleanup `pad`. The exception goes on to `unwind_dest` or else the caller.
#[def_op(
    name = "llvm.cleanupret",
    ins(pad: Exactly<Token>),
    successors(unwind_dest: Optional<Successor(unwind_operands)>),
    format("from" $pad ("unwind" $unwind_dest^)?),
    syntax(ll: "cleanupret" "from" $pad "unwind" ("label" $unwind_dest^):("to" "caller")?),
)]
pub struct CleanupRetOp;
