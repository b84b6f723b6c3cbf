//! The interfaces of pliron's passes that take more than a declared effect or fold.

mod branches;
mod promotion;
mod values;

pub use promotion::UnrelatedAllocInfo;
