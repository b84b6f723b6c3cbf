//! Declares three NVVM intrinsics outside the dialect, and builds a kernel with them.
//!
//! `cargo run --example kernel | llc-22 -mcpu=sm_70` prints its PTX.

mod neighbours;

use pliron::{context::Context, result::ExpectOk};

fn main() {
    let ctx = &mut Context::new();
    let module = neighbours::build(ctx);
    print!("{}", llvm_dialect_ll::write(ctx, module).expect_ok(ctx));
}
