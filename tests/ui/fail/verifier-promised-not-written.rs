use ods::{def_op, def_type};

#[def_op(name = "t.a", verify = verify_a)]
struct AOp;

#[def_op(name = "t.b", verify)]
struct BOp;

#[def_op(name = "t.c", verify = )]
struct COp;

#[def_type(name = "t.token", verify = Self::check)]
struct TokenType;

fn main() {}
