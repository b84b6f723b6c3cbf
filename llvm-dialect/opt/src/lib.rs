//! The `llvm-dialect-opt` command as a library, so that it can know your dialects and passes.
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     llvm_dialect_opt::Tool::new().main()
//! }
//! ```
//!
//! Every dialect that is linked into the program is read and written. Link one that `main` does not
//! otherwise name with `use my_dialect as _;`, and offer its passes with [`Tool::with_pass`].

mod failure;
mod files;
mod options;

use std::{mem::ManuallyDrop, process::ExitCode};

use clap::Parser;
use llvm_dialect::{append_o1_passes, passes::LlvmPass};
use llvm_dialect_ll::WriteOptions;
use pliron::{
    builtin::ops::ModuleOp,
    context::Context,
    input_error,
    op::Op,
    pass::{AnalysisManager, OpPass, Pass, Passes},
    printable::Printable,
    result,
};

use failure::Failure;
use files::Input;
use options::{Format, Options};

/// A command that reads, verifies, transforms and writes a module.
pub struct Tool {
    passes: Vec<Box<dyn Pass>>,
}

impl Default for Tool {
    fn default() -> Self {
        Self::new()
    }
}

impl Tool {
    /// The command with the LLVM dialect's passes.
    pub fn new() -> Self {
        LlvmPass::ALL.into_iter().fold(Self { passes: Vec::new() }, Self::with_pass)
    }

    /// Offers `pass` to `--passes` under its [`Pass::name`], in place of any other of that name.
    /// It runs on the module.
    #[must_use]
    pub fn with_pass(mut self, pass: impl Pass + 'static) -> Self {
        self.passes.retain(|other| other.name() != pass.name());
        self.passes.push(Box::new(pass));
        self
    }

    /// Does what the process's arguments ask. The process should end next: the module is not freed.
    pub fn main(mut self) -> ExitCode {
        match Options::try_parse().map_err(Failure::Usage).and_then(|options| self.run(&options)) {
            Ok(()) => ExitCode::SUCCESS,
            Err(failure) => failure.report(),
        }
    }

    fn run(&mut self, options: &Options) -> Result<(), Failure> {
        if let Some(name) = &options.describe {
            let reference =
                ods::reflect::describe(name.as_deref()).map_err(|error| Failure::plain(error.to_string()))?;
            let text = if options.json { reference.json() } else { reference.markdown() };
            return files::write(options.output.as_deref(), &text);
        }
        let passes = options.passes.iter().map(|name| self.find_pass(name)).collect::<Result<Vec<_>, _>>()?;
        let input = Input::read(options.input.as_deref())?;
        let mut ctx = ManuallyDrop::new(Context::new());
        let text =
            self.convert(&mut ctx, &input, &passes, options).map_err(|error| Failure::in_ir(&ctx, &error, &input))?;
        files::write(options.output.as_deref(), &text)
    }

    fn find_pass(&self, name: &str) -> Result<usize, Failure> {
        let names = || self.passes.iter().map(|pass| pass.name());
        names().position(|known| known == name).ok_or_else(|| {
            Failure::plain(format!("there is no pass `{name}`; choose from {}", names().collect::<Vec<_>>().join(", ")))
        })
    }

    fn convert(
        &mut self,
        ctx: &mut Context,
        input: &Input,
        passes: &[usize],
        options: &Options,
    ) -> result::Result<String> {
        let (from, source) = (options.input_format(), input.source(ctx));
        let module = match from {
            Format::Plir => {
                ods::read_module(ctx, &input.bytes, source).map_err(|error| match options.stated_input_format() {
                    Some(_) => error,
                    None => {
                        input_error!(error.loc, "{} (read as pliron text; for LLVM's, give `--from ll`)", error.err)
                    }
                })?
            }
            Format::Ll => llvm_dialect_ll::read(ctx, &input.bytes, source)?,
        };
        for &pass in passes {
            run_pass(ctx, module, &mut *self.passes[pass])?;
        }
        if options.level == 1 {
            let mut pipeline = OpPass::<ModuleOp, Passes>::default();
            append_o1_passes(&mut pipeline);
            run_pass(ctx, module, &mut pipeline)?;
        }
        match options.output_format() {
            Format::Plir => {
                let mut text = module.get_operation().disp(ctx).to_string();
                text.push('\n');
                Ok(text)
            }
            Format::Ll => llvm_dialect_ll::write_with(
                ctx,
                module,
                WriteOptions { line_tables: options.line_tables, verified: true },
            ),
        }
    }
}

fn run_pass(ctx: &mut Context, module: ModuleOp, pass: &mut dyn Pass) -> result::Result<()> {
    pass.run(module.get_operation(), ctx, &mut AnalysisManager::default())?;
    ods::verify(module.get_operation(), ctx)
}
