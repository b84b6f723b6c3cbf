//! Reads and writes the parameters of a type, attribute or enum. Generated code numbers its
//! parameters and directives, and is called back with those numbers.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use pliron::context::Context;
use pliron::location::Location;
use pliron::result::{Error, Result, StringError};
use pliron::r#type::{Type, TypeHandle, TypedHandle};
use pliron::verify_error_noloc;

use super::engine::{self, Sink, Source};
use super::format::Part;
use crate::verify::locate_error;
use crate::{Arity, NestedTypes, Param, ReadError, ReadResult, Reader, RecordDef, Syntax, Trait, Variant, Writer};

type ReadPart<'a> = dyn FnMut(&mut dyn Reader, u8) -> ReadResult<()> + 'a;
type WritePart<'a> = dyn Fn(&mut dyn Writer, u8, usize) + 'a;

impl Sink for &mut ReadPart<'_> {
    #[inline]
    fn read(&mut self, reader: &mut dyn Reader, part: Part) -> ReadResult<()> {
        if let Part::Field(number) = part { self(reader, number) } else { Ok(()) }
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
    fn write(&self, writer: &mut dyn Writer, part: Part, item: usize) {
        if let Part::Field(number) = part {
            (self.write)(writer, number, item);
        }
    }
}

pub fn read_variant(reader: &mut dyn Reader, variant: &Variant, mut read: &mut ReadPart) -> ReadResult<()> {
    let format = variant.format(reader.syntax());
    engine::read(reader, format.elements, &mut read)
}

/// `counts` has the number of items of each parameter, which is 0 for one that is its default.
pub fn write_variant(writer: &mut dyn Writer, variant: &Variant, counts: &[usize], write: &WritePart) {
    let format = variant.format(writer.syntax());
    engine::write(writer, format.elements, &Parts { variant, counts, write }, 0);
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

/// Reads a case of an enum without data.
pub fn read_case(reader: &mut dyn Reader, def: &RecordDef) -> ReadResult<usize> {
    let index = choose_variant(reader, def)?;
    read_variant(reader, &def.variants[index], &mut |_, _| Ok(()))?;
    Ok(index)
}

pub fn write_case(writer: &mut dyn Writer, def: &RecordDef, index: usize) {
    write_variant(writer, &def.variants[index], &[], &|_, _, _| {});
}

/// The cases of a flag set, and what stands between them in each further syntax.
pub struct FlagSet {
    pub def: &'static RecordDef,
    pub bits: &'static [u64],
    pub separators: &'static [(&'static str, &'static str)],
}

impl FlagSet {
    fn separator(&self, syntax: &Syntax) -> &'static str {
        self.separators.iter().find(|entry| entry.0 == syntax.name).map_or("|", |entry| entry.1)
    }

    pub fn read(&self, reader: &mut dyn Reader) -> ReadResult<u64> {
        let separator = self.separator(reader.syntax());
        let mut bits = 0;
        let mut next = reader.choose(self.def.variants);
        while let Some(index) = next {
            read_variant(reader, &self.def.variants[index], &mut |_, _| Ok(()))?;
            bits |= self.bits[index];
            next = match separator {
                "" => reader.choose(self.def.variants),
                _ if reader.eat(separator) => Some(choose_variant(reader, self.def)?),
                _ => None,
            };
        }
        Ok(bits)
    }

    /// Writes, in declared order, each case that is set and adds a bit; a case of 0 names the empty set.
    pub fn write(&self, writer: &mut dyn Writer, bits: u64) {
        let separator = self.separator(writer.syntax());
        let mut left = bits;
        for (index, &case) in self.bits.iter().enumerate() {
            if (bits & case == case && left & case != 0) || (bits == 0 && case == 0) {
                if left != bits && !separator.is_empty() {
                    writer.text(separator);
                }
                write_case(writer, self.def, index);
                left &= !case;
            }
        }
    }

    pub fn verify(&self, bits: u64) -> Result<()> {
        let named = self.bits.iter().filter(|&&case| bits & case == case).fold(0, |named, case| named | case);
        if named == bits { Ok(()) } else { Err(broken(self.def, format!("bits {:#x} have no name", bits & !named))) }
    }
}

pub fn read_into<T: Param>(reader: &mut dyn Reader, slot: &mut Option<T>) -> ReadResult<()> {
    *slot = Some(T::read(reader)?);
    Ok(())
}

pub fn read_item<T: Param>(reader: &mut dyn Reader, items: &mut Vec<T>) -> ReadResult<()> {
    items.push(T::read(reader)?);
    Ok(())
}

pub fn write_item<T: Param>(writer: &mut dyn Writer, item: Option<&T>) {
    if let Some(item) = item {
        item.write(writer);
    }
}

/// The error for the first required parameter that `present` says was not read.
#[cold]
pub fn missing(reader: &mut dyn Reader, def: &RecordDef, present: &[(&str, bool)]) -> ReadError {
    let name = present.iter().find(|param| !param.1).map_or("", |param| param.0);
    reader.error(format!("`{}` needs its field `{name}`", def.name))
}

#[cold]
fn broken(def: &RecordDef, problem: String) -> Error {
    verify_error_noloc!(StringError(format!("`{}`: {problem}", def.name)))
}

/// Checks a parameter against its constraint.
pub fn check_param<T: Param, V: crate::ValueConstraint<T>>(
    ctx: &Context,
    def: &RecordDef,
    name: &str,
    value: &T,
) -> Result<()> {
    if V::holds(ctx, value) {
        return Ok(());
    }
    let found = super::pliron_text::show(ctx, &|writer| value.write(writer));
    Err(broken(def, format!("parameter `{name}` must be {}, found {found}", V::describe())))
}

/// Checks what the formats imply about which parameters are present.
pub fn verify_rules(def: &RecordDef, variant: &Variant, counts: &[usize], rules: &[Trait]) -> Result<()> {
    let name = |param: u8| variant.params[usize::from(param)].name;
    let count = |param: u8| counts[usize::from(param)];
    let check = |rule| crate::verify::check_rule(rule, &name, &count, &|param| count(param) > 0);
    rules.iter().try_for_each(check).map_err(|problem| broken(def, problem))
}

/// A declared type's or attribute's `Verify::verify`.
pub fn verify_alone<T: Param>(value: &T, ctx: &Context) -> Result<()> {
    value.verify(ctx, &mut NestedTypes::new())
}

pub fn verify_erased<T: Type + Param>(ty: &dyn Type, ctx: &Context, types: &mut NestedTypes) -> Result<()> {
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

pub fn read_type<T: Intern>(reader: &mut dyn Reader) -> ReadResult<TypeHandle> {
    read_typed::<T>(reader).map(Into::into)
}
