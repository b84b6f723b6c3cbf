//! The static description that a declaration becomes, and that every engine in this crate runs.

use core::any::{Any, TypeId};

use pliron::attribute::{AttrObj, Attribute};
use pliron::context::{Context, Ptr};
use pliron::identifier::Identifier;
use pliron::op::{Op, OpId, OpInterfaceAllVerifiers, OpObj};
use pliron::operation::Operation;
use pliron::result::Result;
use pliron::r#type::{Type, TypeHandle};

use crate::ir::shape::Shape;
use crate::{AttrDef, BlockTest, Constraint, Format, NestedTypes, ReadResult, Reader, Syntax};

/// An op declared with [`def_op`](crate::def_op).
#[diagnostic::on_unimplemented(message = "`{Self}` must be an op that is declared with `#[def_op]`")]
pub trait DeclaredOp: Op + Copy {
    /// Its description.
    const DEF: &'static OpDef;
}

/// Everything that is known of a declared op.
pub struct OpDef {
    /// `dialect.op`.
    pub name: &'static str,
    /// The path of its struct.
    pub rust_name: &'static str,
    /// Its doc comment.
    pub doc: &'static str,
    /// Its fields. Everything else refers to a field by its index here.
    pub fields: &'static [Field],
    /// Its traits, and the rules that its formats imply.
    pub traits: &'static [Trait],
    /// The pliron interfaces that it lists or derives.
    pub interfaces: &'static [&'static str],
    /// Its form in pliron text, then in each further syntax.
    pub formats: &'static [Format],
    /// pliron text of a module that uses it.
    pub example: Option<&'static str>,
    #[doc(hidden)]
    pub data: &'static [&'static (dyn Any + Sync)],
    /// Its operands, results, regions and successors.
    #[doc(hidden)]
    pub lists: [Shape; 4],
    #[doc(hidden)]
    pub concrete: (fn(Ptr<Operation>) -> OpObj, TypeId),
    #[doc(hidden)]
    pub register: fn(&mut Context),
    #[doc(hidden)]
    pub interface_verifiers: &'static [OpInterfaceAllVerifiers],
    #[doc(hidden)]
    pub verifiers: &'static [OpVerifier],
}

pub(crate) type OpVerifier = fn(Ptr<Operation>, &Context) -> Result<()>;

impl OpDef {
    /// The index of the field with this name.
    pub fn field(&self, name: &str) -> Option<u8> {
        self.indexed().find(|(_, field)| field.name == name).map(|(index, _)| index)
    }

    /// Each field with its index.
    #[inline]
    pub fn indexed(&self) -> impl Iterator<Item = (u8, &'static Field)> + use<> {
        self.fields.iter().enumerate().map(|(index, field)| (index as u8, field))
    }

    /// Whether the op has this trait.
    #[inline]
    pub fn has(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }

    /// The op's form in `syntax`, if it has one.
    #[inline]
    pub fn format(&self, syntax: &Syntax) -> Option<&'static Format> {
        self.formats.iter().find(|format| format.is_for(syntax))
    }

    /// The last constant of type `T` in the declaration's `data(..)`.
    pub fn data<T: Any>(&self) -> Option<&'static T> {
        self.data.iter().rev().find_map(|&item| (item as &dyn Any).downcast_ref())
    }

    /// Whether the declaration has a `verify` function.
    pub fn has_custom_verifier(&self) -> bool {
        !self.verifiers.is_empty()
    }

    #[inline]
    pub(crate) fn at(&self, field: u8) -> &'static Field {
        &self.fields[usize::from(field)]
    }
}

/// One named part of an op.
pub struct Field {
    /// Its name.
    pub name: &'static str,
    /// Its doc comment.
    pub doc: &'static str,
    /// How many items it holds.
    pub arity: Arity,
    /// What the items are.
    pub kind: Kind,
    /// How many fields of the same list come before it.
    #[doc(hidden)]
    pub position: u8,
}

