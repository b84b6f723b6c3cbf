//! The syntax engine: one interpreter of formats, for every syntax.

pub mod cases;
pub mod engine;
pub mod format;
pub mod pliron_text;
pub mod read_op;
pub mod reader;
pub mod record;
pub mod start;
pub mod write_op;
pub mod writer;

use crate::{ReadResult, Reader, Start, Writer};

/// What the checks on a format need to know of a text syntax.
pub struct Syntax {
    /// Tells it from other syntaxes.
    pub name: &'static str,
    /// How a value starts.
    pub value: Start,
    /// How a type starts.
    pub ty: Start,
    /// How a value with its type starts.
    pub typed_value: Start,
    /// How a block reference starts.
    pub block: Start,
    /// How an attribute of any kind starts.
    pub attr: Start,
    /// What may follow an op.
    pub end: Start,
    /// Whether a value is read knowing its type, so that a value which is defined later has the
    /// right type too.
    pub values_need_types: bool,
    /// Whether a successor is followed by its forwarded operands, in parentheses.
    pub forwards_operands: bool,
}

/// Reads and writes one piece of a format: `custom<D>($a, type($b), ref($c))`.
///
/// Each argument has the type of its field's getter, and `type($b)` is a `TypeHandle`, or an
/// `Option` or `Vec` of one. Several arguments make a tuple. `Refs` holds the `ref(..)` arguments
/// and [`Fields`](Self::Fields) the others.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a format directive that takes these `ref(..)` arguments",
    label = "needs `impl ods::Directive<{Refs}> for {Self}`"
)]
pub trait Directive<Refs = ()> {
    /// What it reads and writes.
    type Fields;
    /// How its text starts. Include [`Start::Empty`] if it may print nothing.
    const START: Start;
    /// What it would go on to read after a complete text, so must not follow it.
    const TAIL: Start = Start::Never;

    /// Reads its text.
    fn read(reader: &mut dyn Reader, refs: Refs) -> ReadResult<Self::Fields>;

    /// Writes its text.
    fn write(writer: &mut dyn Writer, fields: Self::Fields, refs: Refs);
}
