//! The ops: LLVM's instructions, constants and global values.
//!
//! Phis are block arguments, and constants are ops. A terminator has no result:
//! [`InvokeResultOp`] and [`TerminatorResultOp`] yield the values that LLVM's terminators define.

/// Gives operands the getters that pliron's own op macro would.
macro_rules! operand_getters {
    ($($op:ident { $($getter:ident = $field:ident),* })*) => {$(
        impl $op {$(
            #[doc = concat!("The operand [`", stringify!($field), "`](Self::", stringify!($field), "), by pliron's naming convention.")]
            pub fn $getter(&self, ctx: &pliron::context::Context) -> pliron::value::Value {
                self.$field(ctx)
            }
        )*}
    )*};
}

mod aggregate;
mod arith;
mod atomic;
mod call;
mod cast;
mod compare;
mod constant_values;
mod constants;
mod control;
mod debug;
mod exception;
mod function;
mod globals;
mod memory;
mod vector;

pub use aggregate::*;
pub use arith::*;
pub use atomic::*;
pub use call::*;
pub use cast::*;
pub use compare::*;
pub use constant_values::*;
pub use constants::*;
pub use control::*;
pub use debug::*;
pub use exception::*;
pub use function::*;
pub use globals::*;
pub use memory::*;
pub use vector::*;

pub use crate::gep_index::GepIndex;
