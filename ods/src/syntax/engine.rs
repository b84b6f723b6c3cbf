//! Walks a format. What its parts mean is up to a [`Sink`] or a [`Source`].

use alloc::format;

use super::format::{Element, Group, Part};
use crate::{ReadResult, Reader, Start, Writer};

/// A reader of a known type, whose calls are direct, or one behind `dyn`.
pub trait AnyReader: Reader {
    fn erased(&mut self) -> &mut dyn Reader;
}

impl<R: Reader> AnyReader for R {
    fn erased(&mut self) -> &mut dyn Reader {
        self
    }
}

impl AnyReader for dyn Reader + '_ {
    fn erased(&mut self) -> &mut dyn Reader {
        self
    }
}

/// The same for writers.
pub trait AnyWriter<'c>: Writer<'c> {
    fn erased(&mut self) -> &mut dyn Writer<'c>;
}

impl<'c, W: Writer<'c>> AnyWriter<'c> for W {
    fn erased(&mut self) -> &mut dyn Writer<'c> {
        self
    }
}

impl<'c> AnyWriter<'c> for dyn Writer<'c> + '_ {
    fn erased(&mut self) -> &mut dyn Writer<'c> {
        self
    }
}

/// Takes the parts that are read.
pub trait Sink {
    fn read(&mut self, reader: &mut (impl AnyReader + ?Sized), part: Part) -> ReadResult<()>;
}

/// Gives the parts that are written.
pub trait Source {
    /// Whether the field is there, not empty and not its default.
    fn is_present(&self, field: u8) -> bool;
    /// Whether a `struct(..)` prints the field.
    fn is_in_struct(&self, field: u8) -> bool {
        self.is_present(field)
    }
    fn count(&self, field: u8) -> usize;
    fn write<'c>(&self, writer: &mut (impl AnyWriter<'c> + ?Sized), part: Part, item: usize);
}

pub fn read<S: Sink>(reader: &mut (impl AnyReader + ?Sized), elements: &[Element], sink: &mut S) -> ReadResult<()> {
    for (index, element) in elements.iter().enumerate() {
        match element {
            Element::Text("") | Element::Newline => {}
            Element::Text(text) => {
                if !reader.eat(text) {
                    near_miss(reader, &elements[..index], sink)?;
                    reader.expect_each(text)?;
                }
            }
            Element::Indent(body) => read(reader, body, sink)?,
            Element::Part(part) => sink.read(reader, *part)?,
            Element::Optional(group) if reader.sees(&group.start) => read(reader, group.body, sink)?,
            Element::Optional(Group { otherwise: [], .. }) => {}
            Element::Optional(group) => read(reader, group.otherwise, sink)?,
            Element::Repeat(group, commas) => {
                let mut more = reader.sees(&group.start);
                while more {
                    read(reader, group.body, sink)?;
                    more = reader.sees(&group.again) && (!commas || reader.eat(","));
                }
            }
            Element::AnyOrder(clauses) => read_clauses(reader, clauses, sink)?,
            Element::Struct(assign, entries) => read_struct(reader, assign, entries, sink)?,
        }
    }
    Ok(())
}

/// Gives the error inside an optional group just before, which was passed over though its first literal is next.
#[cold]
fn near_miss<S: Sink>(reader: &mut (impl AnyReader + ?Sized), before: &[Element], sink: &mut S) -> ReadResult<()> {
    for element in before.iter().rev() {
        match element {
            Element::Text(text) if text.trim().is_empty() => {}
            Element::Optional(Group { start: start @ Start::Then(first, _), body, .. })
                if reader.sees(&Start::Text(first)) && !reader.sees(start) =>
            {
                return read(reader, body, sink);
            }
            Element::Optional(_) => {}
            _ => break,
        }
    }
    Ok(())
}

fn read_clauses<S: Sink>(reader: &mut (impl AnyReader + ?Sized), clauses: &[Group], sink: &mut S) -> ReadResult<()> {
    let mut seen = 0u128;
    while let Some(index) = clauses.iter().position(|clause| reader.sees(&clause.start)) {
        if seen & 1 << index != 0 {
            let found = reader.found();
            return Err(reader.error(format!("the clause that starts with {found} is given twice")));
        }
        seen |= 1 << index;
        read(reader, clauses[index].body, sink)?;
    }
    Ok(())
}

fn read_struct<S: Sink>(
    reader: &mut (impl AnyReader + ?Sized),
    assign: &str,
    entries: &[(&str, u8)],
    sink: &mut S,
) -> ReadResult<()> {
    let (mut seen, mut last) = (0u128, None);
    while let Some(index) = reader.key(entries, last)? {
        if seen & 1 << index != 0 {
            return Err(reader.error(format!("field `{}` is given twice", entries[index].0)));
        }
        seen |= 1 << index;
        last = Some(index);
        reader.expect(assign)?;
        sink.read(reader, Part::Field(entries[index].1))?;
    }
    Ok(())
}

pub fn write<'c, S: Source>(writer: &mut (impl AnyWriter<'c> + ?Sized), elements: &[Element], source: &S, item: usize) {
    for element in elements {
        match element {
            Element::Text(text) => writer.text(text),
            Element::Newline => writer.newline(),
            Element::Indent(body) => writer.indented(&mut |writer| write(writer, body, source, item)),
            Element::Part(part) => source.write(writer, *part, item),
            Element::Optional(group) => {
                let branch = if source.is_present(group.anchor) { group.body } else { group.otherwise };
                if !branch.is_empty() {
                    write(writer, branch, source, item);
                }
            }
            Element::Repeat(group, commas) => {
                for item in 0..source.count(group.anchor) {
                    if *commas && item > 0 {
                        writer.text(",");
                    }
                    write(writer, group.body, source, item);
                }
            }
            Element::AnyOrder(clauses) => {
                for clause in clauses.iter().filter(|clause| source.is_present(clause.anchor)) {
                    write(writer, clause.body, source, item);
                }
            }
            Element::Struct(assign, entries) => {
                let present = entries.iter().filter(|entry| source.is_in_struct(entry.1));
                for (index, (key, field)) in present.enumerate() {
                    if index > 0 {
                        writer.text(",");
                    }
                    writer.text(key);
                    if *assign == ":" {
                        writer.text("");
                    }
                    writer.text(assign);
                    source.write(writer, Part::Field(*field), item);
                }
            }
        }
    }
}
