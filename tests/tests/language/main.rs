//! Tests of each feature of the declaration language.

mod dialects;
mod enums;
mod generated;
mod records;
mod support;
