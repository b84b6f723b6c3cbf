//! Declare a [pliron] op, type or attribute once, and get its builder, accessors, interfaces,
//! verifier, parser, printer and reference page.
//!
#![doc = include_str!("../language.md")]
#![no_std]

extern crate alloc;
extern crate self as ods;
#[cfg(feature = "std")]
extern crate std;

mod attr_kind;
mod casts;
mod constraint;
mod def;
mod dialect;
mod hooks;
mod ir;
pub mod limits;
mod param;
pub mod reflect;
mod registry;
mod syntax;
#[cfg(feature = "testing")]
pub mod testing;
mod verify;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;

pub use attr_kind::{AttrDef, AttrKind, ListAttr, ListDef, signed_decimal};
pub use constraint::{
    BlockConstraint, BlockTest, Constraint, Container, TypeConstraint, TypeList, ValueConstraint, bit_width,
};
pub use def::{
    Arity, AttrField, DeclaredOp, Field, Kind, OpDef, OpRef, ParamDef, RecordDef, RecordKind, RegionDef, Trait,
    ValueCheck, Variant,
};
pub use dialect::{Discardable, DiscardableDef};
pub use ir::access::type_of;
pub use ir::branch::{forwarded_operands, set_forwarded_operands};
pub use ir::draft::Draft;
pub use ir::effects::{ConditionallySpeculatable, Effect, EffectKind, effects, is_speculatable};
pub use ir::layout::{field_range, operand_field};
pub use ir::slot::Slot;
pub use ir::symbols::resolve;
pub use llvm_dialect_derive::{def_attr, def_class, def_constraint, def_enum, def_op, def_param, def_type};
pub use param::{ByteString, NestedTypes, Param, read_list, write_list};
pub use registry::{attributes, def_of, op_named, ops, types};
pub use syntax::format::Format;
pub use syntax::pliron_text::{PLIRON, generic_form, read_module};
pub use syntax::read_op::read_op;
pub use syntax::reader::{Lookahead, ReadError, ReadResult, Reader};
pub use syntax::start::Start;
pub use syntax::write_op::write_op;
pub use syntax::writer::{Gap, Writer};
pub use syntax::{Directive, Syntax};
pub use verify::{locate_error, show_type, verify, verify_op_alone};

/// The constraints and attribute kinds that declarations can name without importing them.
pub mod vocabulary {
    pub use crate::attr_kind::kinds::*;
    pub use crate::constraint::types::*;
    pub use crate::constraint::values::*;
}
