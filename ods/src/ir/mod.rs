//! Builds, reads and edits ops by their declared fields.

pub mod access;
pub mod branch;
pub mod draft;
pub mod effects;
pub mod fold;
pub mod layout;
pub mod shape;
pub mod symbols;
mod terminators;
pub mod view;
