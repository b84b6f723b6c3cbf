//! What the tests share.

use pliron::attribute::{AttrObj, Attribute, verify_attr};
use pliron::builtin::types::{IntegerType, Signedness};
use pliron::combine::{Parser, eof};
use pliron::context::Context;
use pliron::irfmt::parsers::{attr_parser, spaced, type_parser};
use pliron::parsable::parse_from_str;
use pliron::printable::Printable;
use pliron::result::Result;
use pliron::r#type::TypeHandle;

pub fn integer(ctx: &Context, width: u32) -> TypeHandle {
    IntegerType::get(ctx, width, Signedness::Signless).into()
}

pub fn parse_type(ctx: &mut Context, text: &str) -> Result<TypeHandle> {
    parse_from_str(spaced(type_parser()).skip(eof()), ctx, text)
}

pub fn parse_attr(ctx: &mut Context, text: &str) -> Result<AttrObj> {
    parse_from_str(spaced(attr_parser()).skip(eof()), ctx, text)
}

/// `ty` prints as `text`, and `text` reads as `ty`.
#[track_caller]
pub fn assert_type_text(ctx: &mut Context, ty: impl Into<TypeHandle>, text: &str) {
    let ty = ty.into();
    assert_eq!(ty.disp(ctx).to_string().trim_end(), text);
    assert_eq!(parse_type(ctx, text).unwrap(), ty);
}

/// `attr` verifies and prints as `text`, and `text` reads as `attr`.
#[track_caller]
pub fn assert_attr_text(attr: impl Attribute, text: &str) {
    let (ctx, attr) = (&mut Context::new(), AttrObj::from(attr));
    verify_attr(&*attr, ctx).unwrap();
    assert_eq!(attr.disp(ctx).to_string().trim_end(), text);
    assert_eq!(&parse_attr(ctx, text).unwrap(), &attr);
}

#[track_caller]
pub fn assert_refused<T>(result: Result<T>, message: &str) {
    let found = result.err().unwrap_or_else(|| panic!("expected the error: {message}")).to_string();
    assert!(found.contains(message), "expected the error: {message}\nfound: {found}");
}
