//! Tests of each feature of the declaration language.

mod enums;
mod records;
mod support;
