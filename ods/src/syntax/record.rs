//! Reads and writes the parameters of a type, attribute or enum. Generated code numbers its
//! parameters and directives, and is called back with those numbers.
#![allow(missing_docs, reason = "it has items that only generated code uses")]

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use pliron::attribute::{ATTR_INTERFACE_VERIFIERS_MAP, Attribute};
use pliron::context::Context;
use pliron::location::Location;
use pliron::parsable::Parsable;
use pliron::result::{Error, Result, StringError};
use pliron::r#type::{TYPE_INTERFACE_VERIFIERS_MAP, Type, TypeHandle, TypedHandle};
use pliron::verify_error_noloc;

use super::engine::{self, AnyReader, AnyWriter, Sink, Source};
use super::format::{Element, Part};
use crate::verify::locate_error;
use crate::{Arity, NestedTypes, Param, ReadError, ReadResult, Reader, RecordDef, RecordKind, Trait, Variant, Writer};

type ReadPart<'a> = dyn FnMut(&mut dyn Reader, u8) -> ReadResult<()> + 'a;
type WritePart<'a> = dyn Fn(&mut dyn Writer, u8, usize) + 'a;

impl Sink for &mut ReadPart<'_> {
    #[inline]
    fn read(&mut self, reader: &mut (impl AnyReader + ?Sized), part: Part) -> ReadResult<()> {
        if let Part::Field(number) = part { self(reader.erased(), number) } else { Ok(()) }
    }
}

struct Parts<'a> {
    variant: &'a Variant,
    counts: &'a [usize],
    write: &'a WritePart<'a>,
}

impl Source for Parts<'_> {
    fn is_present(&self, field: u8) -> bool {
        self.count(field) > 0
    }

    fn is_in_struct(&self, field: u8) -> bool {
        self.is_present(field) || self.variant.params[usize::from(field)].arity == Arity::One
    }

    fn count(&self, field: u8) -> usize {
        self.counts[usize::from(field)]
    }

    #[inline]
    fn write<'c>(&self, writer: &mut (impl AnyWriter<'c> + ?Sized), part: Part, item: usize) {
        if let Part::Field(number) = part {
            (self.write)(writer.erased(), number, item);
        }
    }
}

#[inline]
pub fn read_variant(reader: &mut dyn Reader, variant: &Variant, mut read: &mut ReadPart) -> ReadResult<()> {
    match variant.format(reader.syntax()).elements {
        [Element::Text(keyword)] => reader.expect(keyword),
        [Element::Part(Part::Field(only))] => read(reader, *only),
        elements => engine::read(reader, elements, &mut read),
    }
}

/// `counts` has the number of items of each parameter, which is 0 for one that is its default.
#[inline]
pub fn write_variant(writer: &mut dyn Writer, variant: &Variant, counts: &[usize], write: &WritePart) {
    match variant.format(writer.syntax()).elements {
        [Element::Text(keyword)] => writer.text(keyword),
        [Element::Part(Part::Field(only))] => write(writer, *only, 0),
        elements => engine::write(writer, elements, &Parts { variant, counts, write }, 0),
    }
}

pub fn choose_variant(reader: &mut dyn Reader, def: &RecordDef) -> ReadResult<usize> {
    reader.choose(def.variants).ok_or_else(|| {
        const SHOWN: usize = 12;
        let syntax = reader.syntax();
        let spelling = |variant: &Variant| {
            variant.format(syntax).leading_text().map_or(variant.name.into(), |text| format!("`{}`", text.trim()))
        };
        let mut spellings: Vec<String> = def.variants.iter().take(SHOWN).map(spelling).collect();
        spellings.extend((def.variants.len() > SHOWN).then(|| "...".into()));
        reader.expected(&format!("one of {}", spellings.join(", ")))
    })
}

/// Reads a variant without parameters.
pub fn read_keywords(reader: &mut dyn Reader, def: &RecordDef, index: usize) -> ReadResult<()> {
    read_variant(reader, &def.variants[index], &mut |_, _| Ok(()))
}

pub fn write_case(writer: &mut dyn Writer, def: &RecordDef, index: usize) {
    write_variant(writer, &def.variants[index], &[], &|_, _, _| {});
}

/// What `qualified(..)` takes: an attribute, which it writes with its name.
#[diagnostic::on_unimplemented(
    message = "`qualified(..)` takes an attribute, and `{Self}` is none",
    label = "has no name to print; write the plain `$field`"
)]
pub trait Qualified: Sized {
    fn read(reader: &mut dyn Reader) -> ReadResult<Self>;
    fn write(&self, writer: &mut dyn Writer);
}

