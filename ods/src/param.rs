//! The values that declared types and attributes hold.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use pliron::attribute::{AttrObj, boxed_attr_cast, verify_attr};
use pliron::builtin::attr_interfaces::TypedAttrInterface;
use pliron::context::Context;
use pliron::identifier::Identifier;
use pliron::input_error;
use pliron::result::Result;
use pliron::r#type::{Type, TypeHandle, TypedHandle};
use smallvec::SmallVec;

use crate::{ReadResult, Reader, Start, Writer, show_type};

/// The types that a value holds, for the caller of [`Param::verify`] to verify in turn.
pub type NestedTypes = SmallVec<[TypeHandle; 4]>;

/// A value that can be read and written in every syntax.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a parameter, because it has no syntax",
    label = "cannot be parsed or printed",
    note = "declare it with `#[def_param]` or `#[def_enum]`, or implement `ods::Param` for it"
)]
pub trait Param: Sized {
    /// How its text starts. Include [`Start::Empty`] if it may print nothing.
    const START: Start;
    /// What it would go on to read after a complete text, so must not follow it.
    const TAIL: Start = Start::Never;

    /// Reads one.
    fn read(reader: &mut dyn Reader) -> ReadResult<Self>;

    /// Writes it.
    fn write(&self, writer: &mut dyn Writer);

    /// Checks it, apart from the types that it holds, which it adds to `types`.
    #[inline]
    fn verify(&self, _ctx: &Context, _types: &mut NestedTypes) -> Result<()> {
        Ok(())
    }
}

macro_rules! integer_params {
    ($($int:ty)*) => {$(
        impl Param for $int {
            const START: Start = Start::Integer;

            fn read(reader: &mut dyn Reader) -> ReadResult<Self> {
                read_integer(reader, <$int>::MIN as i128, <$int>::MAX as i128).map(|value| value as $int)
            }

            fn write(&self, writer: &mut dyn Writer) {
                writer.integer(*self as i128);
            }
        }
    )*};
}
integer_params!(u8 u16 u32 u64 usize i8 i16 i32 i64 i128);

fn read_integer(reader: &mut dyn Reader, min: i128, max: i128) -> ReadResult<i128> {
    let value = reader.integer()?;
    if !(min..=max).contains(&value) {
        return Err(reader.error(format!("{value} is out of range; it must be from {min} to {max}")));
    }
    Ok(value)
}

impl Param for bool {
    const START: Start = Start::OneOf(&[Start::Text("true"), Start::Text("false")]);

    fn read(reader: &mut dyn Reader) -> ReadResult<Self> {
        let value = reader.eat("true");
        if value || reader.eat("false") { Ok(value) } else { Err(reader.expected("`true` or `false`")) }
    }

    fn write(&self, writer: &mut dyn Writer) {
        writer.text(if *self { "true" } else { "false" });
    }
}

impl Param for String {
    const START: Start = ByteString::START;

    fn read(reader: &mut dyn Reader) -> ReadResult<Self> {
        String::from_utf8(reader.string()?).map_err(|_| reader.error("this string must be valid UTF-8".into()))
    }

    fn write(&self, writer: &mut dyn Writer) {
        writer.string(self.as_bytes());
    }
}

/// A string of any bytes. pliron text spells a byte that is not UTF-8 as `\xFF`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ByteString(pub Vec<u8>);

impl<T: Into<Vec<u8>>> From<T> for ByteString {
    fn from(bytes: T) -> Self {
        ByteString(bytes.into())
    }
}

impl core::ops::Deref for ByteString {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl Param for ByteString {
    const START: Start = Start::Text("\"");

    fn read(reader: &mut dyn Reader) -> ReadResult<Self> {
        reader.string().map(ByteString)
    }

    fn write(&self, writer: &mut dyn Writer) {
        writer.string(self);
    }
}

impl Param for Identifier {
    const START: Start = Start::Word;

    fn read(reader: &mut dyn Reader) -> ReadResult<Self> {
        Identifier::try_from(reader.word()?).map_err(|error| reader.error(format!("{}", error.err)))
    }

    fn write(&self, writer: &mut dyn Writer) {
        writer.text(self.as_ref());
    }
}

impl Param for TypeHandle {
    const START: Start = Start::Type;

    fn read(reader: &mut dyn Reader) -> ReadResult<Self> {
        reader.ty()
    }

