//! Declares the functions that lowered code calls, such as `malloc` and `free`.

use alloc::{boxed::Box, vec, vec::Vec};
use pliron::{
    arg_err,
    builtin::{
        op_interfaces::{OneResultInterface, SymbolTableInterface},
        types::{IntegerType, Signedness},
    },
    context::Context,
    ident,
    identifier::Identifier,
    irbuild::inserter::Inserter,
    operation::Operation,
    result::Result,
    symbol_table::SymbolTableCollection,
    r#type::TypeHandle,
    value::Value,
};

use crate::{
    ops::{FuncOp, GepIndex, GetElementPtrOp, PtrToIntOp, ZeroOp},
    types::{FuncType, PointerType, VoidType},
};

/// Why [`lookup_or_insert_function`] cannot use a name.
#[derive(Debug, thiserror::Error)]
pub enum LookupOrInsertFunctionError {
    /// Another kind of symbol has the name.
    #[error("`@{0}` is already defined, and is not a function")]
    SymbolNotFunction(Identifier),
    /// A function of another type has the name.
    #[error("`@{0}` is already declared with another type")]
    FunctionTypeMismatch(Identifier),
}

/// Finds the function `name` in `symbol_table_op`, or declares it at the end.
///
/// Fails if the name belongs to anything but a function of this type.
pub fn lookup_or_insert_function(
    ctx: &mut Context,
    symbol_table_collection: &mut SymbolTableCollection,
    symbol_table_op: Box<dyn SymbolTableInterface>,
    name: Identifier,
    return_type: TypeHandle,
    param_types: Vec<TypeHandle>,
    is_var_arg: bool,
) -> Result<FuncOp> {
    use LookupOrInsertFunctionError::{FunctionTypeMismatch, SymbolNotFunction};
    let ty = FuncType::get(ctx, return_type, param_types, is_var_arg);
    let symbols = symbol_table_collection.get_symbol_table(ctx, symbol_table_op);
    let Some(symbol) = symbols.lookup(&name) else {
        let declaration = FuncOp::new(ctx, name, ty);
        symbols.insert(ctx, Box::new(declaration), None)?;
        return Ok(declaration);
    };
    match Operation::get_op::<FuncOp>(symbol.get_operation(), ctx) {
        Some(function) if function.get_type(ctx) == ty => Ok(function),
        Some(_) => arg_err!(symbol.loc(ctx), FunctionTypeMismatch(name)),
        None => arg_err!(symbol.loc(ctx), SymbolNotFunction(name)),
    }
}

/// The type of sizes in this module's functions: `i64`, whatever the target.
pub fn get_size_type(ctx: &mut Context) -> TypeHandle {
    IntegerType::get(ctx, 64, Signedness::Signless).into()
}

/// Finds or declares `ptr @malloc(i64)`.
pub fn lookup_or_create_malloc_fn(
    ctx: &mut Context,
    symbol_table_collection: &mut SymbolTableCollection,
    symbol_table_op: Box<dyn SymbolTableInterface>,
) -> Result<FuncOp> {
    let (result, params) = (PointerType::get(ctx, 0).into(), vec![get_size_type(ctx)]);
    let name = ident!("malloc");
    lookup_or_insert_function(ctx, symbol_table_collection, symbol_table_op, name, result, params, false)
}

/// Finds or declares `void @free(ptr)`.
pub fn lookup_or_create_free_fn(
    ctx: &mut Context,
    symbol_table_collection: &mut SymbolTableCollection,
    symbol_table_op: Box<dyn SymbolTableInterface>,
) -> Result<FuncOp> {
    let (result, params) = (VoidType::get(ctx).into(), vec![PointerType::get(ctx, 0).into()]);
    let name = ident!("free");
    lookup_or_insert_function(ctx, symbol_table_collection, symbol_table_op, name, result, params, false)
}

/// Appends ops that give the allocation size of `ty` on any target, as a [`get_size_type`].
///
/// The size is the address of the second element of an array of `ty` at null.
pub fn compute_type_size_in_bytes(ctx: &mut Context, inserter: &mut dyn Inserter, ty: TypeHandle) -> Value {
    let (pointer_type, size_type) = (PointerType::get(ctx, 0).into(), get_size_type(ctx));
    let null = ZeroOp::new(ctx, pointer_type);
    let second = GetElementPtrOp::new(ctx, null.get_result(ctx), vec![GepIndex::Constant(1)], ty);
    let size = PtrToIntOp::new(ctx, second.get_result(ctx), size_type);
    inserter.append_op(ctx, &null);
    inserter.append_op(ctx, &second);
    inserter.append_op(ctx, &size);
    size.get_result(ctx)
}
