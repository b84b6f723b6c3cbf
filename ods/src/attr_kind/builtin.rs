//! The syntax and plain values of pliron's builtin attributes.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::num::NonZero;

use pliron::attribute::{AttrObj, Attribute, verify_attr};
use pliron::builtin::attributes::{
    BoolAttr, DictAttr, FPBFloatAttr, FPDoubleAttr, FPHalfAttr, FPSingleAttr, IdentifierAttr, IntegerAttr, StringAttr,
    TypeAttr, UnitAttr, VecAttr,
};
use pliron::builtin::types::{IntegerType, Signedness};
use pliron::context::Context;
use pliron::identifier::Identifier;
use pliron::parsable::Parsable;
use pliron::printable::Printable;
use pliron::result::Result;
use pliron::r#type::{TypeHandle, TypedHandle};
use pliron::utils::apint::{APInt, bw};

use crate::limits::{MAX_INTEGER_WIDTH, WIDE_BITS};
use crate::{AttrDef, AttrKind, ListAttr, NestedTypes, PLIRON, Param, ReadResult, Reader, Start, Writer};

macro_rules! wrappers {
    ($($attr:ident($plain:ty) $words:literal;)*) => {$(
        impl Param for $attr {
            const START: Start = <$plain>::START;

            fn read(reader: &mut dyn Reader) -> ReadResult<Self> {
                <$plain>::read(reader).map($attr::new)
            }

            fn write(&self, writer: &mut dyn Writer) {
                <$plain>::from(self.clone()).write(writer);
            }
        }

        impl AttrKind for $attr {
            type Stored = Self;
            type Plain = $plain;
            const DEF: AttrDef = AttrDef::of::<Self>($words);

            #[inline]
            fn plain(_ctx: &Context, stored: &Self) -> Option<$plain> {
                Some(stored.clone().into())
            }

            fn store(_ctx: &Context, plain: $plain) -> AttrObj {
                Box::new($attr::new(plain))
            }
        }
    )*};
}
wrappers! {
    StringAttr(String) "a string";
    BoolAttr(bool) "a boolean";
    TypeAttr(TypeHandle) "a type";
    IdentifierAttr(Identifier) "an identifier";
}

macro_rules! own_plain_values {
    ($($attr:ident $words:literal;)*) => {$(
        impl AttrKind for $attr {
            type Stored = Self;
            type Plain = Self;
            const DEF: AttrDef = AttrDef::of::<Self>($words);

            fn plain(_ctx: &Context, stored: &Self) -> Option<Self> {
                Some(Clone::clone(stored))
            }

            fn store(_ctx: &Context, plain: Self) -> AttrObj {
                Box::new(plain)
            }
        }
    )*};
}
own_plain_values! {
    IntegerAttr "an integer";
    DictAttr "a dictionary";
    UnitAttr "a unit attribute";
    FPHalfAttr "an fp16 number";
    FPBFloatAttr "a bf16 number";
    FPSingleAttr "an fp32 number";
    FPDoubleAttr "an fp64 number";
}

/// Reads `A` with its own parser in pliron text. Other syntaxes read it as they read any attribute.
pub(super) fn read_foreign<A>(reader: &mut dyn Reader) -> ReadResult<A>
where
    A: Attribute + Parsable<Arg = (), Parsed = A>,
{
    let mut read = None;
    if reader.syntax().name == PLIRON.name {
        reader.pliron(&mut |stream| A::parse(stream, ()).map(|(attr, commit)| (read = Some(attr), commit)))?;
    } else {
        read = reader.attr()?.downcast().ok().map(|attr| *attr);
    }
    read.ok_or_else(|| reader.error(format!("expected a `{}` before this", A::get_attr_id_static())))
}

pub(super) fn write_foreign(attr: &dyn Attribute, writer: &mut dyn Writer) {
    if writer.syntax().name == PLIRON.name {
        writer.begin();
        match wide_integer_text(writer.ctx(), attr) {
            Some(text) => writer.raw(&text),
            None => writer.pliron(attr),
        }
    } else {
        writer.attr(attr);
    }
}

/// `value` as a signed decimal. pliron's own takes time quadratic in the width of a negative one.
pub fn signed_decimal(value: &APInt) -> String {
    let widths = (7..).map(|power| bw(1 << power)).take_while(|width| width.get() < value.bw());
    let short = widths.map(|width| value.trunc(width)).find(|short| short.sext(bw(value.bw())) == *value);
    short.as_ref().unwrap_or(value).to_string_signed_decimal()
}

/// What pliron would print for a wide integer.
pub(crate) fn wide_integer_text(ctx: &Context, attr: &dyn Attribute) -> Option<String> {
    let integer = attr.downcast_ref::<IntegerAttr>()?;
    let ty = integer.get_type().deref(ctx);
    (ty.width() > WIDE_BITS && !ty.is_unsigned())
        .then(|| format!("<{}: {}>", signed_decimal(&integer.value()), ty.disp(ctx)))
}

