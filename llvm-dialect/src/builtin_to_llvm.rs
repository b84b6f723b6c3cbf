//! Lowers pliron's builtin functions and constants, and every other op with [`ToLLVMDialect`].

use alloc::vec::Vec;
use pliron::{
    builtin::{
        self,
        op_interfaces::{OneRegionInterface, SymbolOpInterface},
        ops::ModuleOp,
        type_interfaces::FunctionTypeInterface,
        types::{FunctionType, UnitType},
    },
    context::{Context, Ptr},
    derive::{op_interface_impl, type_interface_impl},
    dyn_clone::clone_box,
    input_err_noloc,
    irbuild::{
        dialect_conversion::{DialectConversion, DialectConversionRewriter, OperandsInfo, PassWrapper},
        inserter::Inserter,
        rewriter::Rewriter,
    },
    op::{Op, op_cast, op_impls},
    operation::Operation,
    pass::{AnalysisManager, OpGuard, OpPass, Pass, PassResult},
    region::Region,
    result::{ErrorKind, Result},
    r#type::{TypeHandle, TypedHandle, type_cast},
};

use crate::{
    ToLLVMDialect, ToLLVMType,
    ops::{ConstantOp, FuncOp},
    types::{FuncType, VoidType},
};

/// Why a builtin op or type cannot be lowered.
#[derive(Debug, thiserror::Error)]
pub enum BuiltinToLLVMConversionError {
    /// The function type has several results.
    #[error("an LLVM function has at most one result")]
    InvalidFunctionType,
}

fn convert_type(ctx: &Context, ty: TypeHandle) -> Result<TypeHandle> {
    match type_cast::<dyn ToLLVMType>(&*ty.deref(ctx)) {
        Some(convertible) => convertible.convert(ctx),
        None => Ok(ty),
    }
}

#[type_interface_impl]
impl ToLLVMType for UnitType {
    fn convert(&self, ctx: &Context) -> Result<TypeHandle> {
        Ok(VoidType::get(ctx).into())
    }
}

#[type_interface_impl]
impl ToLLVMType for FunctionType {
    fn convert(&self, ctx: &Context) -> Result<TypeHandle> {
        let result = match self.res_types()[..] {
            [] => VoidType::get(ctx).into(),
            [result] => convert_type(ctx, result)?,
            _ => return input_err_noloc!(BuiltinToLLVMConversionError::InvalidFunctionType),
        };
        let params = self.arg_types().into_iter().map(|ty| convert_type(ctx, ty));
        Ok(FuncType::get(ctx, result, params.collect::<Result<Vec<_>>>()?, false).into())
    }
}

#[op_interface_impl]
impl ToLLVMDialect for builtin::ops::ConstantOp {
    fn rewrite(&self, ctx: &mut Context, rewriter: &mut DialectConversionRewriter, _: &OperandsInfo) -> Result<()> {
        let value = clone_box(&*self.get_value(ctx));
        let lowered = ConstantOp::new(ctx, value).get_operation();
        if let Err(mut error) = ods::verify(lowered, ctx) {
            Operation::erase(lowered, ctx);
            error.kind = ErrorKind::InvalidInput;
            return Err(error);
        }
        rewriter.insert_operation(ctx, lowered);
        rewriter.replace_operation(ctx, self.get_operation(), lowered);
        Ok(())
    }
}

#[op_interface_impl]
impl ToLLVMDialect for builtin::ops::FuncOp {
    fn rewrite(&self, ctx: &mut Context, rewriter: &mut DialectConversionRewriter, _: &OperandsInfo) -> Result<()> {
        let ty = TypedHandle::<FuncType>::from_handle(convert_type(ctx, self.get_type(ctx))?, ctx)?;
        let args: Vec<_> = self.get_entry_block(ctx).deref(ctx).arguments().collect();
        let params = ty.deref(ctx).arg_types();
        for (arg, param) in args.into_iter().zip(params) {
            rewriter.set_value_type(ctx, arg, param);
        }
        let lowered = FuncOp::new(ctx, self.get_symbol_name(ctx), ty).get_operation();
        Region::move_to_op(self.get_region(ctx), lowered, ctx);
        rewriter.insert_operation(ctx, lowered);
        rewriter.replace_operation(ctx, self.get_operation(), lowered);
        Ok(())
    }
}

/// The dialect conversion that lowers each op with [`ToLLVMDialect`].
#[derive(Default)]
pub struct BuiltinToLLVMConversion;

impl DialectConversion for BuiltinToLLVMConversion {
    fn can_convert_op(&self, ctx: &Context, op: Ptr<Operation>) -> bool {
        op_impls::<dyn ToLLVMDialect>(&*Operation::get_op_dyn(op, ctx))
    }

    fn rewrite(
        &mut self,
        ctx: &mut Context,
        rewriter: &mut DialectConversionRewriter,
        op: Ptr<Operation>,
        operands_info: &OperandsInfo,
    ) -> Result<()> {
        let op = Operation::get_op_dyn(op, ctx);
        let Some(lowerable) = op_cast::<dyn ToLLVMDialect>(&*op) else {
            return Ok(());
        };
        let loc = op.loc(ctx);
        lowerable.rewrite(ctx, rewriter, operands_info).map_err(|error| ods::locate_error(error, &loc))
    }
}

/// [`BuiltinToLLVMConversion`] as a pass on modules.
pub fn builtin_to_llvm_pass() -> OpPass<ModuleOp, PassWrapper<BuiltinToLLVMConversion>> {
    let pass = PassWrapper::new("builtin_to_llvm", BuiltinToLLVMConversion);
    OpPass::new(OpGuard::default(), pass)
}

/// Runs [`builtin_to_llvm_pass`] on `module`.
pub fn convert_builtin_to_llvm(ctx: &mut Context, module: ModuleOp) -> Result<PassResult> {
    builtin_to_llvm_pass().run(module.get_operation(), ctx, &mut AnalysisManager::default())
}
