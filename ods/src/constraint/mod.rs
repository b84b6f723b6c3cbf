//! Constraints as data. The same description verifies a type, infers it and explains itself.

mod describe;
pub mod inputs;
pub mod types;
pub mod values;

use alloc::string::String;
use alloc::vec::Vec;

use pliron::attribute::{Attribute, attr_type};
use pliron::basic_block::BasicBlock;
use pliron::builtin::attributes::{IntegerAttr, TypeAttr};
use pliron::builtin::type_interfaces::FloatTypeInterface;
use pliron::builtin::types::{IntegerType, Signedness};
use pliron::context::{Context, Ptr};
use pliron::r#type::{Type, TypeHandle, TypeId, type_cast};
use smallvec::SmallVec;

use crate::{Arity, OpDef};
use inputs::{Arg, Gathered, Input};

/// What can constrain the type of an operand or result. [`def_constraint`](crate::def_constraint)
/// implements it, and every pliron type stands for its own kind.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a type constraint",
    label = "an operand or result needs a type or a type constraint here",
    note = "an attribute goes in `Attr<..>`, and each argument of a constraint must be of the kind that it takes"
)]
pub trait TypeConstraint {
    /// The constraint as data.
    const DEF: Constraint;
}

#[diagnostic::do_not_recommend]
impl<T: Type> TypeConstraint for T {
    const DEF: Constraint = Constraint::Kind(T::get_type_id_static, |ctx, ty| ty.deref(ctx).is::<T>());
}

/// What can constrain a plain value: an attribute's, or a parameter.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a constraint on a `{T}`",
    label = "cannot check this value",
    note = "to constrain a type write `Of<C>`; `#[def_constraint]` makes a new constraint"
)]
pub trait ValueConstraint<T: ?Sized> {
    /// What it accepts, to follow "must be".
    fn describe() -> String;

    /// Whether it accepts `value`.
    fn holds(ctx: &Context, value: &T) -> bool;
}

/// What can constrain a successor.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a constraint on blocks",
    note = "put `#[def_constraint]` on a `fn(&Context, Ptr<BasicBlock>) -> bool`"
)]
pub trait BlockConstraint {
    /// The constraint as data.
    const DEF: BlockTest;
}

/// A [`BlockConstraint`] as data.
#[derive(Clone, Copy)]
pub struct BlockTest {
    /// What it accepts, to follow "must be".
    pub words: &'static str,
    /// Whether it accepts a block.
    pub holds: fn(&Context, Ptr<BasicBlock>) -> bool,
}

/// A type with elements, for `ContainerOf`, `ScalarOr` and `ElementOf`.
pub trait Container: Type {
    /// The type of its elements.
    fn element(&self) -> TypeHandle;
}

/// The number of bits of an integer or float type.
pub fn bit_width(ctx: &Context, ty: TypeHandle) -> Option<usize> {
    let ty = &*ty.deref(ctx);
    let float = || type_cast::<dyn FloatTypeInterface>(ty).map(|float| float.get_semantics().bits);
    ty.downcast_ref::<IntegerType>().map(|integer| integer.width() as usize).or_else(float)
}

/// The types that a list must have.
pub struct TypeList {
    /// The types, in order.
    pub types: Vec<TypeHandle>,
    /// Whether further values of any type may follow, as in a call to a variadic function.
    pub open: bool,
}

impl From<Vec<TypeHandle>> for TypeList {
    fn from(types: Vec<TypeHandle>) -> TypeList {
        TypeList { types, open: false }
    }
}

type TypeTest = fn(&Context, TypeHandle) -> bool;