const FLOAT: Start = Start::OneOf(&[Start::Integer, Start::Text("+"), Start::Text("NaN")]);

macro_rules! parsed_by_pliron {
    ($($attr:ident $start:expr, $read:expr;)*) => {$(
        impl Param for $attr {
            const START: Start = Start::In(PLIRON.name, &$start, &Start::Attr);

            fn read(reader: &mut dyn Reader) -> ReadResult<Self> {
                $read(reader)
            }

            fn write(&self, writer: &mut dyn Writer) {
                write_foreign(self, writer);
            }

            fn verify(&self, ctx: &Context, _types: &mut NestedTypes) -> Result<()> {
                verify_attr(self, ctx)
            }
        }
    )*};
}
parsed_by_pliron! {
    IntegerAttr Start::Text("<"), read_integer_attr;
    DictAttr Start::Text("["), read_foreign;
    FPHalfAttr FLOAT, read_foreign;
    FPBFloatAttr FLOAT, read_foreign;
    FPSingleAttr FLOAT, read_foreign;
    FPDoubleAttr FLOAT, read_foreign;
}

/// Reads `i32`, `si32` or `ui32`.
pub(crate) fn read_integer_type(reader: &mut dyn Reader) -> ReadResult<TypedHandle<IntegerType>> {
    const START: Start = Start::OneOf(&[Start::Numbered("i"), Start::Numbered("si"), Start::Numbered("ui")]);
    if !reader.sees(&START) {
        return Err(reader.expected("an integer type such as `i32`"));
    }
    let (signedness, digits) = match reader.word()?.split_once('i') {
        Some(("s", digits)) => (Signedness::Signed, digits),
        Some(("u", digits)) => (Signedness::Unsigned, digits),
        other => (Signedness::Signless, other.unwrap_or_default().1),
    };
    match digits.parse() {
        Ok(width @ 1..=MAX_INTEGER_WIDTH) => Ok(IntegerType::get(reader.ctx(), width, signedness)),
        _ => Err(reader.error(format!("an integer type must have from 1 to {MAX_INTEGER_WIDTH} bits"))),
    }
}

/// Reads `<1: i32>`. pliron's own parser is slow, and takes any width.
pub(crate) fn read_integer_attr(reader: &mut dyn Reader) -> ReadResult<IntegerAttr> {
    if reader.syntax().name != PLIRON.name {
        return read_foreign(reader);
    }
    reader.expect("<")?;
    let digits = String::from(reader.digits()?);
    reader.expect(":")?;
    let ty = read_integer_type(reader)?;
    let width = ty.deref(reader.ctx()).width() as usize;
    let value = match (digits.parse::<u64>(), NonZero::new(width)) {
        (Ok(small), Some(bits)) if (u64::BITS - small.leading_zeros()) as usize <= width => {
            Ok(APInt::from_u64(small, bits))
        }
        _ => APInt::from_str(&digits, width, 10),
    };
    let value = value.map_err(|_| reader.error(format!("{digits} does not fit in {width} bits")))?;
    reader.expect(">")?;
    Ok(IntegerAttr::new(ty, value))
}

impl Param for UnitAttr {
    const START: Start = Start::Empty;

    fn read(_reader: &mut dyn Reader) -> ReadResult<Self> {
        Ok(UnitAttr)
    }

    fn write(&self, _writer: &mut dyn Writer) {}
}

impl Param for VecAttr {
    const START: Start = <Vec<AttrObj>>::START;

    fn read(reader: &mut dyn Reader) -> ReadResult<Self> {
        Param::read(reader).map(VecAttr)
    }

    fn write(&self, writer: &mut dyn Writer) {
        self.0.write(writer);
    }

    fn verify(&self, ctx: &Context, types: &mut NestedTypes) -> Result<()> {
        Param::verify(&self.0, ctx, types)
    }
}

impl ListAttr for VecAttr {
    type Item = AttrObj;

    fn empty() -> Self {
        VecAttr(Vec::new())
    }

    fn items(&self) -> &[AttrObj] {
        &self.0
    }

    fn items_mut(&mut self) -> &mut Vec<AttrObj> {
        &mut self.0
    }
}

impl AttrKind for VecAttr {
    type Stored = Self;
    type Plain = Vec<AttrObj>;
    const DEF: AttrDef = AttrDef::of_list::<Self>("a list of attributes");

    fn plain(_ctx: &Context, stored: &Self) -> Option<Vec<AttrObj>> {
        Some(stored.0.clone())
    }

    fn store(_ctx: &Context, plain: Vec<AttrObj>) -> AttrObj {
        Box::new(VecAttr(plain))
    }
}
