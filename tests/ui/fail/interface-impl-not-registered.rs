use ods::def_op;
use pliron::context::Context;
use pliron::opts::dce::SideEffects;

// Registered with `impl`, but never written.
#[def_op(name = "t.print", traits(impl SideEffects))]
struct PrintOp;

// Written by hand, although the declaration implements it.
#[def_op(name = "t.nop", traits(Pure))]
struct NopOp;

impl SideEffects for NopOp {
    fn has_side_effects(&self, _: &Context) -> bool {
        true
    }
}

fn main() {}
