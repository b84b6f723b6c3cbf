//! `def_enum`.

use ods::{def_attr, def_enum};
use pliron::attribute::verify_attr;
use pliron::context::Context;

use crate::support::{assert_attr_text, assert_refused, parse_attr};

#[def_enum(name = "enums.rounding")]
#[derive(Default)]
enum Rounding {
    #[default]
    Nearest,
    #[format("toward" "zero")]
    Zero = 4,
    #[format("up")]
    Up,
}

#[test]
fn cases_have_their_names_or_chosen_spellings() {
    assert_attr_text(Rounding::default(), "enums.rounding Nearest");
    assert_attr_text(Rounding::Zero, "enums.rounding toward zero");
    let unknown = parse_attr(&mut Context::new(), "enums.rounding upward");
    assert_refused(unknown, "expected one of `Nearest`, `toward`, `up`, found `upward`");
}

#[test]
fn cases_convert_from_text_and_numbers() {
    assert_eq!(Rounding::ALL.map(|case| case.to_string()), ["Nearest", "toward zero", "up"]);
    assert_eq!("up".parse::<Rounding>().unwrap(), Rounding::Up);
    assert_refused("Up".parse::<Rounding>(), r#""Up" is none of Nearest, toward zero, up"#);
    assert_eq!(Rounding::try_from(5).unwrap(), Rounding::Up);
    assert_refused(Rounding::try_from(1), "no case has the value 1");
}

#[def_enum(name = "enums.access", flags = u8)]
enum Access {
    #[format("none")]
    NONE = 0,
    #[format("all")]
    ALL = 0b111,
    #[format("read")]
    READ = 1,
    #[format("write")]
    WRITE = 1 << 1,
    #[format("run")]
    RUN = 1 << 2,
}

#[def_enum(flags = u16)]
enum Sides {
    LEFT = 1,
    RIGHT = 0x100,
}

#[def_attr(name = "enums.border", format("[" $0 "]"))]
struct BorderAttr(Sides);

#[test]
fn flags_print_their_groups_and_their_empty_case() {
    assert_attr_text(Access::empty(), "enums.access <none>");
    assert_attr_text(Access::READ | Access::RUN, "enums.access <read | run>");
    assert_attr_text(Access::READ | Access::WRITE | Access::RUN, "enums.access <all>");
    assert_attr_text(BorderAttr(Sides::empty()), "enums.border []");
    assert_attr_text(BorderAttr(Sides::all()), "enums.border [LEFT | RIGHT]");
}

#[test]
fn flags_convert_from_text_and_numbers() {
    assert_eq!(Sides::all().to_string(), "LEFT | RIGHT");
    assert_eq!("run|read".parse::<Access>().unwrap(), Access::READ | Access::RUN);
    assert_eq!("".parse::<Sides>().unwrap(), Sides::empty());
    assert_eq!(Sides::try_from(0x100).unwrap(), Sides::RIGHT);
    assert_refused(Sides::try_from(0x1_0001), "bits 0x10000 have no name");
    assert_refused(verify_attr(&BorderAttr(Sides::from_bits_retain(2)), &Context::new()), "bits 0x2 have no name");
}

#[def_enum(name = "enums.wrap", format(lowercase))]
enum Wrap {
    NoWrap,
    #[format("sat")]
    Saturate,
}

#[test]
fn one_word_spells_the_cases_in_lower_case() {
    crate::support::assert_attr_text(Wrap::NoWrap, "enums.wrap nowrap");
    crate::support::assert_attr_text(Wrap::Saturate, "enums.wrap sat");
}
