//! DWARF expressions.

use alloc::{format, vec::Vec};

use ods::{Param, ReadResult, Reader, Start, Writer};

use super::link::Visit;
use crate::metadata::dwarf::{DwAte, DwOp};

/// A stack program that leads from the values of a debug record to the variable.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct DIExpression {
    /// Each operation's code, followed by its arguments.
    pub elements: Vec<u64>,
}

impl DwOp {
    /// How many arguments it takes in a [`DIExpression`], or `None` if LLVM does not allow it there.
    pub fn arguments(self) -> Option<usize> {
        Some(match self {
            Self::LLVM_convert
            | Self::LLVM_fragment
            | Self::LLVM_extract_bits_sext
            | Self::LLVM_extract_bits_zext
            | Self::bregx => 2,
            Self::constu | Self::consts | Self::deref_size | Self::plus_uconst | Self::regx => 1,
            Self::LLVM_tag_offset | Self::LLVM_entry_value | Self::LLVM_arg => 1,
            Self::deref | Self::dup | Self::over | Self::lit0 | Self::push_object_address | Self::stack_value => 0,
            Self::LLVM_implicit_pointer => 0,
            _ if self.is_in(Self::breg0, Self::breg31) => 1,
            _ if self.is_in(Self::swap, Self::xor)
                || self.is_in(Self::eq, Self::ne)
                || self.is_in(Self::reg0, Self::reg31) =>
            {
                0
            }
            _ => return None,
        })
    }

    fn is_in(self, first: Self, last: Self) -> bool {
        (first.0..=last.0).contains(&self.0)
    }
}

/// The first operation, its arguments and the elements after those.
fn split(elements: &[u64]) -> Option<(DwOp, &[u64], &[u64])> {
    let (&code, rest) = elements.split_first()?;
    let op = DwOp(code.try_into().ok()?);
    let (arguments, rest) = rest.split_at_checked(op.arguments()?)?;
    Some((op, arguments, rest))
}

impl DIExpression {
    /// Appends an operation.
    pub fn with(mut self, op: DwOp, arguments: &[u64]) -> Self {
        self.elements.push(op.0.into());
        self.elements.extend(arguments);
        self
    }

    /// Each operation with its arguments, up to the first that is unknown or cut short.
    pub fn operations(&self) -> impl Iterator<Item = (DwOp, &[u64])> {
        core::iter::successors(split(&self.elements), |(_, _, rest)| split(rest))
            .map(|(op, arguments, _)| (op, arguments))
    }

    /// Whether LLVM accepts these operations in this order.
    pub fn is_valid(&self) -> bool {
        let mut elements = &self.elements[..];
        let mut is_first = true;
        while let Some((op, arguments, rest)) = split(elements) {
            let is_in_place = match op {
                _ if op.is_in(DwOp::reg0, DwOp::breg31) => return true,
                DwOp::LLVM_fragment => rest.is_empty(),
                DwOp::stack_value => rest.is_empty() || matches!(split(rest), Some((DwOp::LLVM_fragment, ..))),
                DwOp::swap => self.elements.len() > 1,
                DwOp::LLVM_entry_value => return is_first && arguments == [1],
                _ => true,
            };
            if !is_in_place {
                return false;
            }
            is_first &= op == DwOp::LLVM_arg && arguments == [0];
            elements = rest;
        }
        elements.is_empty()
    }

    pub(super) fn visit_links(&self, _: &mut Visit) {}
}

impl Param for DIExpression {
    const START: Start = Start::Text("(");

    fn read(reader: &mut dyn Reader) -> ReadResult<Self> {
        let mut elements = Vec::new();
        ods::read_list(reader, "(", ")", &mut |reader| {
            elements.push(if reader.sees(&Start::Integer) {
                u64::read(reader)?
            } else {
                let word = reader.word()?;
                let code = DwOp::NAMES.value_of(word).or_else(|| DwAte::NAMES.value_of(word));
                code.ok_or_else(|| format!("`{word}` is not a DWARF operation"))
                    .map_err(|why| reader.error(why))?
                    .into()
            });
            Ok(())
        })?;
        Ok(Self { elements })
    }

    fn write(&self, writer: &mut dyn Writer) {
        writer.text("(");
        let mut operations = self.operations();
        // The last operation that was written, and how many of its arguments are still to come.
        let (mut current, mut left) = (DwOp::nop, 0);
        ods::write_list(writer, self.elements.len(), &mut |writer, index| {
            let element = self.elements[index];
            if left > 0 {
                left -= 1;
                match (current, left) {
                    (DwOp::LLVM_convert, 0) => DwAte::NAMES.write(writer, element),
                    _ => element.write(writer),
                }
            } else if let Some((op, arguments)) = operations.next() {
                (current, left) = (op, arguments.len());
                op.write(writer);
            } else {
                element.write(writer);
            }
        });
        writer.text(")");
    }
}
