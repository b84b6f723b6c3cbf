//! The interfaces through which other dialects lower to this one.

use pliron::{
    context::Context,
    derive::{op_interface, type_interface},
    irbuild::dialect_conversion::{DialectConversionRewriter, OperandsInfo},
    op::Op,
    result::Result,
    r#type::{Type, TypeHandle},
};

/// An op that can lower itself to the LLVM dialect.
///
/// [`convert_builtin_to_llvm`](crate::builtin_to_llvm::convert_builtin_to_llvm) lowers every such op in a module.
#[op_interface]
pub trait ToLLVMDialect {
    /// Replaces or erases this op through `rewriter`, whose insertion point is just before it.
    fn rewrite(
        &self,
        ctx: &mut Context,
        rewriter: &mut DialectConversionRewriter,
        operands_info: &OperandsInfo,
    ) -> Result<()>;

    /// The interface has no rules of its own.
    fn verify(_op: &dyn Op, _ctx: &Context) -> Result<()>
    where
        Self: Sized,
    {
        Ok(())
    }
}

/// A type that has a counterpart in the LLVM dialect.
#[type_interface]
pub trait ToLLVMType {
    /// Gives that counterpart.
    fn convert(&self, ctx: &Context) -> Result<TypeHandle>;

    /// The interface has no rules of its own.
    fn verify(_ty: &dyn Type, _ctx: &Context) -> Result<()>
    where
        Self: Sized,
    {
        Ok(())
    }
}
