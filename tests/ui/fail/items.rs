use ods::{def_attr, def_class, def_enum, def_op, def_type};
use pliron::context::Context;

#[def_op(name = "t.a")]
struct AOp {
    arg: u32,
}

#[def_op(name = "t.b")]
enum BOp {}

#[def_class]
struct Generic<T>;

#[def_type(name = "t.a")]
struct AType<T>(#[param(copy)] T);

#[def_type(name = "t.b")]
enum BType {
    One,
}

#[def_attr(name = "t.a")]
fn a_attr() {}

#[def_attr(name = "t.b")]
enum BAttr {}

#[def_enum]
enum WithData {
    One(u32),
}

fn still_usable(ctx: &mut Context) -> AOp {
    AOp::new(ctx)
}

fn main() {}
