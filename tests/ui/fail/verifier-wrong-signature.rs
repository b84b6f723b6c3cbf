use ods::{def_attr, def_op, def_type};
use pliron::context::Context;
use pliron::result::Result;

#[def_op(name = "t.a", verify = takes_a_reference)]
struct AOp;

fn takes_a_reference(_: &AOp, _: &Context) -> Result<()> {
    Ok(())
}

#[def_op(name = "t.b", verify = returns_a_bool)]
struct BOp;

fn returns_a_bool(_: BOp, _: &Context) -> bool {
    true
}

#[def_op(name = "t.c", verify_symbols = lacks_the_tables)]
struct COp;

fn lacks_the_tables(_: COp, _: &Context) -> Result<()> {
    Ok(())
}

#[def_op(name = "t.d", verify = |_op| Ok(()))]
struct DOp;

#[def_type(name = "t.token", verify = takes_it_by_value, intern = lacks_the_context)]
struct TokenType;

fn takes_it_by_value(_: TokenType, _: &Context) -> Result<()> {
    Ok(())
}

fn lacks_the_context(_: TokenType) {}

#[def_attr(name = "t.size", verify = true)]
struct SizeAttr(u32);

fn main() {}