impl Field {
    /// The constraint on its types, if it holds values.
    #[inline]
    pub fn constraint(&self) -> Option<&'static Constraint> {
        match self.kind {
            Kind::Operand(constraint)
            | Kind::Result(constraint)
            | Kind::Argument(_, constraint)
            | Kind::Yield(_, constraint) => Some(constraint),
            _ => None,
        }
    }

    /// Its description as an attribute, if it is one.
    #[inline]
    pub fn attr(&self) -> Option<&'static AttrField> {
        match self.kind {
            Kind::Attribute(attr) => Some(attr),
            _ => None,
        }
    }
}

/// How many items a field or parameter holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    /// Exactly one.
    One,
    /// None or one.
    Optional,
    /// One, which is stored only when it is not the default. Flags are of this kind.
    Defaulted,
    /// Any number.
    Variadic,
    /// Any number of lists.
    Nested,
}

/// What a field holds.
#[derive(Clone, Copy)]
pub enum Kind {
    /// Operands.
    Operand(&'static Constraint),
    /// Results.
    Result(&'static Constraint),
    /// An attribute.
    Attribute(&'static AttrField),
    /// Regions.
    Region(&'static RegionDef),
    /// Successors, with the field that holds their forwarded operands.
    Successor(Option<u8>, &'static [BlockTest]),
    /// Entry arguments of the region in the given field.
    Argument(u8, &'static Constraint),
    /// Operands of the terminator of the region in the given field.
    Yield(u8, &'static Constraint),
}

impl Kind {
    /// The word for it in messages.
    pub fn noun(&self) -> &'static str {
        match self {
            Kind::Operand(_) => "operand",
            Kind::Result(_) => "result",
            Kind::Attribute(_) => "attribute",
            Kind::Region(_) => "region",
            Kind::Successor(..) => "successor",
            Kind::Argument(..) => "region argument",
            Kind::Yield(..) => "yielded value",
        }
    }
}

/// An attribute field.
pub struct AttrField {
    /// Its key in the op's attribute dictionary.
    pub key: &'static Identifier,
    /// Its kind.
    pub def: &'static AttrDef,
    /// Builds its default.
    pub default: Option<fn(&Context) -> AttrObj>,
    /// The constraints after `where`.
    pub checks: &'static [ValueCheck],
    /// For a `SymbolRef`, the ops that it may name; any symbol if there are none.
    pub symbol_of: Option<&'static [OpRef]>,
}

impl AttrField {
    /// Whether storing `attr` would only repeat the default.
    #[inline]
    pub fn is_default(&self, ctx: &Context, attr: &dyn Attribute) -> bool {
        self.default.is_some_and(|default| default(ctx).eq_attr(attr))
    }
}

/// A constraint on an attribute's plain value.
pub struct ValueCheck {
    /// Says what it accepts.
    pub describe: fn() -> alloc::string::String,
    /// Tests an attribute.
    pub holds: fn(&Context, &AttrObj) -> bool,
}

/// What a region field requires.
pub struct RegionDef {
    /// The fewest and the most blocks.
    pub blocks: (u32, u32),
    /// Whether the entry block's arguments are declared.
    pub has_args: bool,
    /// Whether the terminator's operands are declared.
    pub has_yields: bool,
    /// The op that ends the last block.
    pub terminator: Option<OpRef>,
    /// Whether builders and parsers add that op where it would have no operands.
    pub is_terminator_implicit: bool,
}

/// Names a kind of op, declared or not.
#[derive(Clone, Copy, Debug)]
pub struct OpRef {
    type_id: TypeId,
    id: fn() -> OpId,
}

impl OpRef {
    /// The reference to `T`.
    pub const fn of<T: Op>() -> OpRef {
        OpRef { type_id: TypeId::of::<T>(), id: T::get_opid_static }
    }

    /// The op's name.
    pub fn id(&self) -> OpId {
        (self.id)()
    }

    /// Its description, if it is a declared op.
    pub fn def(&self) -> Option<&'static OpDef> {
        crate::registry::REGISTRY.ops.get(&self.type_id).map(|entry| entry.def)
    }

    /// Whether `op` is of this kind.
    pub fn matches(&self, ctx: &Context, op: Ptr<Operation>) -> bool {
        crate::registry::type_id_of(ctx, op) == self.type_id
    }
}

impl PartialEq for OpRef {
    fn eq(&self, other: &OpRef) -> bool {
        self.type_id == other.type_id
    }
}

/// A trait of an op. The language reference says what each means; numbers are field indices.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Trait {
    Terminator,
    ReturnLike,
    HasParent(&'static [OpRef]),
    IsolatedFromAbove,
    SingleBlock,
    NoTerminator,
    GraphRegion,
    Symbol,
    SymbolTable,
    SameLength(u8, u8),
    NoMemoryEffect,
    Speculatable,
    Reads(Option<u8>),
    Writes(Option<u8>),
    Allocates(Option<u8>),
    Frees(Option<u8>),
    SideEffectsIf(u8),
    RecursiveEffects,
    ConstantLike,
    Commutative,
    Idempotent,
    Involution,
    Elementwise,
    AllocationScope,
    WeakUses,
    /// From an optional group: when the first field is present or absent, so must the second be.
    Implies((u8, bool), (u8, bool)),
}

/// Everything that is known of a declared type, attribute, enum or parameter.
pub struct RecordDef {
    /// `dialect.name`, or the Rust name of a parameter.
    pub name: &'static str,
    /// The path of its struct or enum.
    pub rust_name: &'static str,
    /// Its doc comment.
    pub doc: &'static str,
    /// Its cases. A struct has one.
    pub variants: &'static [Variant],
    /// What it is to pliron.
    pub kind: RecordKind,
}

/// What a [`RecordDef`] is to pliron, with the way to read one after its name.
#[derive(Clone, Copy)]
pub enum RecordKind {
    /// A part of types and attributes.
    Param,
    /// A type.
    Type {
        /// Reads the text after the type's name.
        read: fn(&mut dyn Reader) -> ReadResult<TypeHandle>,
        #[doc(hidden)]
        verify: fn(&dyn Type, &Context, &mut NestedTypes) -> Result<()>,
        #[doc(hidden)]
        type_id: TypeId,
        #[doc(hidden)]
        register: fn(&mut Context),
    },
    /// An attribute.
    Attribute {
        /// Reads the text after the attribute's name.
        read: fn(&mut dyn Reader) -> ReadResult<AttrObj>,
        #[doc(hidden)]
        register: fn(&mut Context),
    },
}

/// A struct, or one case of an enum.
pub struct Variant {
    /// Its Rust name.
    pub name: &'static str,
    /// Its doc comment.
    pub doc: &'static str,
    /// Its parameters.
    pub params: &'static [ParamDef],
    /// Its form in pliron text, then in each further syntax.
    pub formats: &'static [Format],
}

impl Variant {
    /// Its form in `syntax`, or else the one in pliron text.
    #[inline]
    pub fn format(&self, syntax: &Syntax) -> &'static Format {
        let further = self.formats[1..].iter().find(|format| format.is_for(syntax));
        further.unwrap_or(&self.formats[0])
    }
}

/// One parameter of a type or attribute.
pub struct ParamDef {
    /// Its name, or its position in a tuple.
    pub name: &'static str,
    /// Its doc comment.
    pub doc: &'static str,
    /// Its Rust type, as written.
    pub ty: &'static str,
    /// How many items it holds.
    pub arity: Arity,
    /// Its default, as written.
    pub default: Option<&'static str>,
    /// Says what its constraint accepts.
    pub check: Option<fn() -> alloc::string::String>,
}
