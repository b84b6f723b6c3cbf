//! Any bytes give a module or a located error, and a module is written as text that reads again.
#![no_main]

use llvm_dialect_ll::{read, write};
use pliron::context::Context;
use pliron::location::Source;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let ctx = &mut Context::new();
    match read(ctx, text, Source::InMemory) {
        Ok(module) => {
            let written = write(ctx, module).expect("what was read can be written");
            read(&mut Context::new(), written.as_bytes(), Source::InMemory).expect("what was written can be read");
        }
        Err(error) => assert!(!error.loc.is_unknown(), "no location: {}", error.err),
    }
});
