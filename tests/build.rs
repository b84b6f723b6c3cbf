//! Joins the samples of the tutorial into the one file that its reader would have.

use std::path::PathBuf;
use std::{env, fs, io};

const TUTORIAL: &str = "tutorial.md";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={TUTORIAL}");
    let text = fs::read_to_string(TUTORIAL)?;
    let samples: String = text.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix("rust")).collect();
    fs::write(PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it")).join("tutorial.rs"), samples)
}
