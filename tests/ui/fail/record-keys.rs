use ods::{def_attr, def_enum, def_type};
use ods_ui::asm;

#[def_attr(name = "t.a", format("a"), builder = make)]
enum AAttr {
    #[format = "one"]
    One,
}

#[def_type(name = "t.a", identity = derived, syntax(asm: separator(",")))]
struct AType;

#[def_type(name = "t.b", syntax(asm: supplied(ods::Start::Word)))]
struct BType;

#[def_enum(flags = u8, syntax(asm: separator(",")), syntax(asm: separator("")))]
enum Access {
    Read = 1,
}

fn main() {}