/// A [`TypeConstraint`] as data. In its words, `{0}` is the name of its first input.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Constraint {
    /// Any type.
    Any,
    /// A type that passes a test.
    Test(&'static str, TypeTest),
    /// A kind of type.
    Kind(fn() -> TypeId, TypeTest),
    /// A type with the interface of this name.
    Implements(fn() -> &'static str, TypeTest),
    /// One integer type.
    Integer(u32, Signedness),
    /// Integers with the fewest and the most bits.
    Width(u32, u32),
    /// One type.
    Fixed(&'static str, fn(&Context) -> TypeHandle),
    /// The type of another field.
    Same(u8),
    /// A type that follows from other fields.
    Computed(&'static str, &'static [Input], fn(&Context, &[Arg]) -> Option<TypeHandle>),
    /// A list of types that follows from other fields.
    List(&'static str, &'static [Input], fn(&Context, &[Arg]) -> Option<TypeList>),
    /// A test against other fields.
    Relation(&'static str, &'static [Input], fn(&Context, TypeHandle, &[Arg]) -> Option<bool>),
    /// A kind of container, whose elements satisfy a constraint.
    Container(fn() -> TypeId, fn(&Context, TypeHandle) -> Option<TypeHandle>, &'static Constraint),
    /// Any of these.
    AnyOf(&'static [Constraint]),
    /// All of these.
    AllOf(&'static [Constraint]),
    /// Anything but this.
    Not(&'static Constraint),
}

pub(crate) type Types = SmallVec<[TypeHandle; 4]>;

/// The other fields of the op, whether it exists already or is being built or parsed.
pub(crate) trait Fields {
    fn ctx(&self) -> &Context;
    fn def(&self) -> &'static OpDef;
    /// The stored attribute, without its default.
    fn attr(&self, field: u8) -> Option<&dyn Attribute>;
    fn ty(&self, field: u8) -> Option<TypeHandle>;
    fn types(&self, field: u8) -> Option<Types>;

    /// Whether the field gives a list of types, even a list of at most one.
    fn is_list(&self, field: u8) -> bool {
        !matches!(self.def().at(field).arity, Arity::One | Arity::Defaulted)
    }
}

/// The type that an attribute field holds or has.
pub(crate) fn type_of_attr(fields: &dyn Fields, field: u8) -> Option<TypeHandle> {
    let ctx = fields.ctx();
    let Some(attr) = fields.attr(field) else {
        return attr_type(&*fields.def().at(field).attr()?.default?(ctx), ctx);
    };
    let any = attr.as_any();
    let integer = || any.downcast_ref::<IntegerAttr>().map(|attr| attr.get_type().into());
    any.downcast_ref::<TypeAttr>().map(|attr| attr.clone().into()).or_else(integer).or_else(|| attr_type(attr, ctx))
}

/// What a constraint says that the types of a field are.
pub(crate) enum Expected {
    /// It only checks, or its inputs are not known.
    Unknown,
    /// Its inputs do not fit together.
    Unfit,
    Each(TypeHandle),
    /// These types, and whether more may follow.
    List(Types, bool),
}

impl Expected {
    #[inline]
    pub fn item(&self, index: usize) -> Option<TypeHandle> {
        match self {
            Expected::Each(ty) => Some(*ty),
            Expected::List(types, _) => types.get(index).copied(),
            _ => None,
        }
    }
}

/// The part of a constraint that a field breaks, and the item at fault unless it is their number.
pub(crate) struct Violation {
    pub constraint: &'static Constraint,
    pub item: Option<usize>,
}

impl Constraint {
    /// Whether it determines the type, so that builders and parsers can infer it.
    pub const fn determines(&self) -> bool {
        match self {
            Constraint::AllOf(parts) => {
                let mut parts = *parts;
                while let [first, rest @ ..] = parts {
                    if first.determines() {
                        return true;
                    }
                    parts = rest;
                }
                false
            }
            Constraint::Integer(..) | Constraint::Fixed(..) | Constraint::Same(_) => true,
            Constraint::Computed(..) | Constraint::List(..) => true,
            _ => false,
        }
    }

    /// Whether it accepts `ty`, leaving aside what depends on other fields.
    pub fn admits(&self, ctx: &Context, ty: TypeHandle) -> bool {
        self.accepts(ctx, None, ty, 0).unwrap_or(true)
    }

    pub(crate) fn is_type_of(&self, field: u8) -> bool {
        match self {
            Constraint::Same(other) => *other == field,
            Constraint::AllOf(parts) => parts.iter().any(|part| part.is_type_of(field)),
            _ => false,
        }
    }

    pub(crate) fn expected(&self, fields: &dyn Fields) -> Expected {
        let ctx = fields.ctx();
        let known = match *self {
            Constraint::Integer(width, signedness) => {
                Some(Expected::Each(IntegerType::get(ctx, width, signedness).into()))
            }
            Constraint::Fixed(_, build) => Some(Expected::Each(build(ctx))),
            Constraint::Same(field) if fields.is_list(field) => {
                fields.types(field).map(|types| Expected::List(types, false))
            }
            Constraint::Same(field) => fields.ty(field).map(Expected::Each),
            Constraint::Computed(_, inputs, compute) => Gathered::new(inputs, fields).map(|inputs| {
                let item = |index| compute(ctx, &inputs.args(index)?);
                match inputs.count() {
                    None => item(0).map(Expected::Each),
                    Some(count) => {
                        (0..count).map(item).collect::<Option<_>>().map(|types| Expected::List(types, false))
                    }
                }
                .unwrap_or(Expected::Unfit)
            }),
            Constraint::List(_, inputs, compute) => Gathered::new(inputs, fields).map(|inputs| {
                let list = inputs.args(0).and_then(|args| compute(ctx, &args));
                list.map_or(Expected::Unfit, |list| Expected::List(list.types.into(), list.open))
            }),
            Constraint::AllOf(parts) => {
                parts.iter().map(|part| part.expected(fields)).find(|expected| !matches!(expected, Expected::Unknown))
            }
            _ => None,
        };
        known.unwrap_or(Expected::Unknown)
    }

    /// Checks all the types of one field.
    pub(crate) fn check(&'static self, fields: &dyn Fields, types: &[TypeHandle]) -> Result<(), Violation> {
        let ctx = fields.ctx();
        let broken = |item| Err(Violation { constraint: self, item });
        let wrong = match *self {
            Constraint::Any => None,
            Constraint::AllOf(parts) => return parts.iter().try_for_each(|part| part.check(fields, types)),
            Constraint::Same(_) | Constraint::Computed(..) | Constraint::List(..) => match self.expected(fields) {
                Expected::Unknown => None,
                Expected::Unfit => return broken(None),
                Expected::Each(expected) => types.iter().position(|ty| *ty != expected),
                Expected::List(list, open) if types.len() == list.len() || (open && types.len() > list.len()) => {
                    types.iter().zip(&list).position(|(ty, expected)| ty != expected)
                }
                Expected::List(..) => return broken(None),
            },
            _ => types
                .iter()
                .enumerate()
                .position(|(index, ty)| self.accepts(ctx, Some(fields), *ty, index) == Some(false)),
        };
        wrong.map_or(Ok(()), |item| broken(Some(item)))
    }

    /// Whether it accepts item `index` of a field, or `None` if that depends on what is not known.
    fn accepts(&self, ctx: &Context, fields: Option<&dyn Fields>, ty: TypeHandle, index: usize) -> Option<bool> {
        let integer = |test: &dyn Fn(&IntegerType) -> bool| ty.deref(ctx).downcast_ref().is_some_and(test);
        let decided_by = |parts: &[Constraint], decisive: bool| {
            let mut verdict = Some(!decisive);
            for part in parts {
                match part.accepts(ctx, fields, ty, index) {
                    Some(found) if found == decisive => return Some(decisive),
                    Some(_) => {}
                    None => verdict = None,
                }
            }
            verdict
        };
        Some(match *self {
            Constraint::Any => true,
            Constraint::Test(_, test) | Constraint::Kind(_, test) | Constraint::Implements(_, test) => test(ctx, ty),
            Constraint::Integer(width, signedness) => {
                integer(&|ty| ty.width() == width && ty.signedness() == signedness)
            }
            Constraint::Width(min, max) => integer(&|ty| (min..=max).contains(&ty.width())),
            Constraint::Fixed(_, build) => build(ctx) == ty,
            Constraint::Relation(_, inputs, test) => {
                let inputs = Gathered::new(inputs, fields?)?;
                inputs.args(index).and_then(|args| test(ctx, ty, &args)).unwrap_or(false)
            }
            Constraint::Container(_, element, inner) => match element(ctx, ty) {
                Some(element) => inner.accepts(ctx, fields, element, index)?,
                None => false,
            },
            Constraint::AnyOf(parts) => decided_by(parts, true)?,
            Constraint::AllOf(parts) => decided_by(parts, false)?,
            Constraint::Not(inner) => !inner.accepts(ctx, fields, ty, index)?,
            Constraint::Same(_) | Constraint::Computed(..) | Constraint::List(..) => match self.expected(fields?) {
                Expected::Unknown => return None,
                expected => expected.item(index) == Some(ty),
            },
        })
    }
}
