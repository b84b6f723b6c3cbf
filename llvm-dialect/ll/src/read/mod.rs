//! Reads `.ll` text straight from its bytes, with no token stream between.

mod attrs;
mod constants;
mod errors;
mod function;
mod globals;
mod lexer;
mod module;
mod numbers;
mod symbols;
mod syntax;
mod types;

use llvm_dialect::data_layout::DataLayout;
use pliron::{builtin::ops::ModuleOp, context::Context};

pub(crate) use lexer::{Name, is_bare_name, unescape};
pub(crate) use module::module;

/// The state of reading one module.
pub(crate) struct Reader<'a> {
    pub ctx: &'a mut Context,
    pub src: &'a [u8],
    /// `src`, if it is UTF-8, so that words need no further check.
    utf8: &'a str,
    /// Where the next token starts. Setting it back backtracks.
    pub pos: usize,
    pub module: ModuleOp,
    pub layout: DataLayout,
    /// Whether the text may name a block from outside its function.
    pub names_blocks_from_outside: bool,
    pub body: crate::body::ReadState<'a>,
    pub metadata: crate::metadata::ReadState,
    lines: errors::Lines,
    depth: usize,
    wide_constant_bytes: usize,
    types: types::Types<'a>,
    attrs: attrs::Attrs<'a>,
    symbols: symbols::Symbols<'a>,
}
