//! The procedural macros behind the `ods` crate.
