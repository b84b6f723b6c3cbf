use ods::{def_class, def_op};

#[def_class(class(Second))]
struct First;

#[def_class(class(First))]
struct Second;

#[def_op(name = "t.nop", class(First))]
struct NopOp;

#[def_class(params(base), class(#base))]
struct Derived;

#[def_class(params(base = Looped), class(Derived(base = #base)))]
struct Looped;

#[def_op(name = "t.loop", class(Looped))]
struct LoopOp;

fn main() {}
