//! Checked references to symbols.
#![allow(missing_docs, reason = "it has items that only generated code uses")]

use alloc::format;
use alloc::vec::Vec;

use pliron::builtin::attributes::IdentifierAttr;
use pliron::context::{Context, Ptr};
use pliron::identifier::Identifier;
use pliron::op::Op;
use pliron::operation::Operation;
use pliron::result::Result;
use pliron::symbol_table::SymbolTableCollection;

use super::layout::find_attr;
use crate::verify::{any_of_ops, located};
use crate::{Field, OpDef, OpRef};

/// Each `SymbolRef` field that is set, with the ops that it may name and the name.
fn references<'a>(
    def: &OpDef,
    op: &'a Operation,
) -> impl Iterator<Item = (&'static Field, &'static [OpRef], &'a Identifier)> {
    def.fields.iter().filter_map(|field| {
        let attr = field.attr()?;
        let kinds = attr.symbol_of?;
        Some((field, kinds, find_attr(&op.attributes, attr.key)?.downcast_ref::<IdentifierAttr>()?.as_ref()))
    })
}

/// The symbol that `user` means by `name`, if there is one and it is a `T`.
pub fn resolve<T: Op>(
    ctx: &Context,
    user: &dyn Op,
    name: &Identifier,
    tables: &mut SymbolTableCollection,
) -> Option<T> {
    Operation::get_op(tables.lookup_symbol_in_nearest_table(ctx, user.get_operation(), name)?.get_operation(), ctx)
}

pub fn used_symbols(ctx: &Context, def: &OpDef, op: Ptr<Operation>) -> Vec<Identifier> {
    references(def, &op.deref(ctx)).map(|(_, _, name)| name.clone()).collect()
}

pub fn verify_symbol_uses(
    ctx: &Context,
    def: &OpDef,
    op: Ptr<Operation>,
    tables: &mut SymbolTableCollection,
) -> Result<()> {
    let user = op.deref(ctx);
    for (field, kinds, name) in references(def, &user) {
        let problem = match tables.lookup_symbol_in_nearest_table(ctx, op, name) {
            None => format!("`{}` names @{name}, which is not defined", field.name),
            Some(symbol) if kinds.is_empty() || kinds.iter().any(|kind| kind.matches(ctx, symbol.get_operation())) => {
                continue;
            }
            Some(symbol) => {
                format!("`{}` must name {}, but @{name} is a `{}`", field.name, any_of_ops(kinds), symbol.get_opid())
            }
        };
        return Err(located(def, &user, problem));
    }
    Ok(())
}
