//! LLVM's rules on the symbols that constants name.

use alloc::vec::Vec;

use pliron::{
    attribute::Attribute,
    builtin::ops::ModuleOp,
    context::{Context, Ptr},
    identifier::Identifier,
    op::Op,
    operation::Operation,
    result::Result,
    symbol_table::SymbolTableCollection,
    r#type::TypedHandle,
    utils::table::HMap,
    verify_err_noloc,
};

use super::{GlobalValue, at};
use crate::{
    attributes::{ConstOperator, ConstantRef},
    ops::{BlockTagOp, FuncOp, constant_value},
    require,
    types::{FuncType, PointerType},
};

/// The op that `symbol` stands for, seen from `user`.
pub(crate) fn lookup(
    ctx: &Context,
    user: Ptr<Operation>,
    symbol: &Identifier,
    tables: &mut SymbolTableCollection,
) -> Option<Ptr<Operation>> {
    tables.lookup_symbol_in_nearest_table(ctx, user, symbol).map(|found| found.get_operation())
}

/// Checks the symbols in the constant that an address op yields.
pub(crate) fn of_address(op: impl Op, ctx: &Context, tables: &mut SymbolTableCollection) -> Result<()> {
    let op = op.get_operation();
    constant_value(ctx, op).map_or(Ok(()), |address| verify_constant(ctx, &*address, op, tables))
}

/// Checks the symbols in every constant that `op` holds.
pub(crate) fn in_attributes(ctx: &Context, op: Ptr<Operation>, tables: &mut SymbolTableCollection) -> Result<()> {
    op.deref(ctx).attributes.0.values().try_for_each(|attr| verify_constant(ctx, &**attr, op, tables))
}

/// The symbols in every constant that `op` holds.
pub(crate) fn named_by(ctx: &Context, op: Ptr<Operation>) -> Vec<Identifier> {
    let op = op.deref(ctx);
    let constants = op.attributes.0.values().filter_map(|attr| ConstantRef::of(ctx, &**attr));
    let named = |part| match part {
        ConstantRef::Symbol(address) => Some(address.symbol().clone()),
        ConstantRef::BlockAddress(address) => Some(address.function().clone()),
        _ => None,
    };
    constants.flat_map(|constant| constant.walk(ctx)).filter_map(named).collect()
}

/// Checks that the symbols and blocks in `constant`, which `user` holds, exist and have the
/// address space that it gives them.
pub(crate) fn verify_constant(
    ctx: &Context,
    constant: &dyn Attribute,
    user: Ptr<Operation>,
    tables: &mut SymbolTableCollection,
) -> Result<()> {
    match ConstantRef::of(ctx, constant) {
        None | Some(ConstantRef::Integer(_)) => Ok(()),
        Some(constant) => {
            let mut uses = Uses { ctx, user, tables, tags: (!constant.operands().is_empty()).then(HMap::new) };
            at(ctx, user, constant.walk(ctx).try_for_each(|part| uses.verify(part)))
        }
    }
}

struct Uses<'a> {
    ctx: &'a Context,
    user: Ptr<Operation>,
    tables: &'a mut SymbolTableCollection,
    /// The tags of each function. One address alone does not pay for collecting them.
    tags: Option<HMap<FuncOp, HMap<u64, BlockTagOp>>>,
}

impl Uses<'_> {
    fn verify(&mut self, part: ConstantRef) -> Result<()> {
        let ctx = self.ctx;
        match part {
            ConstantRef::Symbol(address) => {
                let symbol = self.resolve(address.symbol(), address.ty())?;
                // The module holds only metadata, which LLVM does not count as a use.
                let is_metadata = || Operation::is_op::<ModuleOp>(self.user, ctx);
                require(has_address(ctx, symbol) || is_metadata(), "an intrinsic function or variable has no address")
            }
            ConstantRef::BlockAddress(address) => {
                let GlobalValue::Function(function) = self.resolve(address.function(), address.ty())? else {
                    return verify_err_noloc!("a block address must name a function");
                };
                let tag = match &mut self.tags {
                    Some(tags) => {
                        let all = || function.block_tags(ctx).map(|op| (op.get_tag_id(ctx), op)).collect();
                        tags.entry(function).or_insert_with(all).get(&address.tag()).copied()
                    }
                    None => function.block_tag(ctx, address.tag()),
                };
                match tag.map(|tag| tag.get_operation().deref(ctx).get_parent_block()) {
                    Some(block) => {
                        require(block != function.get_entry_block(ctx), "the entry block of a function has no address")
                    }
                    None => verify_err_noloc!("@{} has no block with the tag {}", address.function(), address.tag()),
                }
            }
            ConstantRef::Expr(expr) if *expr.operator() == ConstOperator::DsoLocalEquivalent => {
                let Some(ConstantRef::Symbol(address)) = ConstantRef::of(ctx, &*expr.operands()[0]) else {
                    return Ok(());
                };
                let ty = self.resolve(address.symbol(), address.ty())?.value_type(ctx);
                require(ty.deref(ctx).is::<FuncType>(), "`dso_local_equivalent` needs a symbol of a function's type")
            }
            _ => Ok(()),
        }
    }

    fn resolve(&mut self, name: &Identifier, ty: TypedHandle<PointerType>) -> Result<GlobalValue> {
        let ctx = self.ctx;
        let Some(symbol) = lookup(ctx, self.user, name, self.tables).and_then(|op| GlobalValue::of(ctx, op)) else {
            return verify_err_noloc!(
                "@{name} is not a function, a global variable, an alias or an ifunc of this module"
            );
        };
        let (actual, stated) = (symbol.address_space(ctx), ty.deref(ctx).address_space());
        if actual != stated {
            return verify_err_noloc!("@{name} is in address space {actual}, but is used as a pointer into {stated}");
        }
        Ok(symbol)
    }
}

/// Operand bundles name Objective-C's intrinsics.
fn has_address(ctx: &Context, symbol: GlobalValue) -> bool {
    match (symbol, symbol.name(ctx).strip_prefix(b"llvm.")) {
        (GlobalValue::Function(_), Some(name)) => name.starts_with(b"objc."),
        (GlobalValue::Variable(_), Some(name)) => {
            !matches!(name, b"used" | b"compiler.used" | b"global_ctors" | b"global_dtors")
        }
        _ => true,
    }
}
