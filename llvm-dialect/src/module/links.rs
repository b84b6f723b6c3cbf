//! LLVM's rules that span several symbols.

use alloc::vec::Vec;

use pliron::{
    builtin::ops::ModuleOp,
    context::Context,
    identifier::Identifier,
    result::Result,
    utils::table::{HMap, HSet, IMap},
    verify_err_noloc,
};

use super::{GlobalValue, at, symbol_uses};
use crate::{
    attributes::{ConstOperator, ConstantRef, LinkageAttr},
    ops::{AliasOp, IFuncOp},
    require,
    types::TypeKind,
};

type Symbols = HMap<Identifier, GlobalValue>;

pub(super) fn verify(ctx: &Context, module: ModuleOp) -> Result<()> {
    let mut names = HSet::new();
    let mut comdats = HMap::new();
    let mut indirect = Vec::new();
    for symbol in GlobalValue::all(ctx, module) {
        let name = symbol.name(ctx);
        let is_new = name.is_empty() || names.insert(name);
        let agrees = symbol
            .comdat(ctx)
            .is_none_or(|comdat| *comdats.entry(comdat.name).or_insert(comdat.selection) == comdat.selection);
        at(ctx, symbol.operation(), require(is_new, "an earlier symbol has the same name in LLVM"))?;
        at(ctx, symbol.operation(), require(agrees, "an earlier symbol gives this comdat another selection kind"))?;
        if let GlobalValue::Alias(_) | GlobalValue::IFunc(_) = symbol {
            indirect.push(symbol);
        }
    }
    if indirect.is_empty() {
        return Ok(());
    }

    let symbols: Symbols = GlobalValue::all(ctx, module).map(|symbol| (symbol.identifier(ctx), symbol)).collect();
    let mut aliased = IMap::default();
    for &symbol in &indirect {
        if let GlobalValue::Alias(op) = symbol {
            aliased.insert(symbol, at(ctx, symbol.operation(), alias(op, ctx, &symbols))?);
        }
    }
    no_alias_cycle(ctx, aliased)?;
    let mut resolvers = HSet::new();
    indirect.into_iter().try_for_each(|symbol| match symbol {
        GlobalValue::IFunc(op) => at(ctx, symbol.operation(), ifunc(op, ctx, &symbols, &mut resolvers)),
        _ => Ok(()),
    })
}

/// Checks an alias, and gives the aliases that it points into.
fn alias(op: AliasOp, ctx: &Context, symbols: &Symbols) -> Result<Vec<GlobalValue>> {
    let target = op.target(ctx);
    let is_address = match ConstantRef::of(ctx, &*target) {
        Some(ConstantRef::Expr(expr)) => !matches!(
            expr.operator(),
            ConstOperator::PtrAuth | ConstOperator::NoCfi | ConstOperator::DsoLocalEquivalent
        ),
        other => matches!(other, Some(ConstantRef::Symbol(_))),
    };
    require(
        is_address && matches!(TypeKind::of(ctx, target.get_type(ctx)), TypeKind::Pointer(_)),
        "an alias names a symbol, or a constant expression that is a pointer",
    )?;
    let is_copy = |symbol: GlobalValue| symbol.linkage(ctx) == LinkageAttr::AvailableExternallyLinkage;
    let named = symbol_uses::named_by(ctx, GlobalValue::Alias(op).operation());
    let mut aliases = Vec::new();
    for &symbol in named.iter().filter_map(|name| symbols.get(name)) {
        require(
            !symbol.is_declaration(ctx) && is_copy(symbol) == is_copy(GlobalValue::Alias(op)),
            "an alias must point to a definition, and both or neither are `available_externally`",
        )?;
        if let GlobalValue::Alias(_) = symbol {
            require(
                !symbol.linkage(ctx).is_interposable(),
                "an alias cannot point to one that the linker may replace",
            )?;
            aliases.push(symbol);
        }
    }
    Ok(aliases)
}

/// Takes the edges of `aliased` away, depth first.
fn no_alias_cycle(ctx: &Context, mut aliased: IMap<GlobalValue, Vec<GlobalValue>>) -> Result<()> {
    let mut on_path = HSet::new();
    for root in aliased.keys().copied().collect::<Vec<_>>() {
        let mut path = alloc::vec![root];
        while let Some(&alias) = path.last() {
            on_path.insert(alias);
            match aliased[&alias].pop() {
                Some(next) if on_path.contains(&next) => {
                    return at(ctx, alias.operation(), verify_err_noloc!("aliases cannot form a cycle"));
                }
                Some(next) => path.push(next),
                None => {
                    on_path.remove(&alias);
                    path.pop();
                }
            }
        }
    }
    Ok(())
}

/// `resolvers` has the symbols that earlier ifuncs led through, so that a chain of aliases is followed once.
fn ifunc(op: IFuncOp, ctx: &Context, symbols: &Symbols, resolvers: &mut HSet<GlobalValue>) -> Result<()> {
    let mut target = op.target(ctx);
    while let Some(ConstantRef::Symbol(address)) = ConstantRef::of(ctx, &*target).map(|c| c.strip_pointer_casts(ctx))
        && let Some(&symbol) = symbols.get(address.symbol())
    {
        match symbol {
            _ if !resolvers.insert(symbol) => return Ok(()),
            GlobalValue::Alias(alias) => target = alias.target(ctx),
            GlobalValue::Function(resolver) => {
                let result = resolver.func_type(ctx).deref(ctx).result_type();
                let is_defined =
                    !symbol.is_declaration(ctx) && symbol.linkage(ctx) != LinkageAttr::AvailableExternallyLinkage;
                require(is_defined, "the resolver of an ifunc must be a definition")?;
                return require(
                    matches!(TypeKind::of(ctx, result), TypeKind::Pointer(_)),
                    "the resolver of an ifunc returns a pointer",
                );
            }
            _ => break,
        }
    }
    verify_err_noloc!("the resolver of an ifunc must be a function")
}
