//! The `llvm-dialect-opt` command.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    llvm_dialect_opt::Tool::new().main()
}
