use ods::def_constraint;
use pliron::context::Context;
use pliron::r#type::TypeHandle;

#[def_constraint]
fn wordless(_: &Context, _: TypeHandle) -> bool {
    true
}

#[def_constraint("anything")]
fn no_context(_: TypeHandle) -> bool {
    true
}

#[def_constraint("anything")]
fn no_verdict(_: &Context, _: TypeHandle) -> u32 {
    0
}

#[def_constraint("anything")]
fn by_value(_: &Context, _: TypeHandle, _size: u32) -> bool {
    true
}

#[def_constraint("anything")]
fn _1(_: &Context, _: TypeHandle) -> bool {
    true
}

#[def_constraint("anything")]
struct NoFunction;

fn main() {}
