//! Any bytes give a module or an error, and a module prints as text that reads again.
#![no_main]

use pliron::context::Context;
use pliron::location::Source;
use pliron::op::Op;
use pliron::printable::Printable;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let ctx = &mut Context::new();
    if let Ok(module) = ods::read_module(ctx, text, Source::InMemory) {
        let printed = module.get_operation().disp(ctx).to_string();
        ods::read_module(&mut Context::new(), printed.as_bytes(), Source::InMemory)
            .expect("what was printed can be read");
        // Not every module has a form in `.ll`.
        _ = llvm_dialect_ll::write(ctx, module);
    }
});
