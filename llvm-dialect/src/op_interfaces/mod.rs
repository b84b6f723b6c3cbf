//! Interfaces that let generic code build and inspect whole families of ops.

/// Declares an interface that adds no rule to those of its supertraits.
macro_rules! interface {
    ($(#[$doc:meta])* pub trait $name:ident $(: [$($super:tt)*])? { $($items:tt)* }) => {
        $(#[$doc])*
        #[pliron::derive::op_interface]
        pub trait $name $(: $($super)*)? {
            $($items)*

            /// Accepts every op.
            fn verify(_op: &dyn pliron::op::Op, _ctx: &pliron::context::Context) -> pliron::result::Result<()>
            where
                Self: Sized,
            {
                Ok(())
            }
        }
    };
}

mod call_site;
mod families;
mod properties;
mod scalar_or_vector;
mod symbol;

pub use call_site::*;
pub use families::*;
pub use properties::*;
pub use scalar_or_vector::*;
pub use symbol::*;
