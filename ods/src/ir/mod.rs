//! Builds, reads and edits ops by their declared fields.

pub mod access;
pub mod branch;
pub mod create;
pub mod draft;
pub mod effects;
pub mod fold;
mod known;
pub mod layout;
pub mod shape;
pub mod slot;
pub mod symbols;
mod terminators;
pub mod view;
