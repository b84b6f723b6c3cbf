//! What generated code calls. None of it is stable.

pub use alloc::boxed::Box;
pub use alloc::vec::Vec;
pub use core::option::Option::{self, None, Some};
pub use core::result::Result::{Err, Ok};

pub use bitflags;
pub use llvm_dialect_derive::__apply_class as apply_class;
pub use pliron::attribute::AttrObj;
pub use pliron::context::Context;
pub use pliron::identifier::Identifier;
pub use pliron::op::{OpId, OpObj};
pub use pliron::result::Result;
pub use pliron::r#type::TypeHandle;
pub use pliron::value::Value;

pub use crate::attr_kind::read_boxed;
pub use crate::casts::{Cast, Listed, caster, downcast, interfaces, op_verifiers};
pub use crate::constraint::inputs::{AnyField, Arg, AttrFieldOf, FieldStoring, Input, ValueField};
pub use crate::hooks::*;
pub use crate::ir::access::{At, adapt, flag, flag_slot, operand, plain_value, result, store_attr, stored_attr};
pub use crate::ir::branch::{add_forwarded, remove_forwarded, segment_count, successor_range, verify_layout};
pub use crate::ir::create::build;
pub use crate::ir::effects::has_side_effects;
pub use crate::ir::fold::{Folded, constant, constant_value, fold_results};
pub use crate::ir::shape::Shape;
pub use crate::ir::symbols::{used_symbols, verify_symbol_uses};
pub use crate::registry::Declaration;
pub use crate::syntax::cases::*;
pub use crate::syntax::format::{Element, Group, OpDirective, Part, Show};
pub use crate::syntax::pliron_text::{parse, parse_op, print, print_op};
pub use crate::syntax::record::*;
pub use crate::verify::{locate_error, verify_custom, verify_declared};

use crate::{AttrDef, AttrKind, Start, Syntax, ValueCheck, ValueConstraint};

pub mod casts {
    pub use crate::casts::*;
}

pub type Op = pliron::context::Ptr<pliron::operation::Operation>;
pub type Block = pliron::context::Ptr<pliron::basic_block::BasicBlock>;
pub type Region = pliron::context::Ptr<pliron::region::Region>;
pub type Names = Vec<(pliron::identifier::Identifier, pliron::location::Location)>;

pub const fn value_check<K: AttrKind, V: ValueConstraint<K::Plain>>() -> ValueCheck {
    ValueCheck {
        describe: V::describe,
        holds: |ctx, attr| {
            K::view(attr).and_then(|stored| K::plain(ctx, stored)).is_some_and(|plain| V::holds(ctx, &plain))
        },
    }
}

/// An implicit terminator is built from its description.
pub const fn declared_ref<T: crate::DeclaredOp>() -> crate::OpRef {
    crate::OpRef::of::<T>()
}

/// The default of every flag.
pub fn unset_flag(_ctx: &Context) -> AttrObj {
    Box::new(pliron::builtin::attributes::BoolAttr::new(false))
}

/// What a `try` constructor does with the op that it built.
pub fn keep_if_valid(ctx: &mut Context, op: Op) -> Result<Op> {
    crate::verify_op_alone(op, ctx).map(|()| op).inspect_err(|_| pliron::operation::Operation::erase(op, ctx))
}

/// How an item of a list attribute starts, and what must not follow it.
pub const fn item_bounds(def: &AttrDef) -> (Start, Start) {
    match def.list {
        Some(list) => (list.start, list.tail),
        None => (Start::Never, Start::Never),
    }
}

/// Whether what has this start and tail can be read back from `[a, b]`.
pub const fn is_list_item(start: &Start, tail: &Start, syntax: &Syntax) -> bool {
    const CLOSE: Start = Start::Text("]");
    let next = Start::OneOf(&[Start::Text(","), CLOSE]);
    !start.may_be_empty(syntax) && !start.overlaps(&CLOSE, syntax) && !tail.overlaps(&next, syntax)
}

/// Whether variant `index` of an enum can be told from each one before it.
pub const fn is_distinct(starts: &[Start], index: usize, syntax: &Syntax) -> bool {
    let (start, mut others) = (&starts[index], starts.split_at(index).0);
    while let [other, rest @ ..] = others {
        if start.overlaps(other, syntax) || (start.may_be_empty(syntax) && other.may_be_empty(syntax)) {
            return false;
        }
        others = rest;
    }
    true
}

/// The only item of a list, for an adaptor or a `ref(..)`.
pub fn only<T>(mut items: Vec<T>) -> T {
    items.pop().expect("the field holds one item")
}
