use ods::{def_attr, def_enum, def_type};

#[def_type(name = "t.token")]
struct TokenType;

#[def_type(name = "t.token")]
struct OtherType;

#[def_attr(name = "t.mode")]
struct ModeAttr(u32);

#[def_enum(name = "t.mode")]
enum Mode {
    Fast,
}

fn main() {}
