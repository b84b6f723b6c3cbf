//! Reads and writes LLVM's `.ll` text as the ops of [`llvm_dialect`], in pure Rust.
//!
//! ```
//! use pliron::{context::Context, location::Source};
//!
//! let text = "define i32 @twice(i32 %x) {\nentry:\n  %y = add i32 %x, %x\n  ret i32 %y\n}\n";
//! let mut ctx = Context::new();
//! let module = llvm_dialect_ll::read(&mut ctx, text.as_bytes(), Source::InMemory)?;
//! assert_eq!(llvm_dialect_ll::write(&ctx, module)?, text);
//! # Ok::<(), pliron::result::Error>(())
//! ```
//!
//! An op of any crate that declares `syntax(ll: ..)` is read and written too.

mod body;
pub mod limits;
mod metadata;
mod read;
mod spellings;
mod write;

use pliron::{
    builtin::ops::ModuleOp, context::Context, location::Source, op::Op, operation::Operation, result::Result,
};

/// Reads and verifies a module. Errors and ops are located in `source`.
///
/// # Errors
/// If `text` is not valid LLVM IR, or passes one of the [`limits`].
pub fn read(ctx: &mut Context, text: &[u8], source: Source) -> Result<ModuleOp> {
    let module = read::module(ctx, text, source)?;
    match ods::verify(module.get_operation(), ctx) {
        Ok(()) => {
            llvm_dialect::intrinsics::type_calls(ctx, module.get_operation());
            Ok(module)
        }
        Err(error) => {
            Operation::erase(module.get_operation(), ctx);
            Err(error)
        }
    }
}

/// Verifies a module and writes it.
///
/// # Errors
/// If it is invalid, or holds an op, a type or a constant that has no `.ll` form.
pub fn write(ctx: &Context, module: ModuleOp) -> Result<String> {
    write_with(ctx, module, WriteOptions::default())
}

/// [`write()`], with options.
///
/// # Errors
/// As for [`write()`].
pub fn write_with(ctx: &Context, module: ModuleOp, options: WriteOptions) -> Result<String> {
    if !options.verified {
        ods::verify(module.get_operation(), ctx)?;
    }
    write::module(ctx, module, options)
}

/// How [`write_with`] writes a module.
#[derive(Clone, Copy, Debug, Default)]
pub struct WriteOptions {
    /// Turns pliron's locations into debug info that holds line tables alone.
    pub line_tables: bool,
    /// The module has not changed since it was verified or [`read()`], so it is not verified again.
    pub verified: bool,
}
