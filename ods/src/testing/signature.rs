//! Chooses the attributes of one instance, and types for its values that meet their constraints.

use alloc::format;
use alloc::vec::Vec;

use pliron::attribute::{AttrObj, Attribute, attr_type, verify_attr};
use pliron::context::Context;
use pliron::r#type::TypeHandle;

use super::random::Random;
use super::{Tried, shown};
use crate::constraint::{Expected, Fields, Types, type_of_attr};
use crate::{Arity, AttrField, Constraint, Kind, OpDef};

/// What an instance holds, by field.
pub struct Signature {
    def: &'static OpDef,
    /// The number of items, or of lists in a list of lists.
    pub counts: Vec<usize>,
    pub attrs: Vec<Option<AttrObj>>,
    types: Vec<Option<Types>>,
}

impl Signature {
    /// `operands` are the types of all operands, where a parent decides them.
    pub fn choose(
        random: &mut Random,
        def: &'static OpDef,
        counts: Vec<usize>,
        operands: Option<&[TypeHandle]>,
    ) -> Tried<Signature> {
        let mut signature = Signature { def, counts, attrs: Vec::new(), types: alloc::vec![None; def.fields.len()] };
        for (field, &count) in def.fields.iter().zip(&signature.counts) {
            let attr = field.attr().filter(|_| count > 0 || field.arity == Arity::One);
            signature.attrs.push(attr.map(|attr| attribute(random, field.name, attr, count)).transpose()?);
        }
        if let Some(operands) = operands {
            signature.impose(operands)?;
        }
        while let Some((index, constraint, expected)) = signature.next_field(&random.ctx) {
            signature.types[usize::from(index)] = Some(signature.types_for(random, index, constraint, expected)?);
        }
        Ok(signature)
    }

    pub fn types(&self, field: u8) -> &[TypeHandle] {
        self.types[usize::from(field)].as_deref().unwrap_or_default()
    }

    /// The types of every field of some kind.
    pub fn all_types(&self, is_wanted: impl Fn(Kind) -> bool) -> Vec<TypeHandle> {
        let fields = self.def.indexed().filter(|(_, field)| is_wanted(field.kind));
        fields.flat_map(|(index, _)| self.types(index)).copied().collect()
    }

    /// The first field that may vary takes what the others leave.
    fn impose(&mut self, mut types: &[TypeHandle]) -> Tried<()> {
        let def = self.def;
        let operands = || def.indexed().filter(|(_, field)| matches!(field.kind, Kind::Operand(_)));
        let fixed = operands().filter(|(_, field)| field.arity == Arity::One).count();
        let mut spare = types.len().checked_sub(fixed).ok_or_else(|| format!("`{}` needs more operands", def.name))?;
        for (index, field) in operands() {
            let count = match field.arity {
                Arity::One => 1,
                Arity::Optional => spare.min(1),
                _ => spare,
            };
            spare -= if field.arity == Arity::One { 0 } else { count };
            self.types[usize::from(index)] = types.split_off(..count).map(Types::from_slice);
        }
        if types.is_empty() { Ok(()) } else { Err(format!("`{}` takes fewer operands", def.name)) }
    }

    /// A field whose types follow from those so far, or else one whose types follow from nothing.
    fn next_field(&self, ctx: &Context) -> Option<(u8, &'static Constraint, Expected)> {
        let open = self.def.indexed().filter(|(index, _)| self.types[usize::from(*index)].is_none());
        let open = open.filter_map(|(index, field)| field.constraint().map(|constraint| (index, constraint)));
        open.map(|(index, constraint)| (index, constraint, constraint.expected(&SoFar(ctx, self))))
            .min_by_key(|(_, constraint, expected)| (matches!(expected, Expected::Unknown), constraint.determines()))
    }

    fn types_for(
        &self,
        random: &mut Random,
        index: u8,
        constraint: &'static Constraint,
        expected: Expected,
    ) -> Tried<Types> {
        let field = self.def.at(index);
        let unmet = || format!("found no type for `{}` that is {}", field.name, constraint.describe(self.def.fields));
        let count = match (field.arity, self.counts[usize::from(index)]) {
            (Arity::Nested, rows) if rows > 0 && random.chance(random.density) => random.rng.usize(1..=2 * rows),
            (Arity::Nested, _) => 0,
            (_, count) => count,
        };
        let mut types = match expected {
            Expected::Each(ty) => return Ok(Types::from_elem(ty, count)),
            Expected::List(types, false) => return Ok(types),
            Expected::List(types, true) => types,
            Expected::Unfit => return Err(unmet()),
            Expected::Unknown => Types::new(),
        };
        while types.len() < count {
            let fits = |ctx: &Context, ty| constraint.check(&SoFar(ctx, self), &[&types[..], &[ty]].concat()).is_ok();
            types.push(random.type_that(&fits).ok_or_else(unmet)?);
        }
        Ok(types)
    }
}

/// An attribute that is not the field's default, with `count` items if it is a list.
fn attribute(random: &mut Random, name: &str, field: &AttrField, count: usize) -> Tried<AttrObj> {
    let attr = random.draw(|random| {
        let attr = match field.def.list {
            None => random.read(field.def.read)?,
            Some(list) => {
                let mut attr = (list.empty)();
                (0..count)
                    .try_for_each(|_| random.draw(|random| random.read(|reader| (list.read)(&mut *attr, reader))))?;
                attr
            }
        };
        let ctx = &random.ctx;
        shown(ctx, verify_attr(&*attr, ctx))?;
        let fits = (field.def.accepts)(ctx, &*attr) && field.checks.iter().all(|check| (check.holds)(ctx, &attr));
        if fits && !field.is_default(ctx, &*attr) { Ok(attr) } else { Err("it breaks a constraint".into()) }
    });
    let attr = attr.map_err(|problem| format!("found no value for `{name}`: {problem}"))?;
    random.palette.extend(attr_type(&*attr, &random.ctx));
    Ok(attr)
}

struct SoFar<'a>(&'a Context, &'a Signature);

impl Fields for SoFar<'_> {
    fn ctx(&self) -> &Context {
        self.0
    }

    fn def(&self) -> &'static OpDef {
        self.1.def
    }

    fn attr(&self, field: u8) -> Option<&dyn Attribute> {
        self.1.attrs[usize::from(field)].as_deref()
    }

    fn ty(&self, field: u8) -> Option<TypeHandle> {
        self.types(field)?.first().copied()
    }

    fn types(&self, field: u8) -> Option<Types> {
        match self.def().at(field).kind {
            Kind::Attribute(_) => Some(type_of_attr(self, field).into_iter().collect()),
            _ => self.1.types[usize::from(field)].clone(),
        }
    }
}
