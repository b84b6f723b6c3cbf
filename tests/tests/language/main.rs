//! Tests of each feature of the declaration language, used as a dialect author would.

mod attributes;
mod builders;
mod classes;
mod constraints;
mod dialect_level;
mod dialects;
mod enums;
mod formats;
mod generated;
mod host;
mod passes;
mod ports;
mod records;
mod reflection;
mod regions;
mod support;
mod traits;
mod values;

/// The samples of the tutorial, which the build script joins.
mod tutorial {
    include!(concat!(env!("OUT_DIR"), "/tutorial.rs"));
}
