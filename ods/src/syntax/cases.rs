//! Enums without data and flag sets: their text, and their conversions.
#![allow(missing_docs, reason = "it has items that only generated code uses")]

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use pliron::result::Result;

use super::record::{broken, choose_variant, read_keywords, write_case};
use crate::{PLIRON, ReadResult, Reader, RecordDef, RecordKind, Syntax, Writer};

/// Reads a case of an enum without data, and gives its position.
pub fn read_case(reader: &mut dyn Reader, def: &RecordDef) -> ReadResult<usize> {
    let index = choose_variant(reader, def)?;
    read_keywords(reader, def, index).map(|()| index)
}

/// The position of `text` in `texts`, the spellings of the cases.
pub fn case_named(def: &RecordDef, texts: &[&str], text: &str) -> Result<usize> {
    let unknown = || broken(def, format!("{text:?} is none of {}", texts.join(", ")));
    texts.iter().position(|known| *known == text).ok_or_else(unknown)
}

pub fn case_numbered(def: &RecordDef, numbers: &[i128], number: u64) -> Result<usize> {
    let unknown = || broken(def, format!("no case has the value {number}"));
    numbers.iter().position(|known| *known == i128::from(number)).ok_or_else(unknown)
}

/// The cases of a flag set, and what stands between them in each further syntax.
pub struct FlagSet {
    pub def: &'static RecordDef,
    pub bits: &'static [u64],
    pub separators: &'static [(&'static str, &'static str)],
}

impl FlagSet {
    fn separator(&self, syntax: &Syntax) -> &'static str {
        self.separators.iter().find(|entry| entry.0 == syntax.name).map_or("|", |entry| entry.1)
    }

    /// Anything may follow an attribute in pliron text, so its end must show.
    fn has_brackets(&self, syntax: &Syntax) -> bool {
        matches!(self.def.kind, RecordKind::Attribute { .. }) && syntax.name == PLIRON.name
    }

    /// In declared order, each case that is set and adds a bit. A case of 0 names the empty set.
    fn cases(&self, bits: u64) -> impl Iterator<Item = usize> {
        let mut left = bits;
        (0..self.bits.len()).filter(move |&index| {
            let case = self.bits[index];
            let is_shown = (bits & case == case && left & case != 0) || (bits == 0 && case == 0);
            if is_shown {
                left &= !case;
            }
            is_shown
        })
    }

    pub fn read(&self, reader: &mut dyn Reader) -> ReadResult<u64> {
        let syntax = reader.syntax();
        let (separator, has_brackets) = (self.separator(syntax), self.has_brackets(syntax));
        if has_brackets {
            reader.expect("<")?;
        }
        let mut bits = 0;
        let mut next = reader.choose(self.def.variants);
        while let Some(index) = next {
            read_keywords(reader, self.def, index)?;
            bits |= self.bits[index];
            next = match separator {
                "" => reader.choose(self.def.variants),
                _ if reader.eat(separator) => Some(choose_variant(reader, self.def)?),
                _ => None,
            };
        }
        if has_brackets {
            reader.expect(">")?;
        }
        Ok(bits)
    }

    pub fn write(&self, writer: &mut dyn Writer, bits: u64) {
        let syntax = writer.syntax();
        let (separator, has_brackets) = (self.separator(syntax), self.has_brackets(syntax));
        if has_brackets {
            writer.text("<");
        }
        for (count, index) in self.cases(bits).enumerate() {
            if count > 0 && !separator.is_empty() {
                writer.text(separator);
            }
            write_case(writer, self.def, index);
        }
        if has_brackets {
            writer.text(">");
        }
    }

    pub fn display(&self, texts: &[&str], bits: u64, out: &mut fmt::Formatter) -> fmt::Result {
        let shown: String = self.cases(bits).map(|index| texts[index]).collect::<Vec<_>>().join(" | ");
        out.pad(&shown)
    }

    pub fn parse(&self, texts: &[&str], text: &str) -> Result<u64> {
        if text.trim().is_empty() {
            return Ok(0);
        }
        text.split('|').try_fold(0, |bits, case| Ok(bits | self.bits[case_named(self.def, texts, case.trim())?]))
    }

    pub fn verify(&self, bits: u64) -> Result<()> {
        let named = self.cases(bits).fold(0, |named, index| named | self.bits[index]);
        if named == bits { Ok(()) } else { Err(broken(self.def, format!("bits {:#x} have no name", bits & !named))) }
    }

    /// Whether no case before `index` has its value.
    pub const fn is_new(&self, index: usize) -> bool {
        let mut earlier = 0;
        while self.bits[earlier] != self.bits[index] {
            earlier += 1;
        }
        earlier == index
    }
}
