//! A compiler for Tiny, a language of integer variables, `while` and `print`.
//!
//! ```sh
//! cargo run -p llvm-dialect-ll --example tiny | lli-22            # compiles gcd.tiny
//! cargo run -p llvm-dialect-ll --example tiny -- FILE | lli-22
//! ```

mod compiler;

use std::{env, fs, process::ExitCode};

use pliron::{context::Context, printable::Printable};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/tiny/gcd.tiny");

fn compile_file(path: &str) -> Result<String, String> {
    let text = fs::read_to_string(path).map_err(|error| format!("cannot read {path}: {error}"))?;
    let ctx = &mut Context::new();
    compiler::compile(ctx, path, &text).map_err(|error| error.disp(ctx).to_string())
}

fn main() -> ExitCode {
    match compile_file(env::args().nth(1).as_deref().unwrap_or(SAMPLE)) {
        Ok(ll) => {
            print!("{ll}");
            ExitCode::SUCCESS
        }
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}
