//! The command line.

use std::path::{Path, PathBuf};

use clap::{Parser, ValueEnum};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    /// pliron text
    Plir,
    /// LLVM assembly
    Ll,
}

impl Format {
    fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        // The `.ll` reader knows bitcode, and says how to convert it.
        if extension.eq_ignore_ascii_case("bc") { Some(Self::Ll) } else { Self::from_str(extension, true).ok() }
    }
}

/// Reads, verifies, optimises and writes pliron text and LLVM .ll
#[derive(Parser)]
#[command(version)]
pub struct Options {
    /// The module to read [default: standard input, also written -]
    #[arg(value_name = "FILE")]
    pub input: Option<PathBuf>,

    /// Where to write it [default: standard output, also written -]
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,

    /// The input's format [default: by FILE's extension, else plir]
    #[arg(long)]
    from: Option<Format>,

    /// The output's format [default: by OUT's extension, else the input's format]
    #[arg(long)]
    emit: Option<Format>,

    /// The passes to run, in order, such as mem2reg,sccp,simplify-cfg,dce
    #[arg(long, value_delimiter = ',', value_name = "PASS,..")]
    pub passes: Vec<String>,

    /// -O1 runs the standard pipeline, after --passes
    #[arg(short = 'O', default_value_t = 0, value_parser = clap::value_parser!(u8).range(0..=1))]
    pub level: u8,

    /// Turns source locations into line-table debug info in .ll output
    #[arg(long)]
    pub line_tables: bool,

    /// Prints the reference of an op, type, attribute or dialect, or of all, as Markdown
    #[arg(long, value_name = "OP", conflicts_with_all = ["input", "from", "emit", "passes", "level", "line_tables"])]
    pub describe: Option<Option<String>>,

    /// Makes --describe print JSON
    #[arg(long, requires = "describe")]
    pub json: bool,
}

impl Options {
    pub fn stated_input_format(&self) -> Option<Format> {
        self.from.or_else(|| Format::of(self.input.as_ref()?))
    }

    pub fn input_format(&self) -> Format {
        self.stated_input_format().unwrap_or(Format::Plir)
    }

    pub fn output_format(&self) -> Format {
        self.emit.or_else(|| Format::of(self.output.as_ref()?)).unwrap_or_else(|| self.input_format())
    }
}