#[diagnostic::do_not_recommend]
impl<A: Attribute> Qualified for A {
    fn read(reader: &mut dyn Reader) -> ReadResult<A> {
        let attr = reader.attr()?.downcast();
        attr.map(|attr| *attr)
            .map_err(|_| reader.error(format!("expected a `{}` before this", A::get_attr_id_static())))
    }

    fn write(&self, writer: &mut dyn Writer) {
        writer.attr(self);
    }
}

/// The error for a required parameter that a `struct(..)` was not given.
#[cold]
pub fn missing(reader: &mut dyn Reader, def: &RecordDef, variant: usize, field: u8) -> ReadError {
    let variant = &def.variants[variant];
    let key = variant.format(reader.syntax()).elements.iter().find_map(|element| match element {
        Element::Struct(_, entries) => entries.iter().find(|entry| entry.1 == field).map(|entry| entry.0),
        _ => None,
    });
    let name = key.unwrap_or(variant.params[usize::from(field)].name);
    reader.error(format!("`{}` needs its field `{name}`", def.name))
}

#[cold]
pub(super) fn broken(def: &RecordDef, problem: String) -> Error {
    verify_error_noloc!(StringError(format!("`{}`: {problem}", def.name)))
}

/// The error for a parameter that breaks its constraint.
#[cold]
pub fn unfit_param(
    ctx: &Context,
    def: &RecordDef,
    name: &str,
    write: &dyn Fn(&mut dyn Writer),
    describe: fn() -> String,
) -> Error {
    broken(def, format!("parameter `{name}` must be {}, found {}", describe(), super::pliron_text::show(ctx, write)))
}

/// Checks what the formats imply about which parameters are present.
pub fn verify_rules(def: &RecordDef, variant: &Variant, counts: &[usize], rules: &[Trait]) -> Result<()> {
    let name = |param: u8| variant.params[usize::from(param)].name;
    let count = |param: u8| counts[usize::from(param)];
    let check = |rule| crate::verify::check_rule(rule, &name, &count, &|param| count(param) > 0);
    rules.iter().try_for_each(check).map_err(|problem| broken(def, problem))
}

/// Checks a value, apart from the types that it holds.
pub fn verify_alone<T: Param>(value: &T, ctx: &Context) -> Result<()> {
    value.verify(ctx, &mut NestedTypes::new())
}

pub fn verify_type_interfaces(ty: &dyn Type, ctx: &Context) -> Result<()> {
    let verifiers = TYPE_INTERFACE_VERIFIERS_MAP.get(&ty.as_any().type_id());
    verifiers.into_iter().flatten().try_for_each(|verify| verify(ty, ctx))
}

pub fn verify_attr_interfaces(attr: &dyn Attribute, ctx: &Context) -> Result<()> {
    let verifiers = ATTR_INTERFACE_VERIFIERS_MAP.get(&attr.as_any().type_id());
    verifiers.into_iter().flatten().try_for_each(|verify| verify(attr, ctx))
}

fn verify_erased<T: Type + Param>(ty: &dyn Type, ctx: &Context, types: &mut NestedTypes) -> Result<()> {
    ty.downcast_ref::<T>().map_or(Ok(()), |ty| Param::verify(ty, ctx, types))
}

/// Makes a declared type from its parameters.
pub trait Intern: Type + Param {
    fn intern(self, ctx: &Context) -> Result<TypedHandle<Self>> {
        Ok(Type::instantiate(self, ctx))
    }
}

pub fn read_typed<T: Intern>(reader: &mut dyn Reader) -> ReadResult<TypedHandle<T>> {
    let location: Location = reader.location();
    let ty = T::read(reader)?;
    let ctx = reader.ctx();
    verify_alone(&ty, ctx).and_then(|()| ty.intern(ctx)).map_err(|error| Box::new(locate_error(error, &location)))
}

fn read_type<T: Intern>(reader: &mut dyn Reader) -> ReadResult<TypeHandle> {
    read_typed::<T>(reader).map(Into::into)
}

impl RecordKind {
    #[doc(hidden)]
    pub const fn of_type<T: Intern + Parsable<Arg = (), Parsed = TypedHandle<T>>>() -> RecordKind {
        let type_id = core::any::TypeId::of::<T>();
        RecordKind::Type { read: read_type::<T>, verify: verify_erased::<T>, type_id, register: T::register }
    }

    #[doc(hidden)]
    pub const fn of_attribute<A: Attribute + Param + Parsable<Arg = (), Parsed = A>>() -> RecordKind {
        RecordKind::Attribute { read: crate::attr_kind::read_boxed::<A>, register: A::register }
    }
}