    fn write(&self, writer: &mut dyn Writer) {
        writer.ty(*self);
    }

    fn verify(&self, _ctx: &Context, types: &mut NestedTypes) -> Result<()> {
        types.push(*self);
        Ok(())
    }
}

impl<T: Type> Param for TypedHandle<T> {
    const START: Start = Start::Type;

    fn read(reader: &mut dyn Reader) -> ReadResult<Self> {
        let location = reader.location();
        let ty = reader.ty()?;
        let ctx = reader.ctx();
        TypedHandle::from_handle(ty, ctx).map_err(|_| {
            Box::new(input_error!(
                location,
                "expected a `{}` type, found {}",
                T::get_type_id_static(),
                show_type(ctx, ty)
            ))
        })
    }

    fn write(&self, writer: &mut dyn Writer) {
        writer.ty(self.to_handle());
    }

    fn verify(&self, ctx: &Context, types: &mut NestedTypes) -> Result<()> {
        Param::verify(&self.to_handle(), ctx, types)
    }
}

impl Param for AttrObj {
    const START: Start = Start::Attr;

    fn read(reader: &mut dyn Reader) -> ReadResult<Self> {
        reader.attr()
    }

    fn write(&self, writer: &mut dyn Writer) {
        writer.attr(&**self);
    }

    fn verify(&self, ctx: &Context, _types: &mut NestedTypes) -> Result<()> {
        verify_attr(&**self, ctx)
    }
}

impl Param for Box<dyn TypedAttrInterface> {
    const START: Start = Start::Attr;

    fn read(reader: &mut dyn Reader) -> ReadResult<Self> {
        boxed_attr_cast(reader.attr()?).ok_or_else(|| reader.error("the attribute before this must have a type".into()))
    }

    fn write(&self, writer: &mut dyn Writer) {
        writer.attr(&**self);
    }

    fn verify(&self, ctx: &Context, _types: &mut NestedTypes) -> Result<()> {
        verify_attr(&**self, ctx)
    }
}

macro_rules! pointer_params {
    ($($pointer:ident)*) => {$(
        impl<T: Param> Param for $pointer<T> {
            const START: Start = T::START;
            const TAIL: Start = T::TAIL;

            fn read(reader: &mut dyn Reader) -> ReadResult<Self> {
                reader.enter()?;
                let value = T::read(reader);
                reader.leave();
                value.map($pointer::new)
            }

            fn write(&self, writer: &mut dyn Writer) {
                T::write(self, writer);
            }

            fn verify(&self, ctx: &Context, types: &mut NestedTypes) -> Result<()> {
                T::verify(self, ctx, types)
            }
        }
    )*};
}
pointer_params!(Box Arc);

/// `[a, b]`, for a list inside an `Option`, a `struct(..)` or another list.
impl<T: Param> Param for Vec<T> {
    const START: Start = Start::Text("[");

    fn read(reader: &mut dyn Reader) -> ReadResult<Self> {
        let mut items = Vec::new();
        reader.enter()?;
        let read = read_list(reader, "[", "]", &mut |reader| T::read(reader).map(|item| items.push(item)));
        reader.leave();
        read.map(|()| items)
    }

    fn write(&self, writer: &mut dyn Writer) {
        writer.text("[");
        write_list(writer, self.len(), &mut |writer, index| self[index].write(writer));
        writer.text("]");
    }

    fn verify(&self, ctx: &Context, types: &mut NestedTypes) -> Result<()> {
        self.iter().try_for_each(|item| item.verify(ctx, types))
    }
}

/// Reads comma-separated items between two brackets.
pub fn read_list(
    reader: &mut dyn Reader,
    open: &str,
    close: &str,
    item: &mut dyn FnMut(&mut dyn Reader) -> ReadResult<()>,
) -> ReadResult<()> {
    reader.expect(open)?;
    if reader.eat(close) {
        return Ok(());
    }
    loop {
        item(reader)?;
        if !reader.eat(",") {
            return reader.expect(close);
        }
    }
}

/// Writes `count` items with commas between them.
pub fn write_list(writer: &mut dyn Writer, count: usize, item: &mut dyn FnMut(&mut dyn Writer, usize)) {
    for index in 0..count {
        if index > 0 {
            writer.text(",");
        }
        item(writer, index);
    }
}
