//! Expands every declaration in a piece of Rust source. The macros must never panic or hang.
#![no_main]

use ods_expansion::{Declaration, Expander};

libfuzzer_sys::fuzz_target!(|source: &str| {
    // proc-macro2 lexes `k#name`, which the compiler refuses before any macro runs.
    if source.contains("k#") {
        return;
    }
    let mut expander = Expander::default();
    for declaration in source.parse().map(Declaration::all_in).unwrap_or_default() {
        expander.expand(&declaration);
    }
});
