//! Structs in pliron text: `Name { fields } : Layout`, with either half left out.
//!
//! A named struct inside another gives its body once. Bodies that would nest too deep follow the
//! outermost one, after `where`. Those that the module lists are given only there.

use alloc::{boxed::Box, vec::Vec};

use ods::{NestedTypes, Param, ReadResult, Reader, Start, Writer, def_attr};
use pliron::{
    context::Context,
    identifier::Identifier,
    result::Result,
    r#type::{TypeHandle, TypedHandle},
    utils::table::HSet,
};

use super::{
    StructLayout, StructType,
    structs::{Body, Parts},
};

const MAX_NESTED_BODIES: usize = 16;

/// Named structs whose bodies pliron text gives once, in the module's header, and not at each use.
#[def_attr(name = "llvm.struct_bodies", format("[" $structs "]"), builder = none)]
pub struct StructBodiesAttr {
    #[param(getter = none)]
    structs: Listed,
}

impl StructBodiesAttr {
    /// Lists these structs, in any order.
    pub fn new(structs: Vec<TypedHandle<StructType>>) -> Self {
        Self { structs: Listed(structs) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Listed(Vec<TypedHandle<StructType>>);

/// What one run of pliron's printer has said about structs.
#[derive(Default)]
struct Printed {
    listed: HSet<Identifier>,
    /// The structs met inside the outermost one.
    met: HSet<Identifier>,
    postponed: Vec<Parts>,
    depth: usize,
}

fn printed<T>(writer: &dyn Writer, access: impl FnOnce(&mut Printed) -> T) -> T {
    let mut data = writer.pliron_state().map(|state| state.aux_data_mut());
    let entry = data
        .as_mut()
        .map(|data| data.entry(pliron::ident!("llvm_structs")).or_insert_with(|| Box::new(Printed::default())));
    access(entry.and_then(|entry| entry.downcast_mut()).unwrap_or(&mut Printed::default()))
}

fn write_definition(writer: &mut dyn Writer, parts: &Parts) {
    parts.name.iter().for_each(|name| name.write(writer));
    if let Some((fields, layout)) = &parts.body {
        writer.text("{ ");
        ods::write_list(writer, fields.len(), &mut |writer, index| fields[index].write(writer));
        writer.text(" } : ");
        layout.write(writer);
    }
}

fn read_body(reader: &mut dyn Reader) -> ReadResult<Body> {
    let mut fields = Vec::new();
    ods::read_list(reader, "{", "}", &mut |reader| TypeHandle::read(reader).map(|field| fields.push(field)))?;
    reader.expect(":")?;
    Ok((fields, StructLayout::read(reader)?))
}

fn read_named(reader: &mut dyn Reader) -> ReadResult<TypedHandle<StructType>> {
    let name = Identifier::read(reader)?;
    let body = reader.sees(&Start::Text("{")).then(|| read_body(reader)).transpose()?;
    StructType::get_named(reader.ctx(), name, body).map_err(|error| reader.error(alloc::format!("{}", error.err)))
}

impl Param for Parts {
    const START: Start = Start::OneOf(&[Start::Word, Start::Text("{")]);

    fn read(reader: &mut dyn Reader) -> ReadResult<Self> {
        if reader.sees(&Start::Text("{")) {
            return Ok(Self::new(None, Some(read_body(reader)?)));
        }
        let named = read_named(reader)?;
        while reader.eat("where") {
            read_named(reader)?;
        }
        Ok(Self::new(named.deref(reader.ctx()).name(), None))
    }

    fn write(&self, writer: &mut dyn Writer) {
        let Some(name) = &self.name else { return write_definition(writer, self) };
        let depth = printed(writer, |printed| {
            let is_known = printed.listed.contains(name) || !printed.met.insert(name.clone());
            if !is_known && printed.depth == MAX_NESTED_BODIES {
                printed.postponed.push(self.clone());
            }
            (!is_known && printed.depth < MAX_NESTED_BODIES).then(|| {
                printed.depth += 1;
                printed.depth - 1
            })
        });
        let Some(depth) = depth else { return name.write(writer) };
        write_definition(writer, self);
        if depth == 0 {
            while let Some(postponed) = printed(writer, |printed| printed.postponed.pop()) {
                writer.text("where");
                write_definition(writer, &postponed);
            }
            printed(writer, |printed| printed.met = HSet::default());
        }
        printed(writer, |printed| printed.depth = depth);
    }

    fn verify(&self, _: &Context, types: &mut NestedTypes) -> Result<()> {
        types.extend(self.body.iter().flat_map(|body| body.0.iter().copied()));
        Ok(())
    }
}

impl Param for Listed {
    const START: Start = Start::OneOf(&[Start::Word, Start::Empty]);

    fn read(reader: &mut dyn Reader) -> ReadResult<Self> {
        let mut structs = Vec::new();
        while reader.sees(&Start::Word) {
            structs.push(read_named(reader)?);
        }
        Ok(Self(structs))
    }

    fn write(&self, writer: &mut dyn Writer) {
        let ctx = writer.ctx();
        printed(writer, |printed| printed.listed.extend(self.0.iter().filter_map(|ty| ty.deref(ctx).name())));
        writer.indented(&mut |writer| {
            for ty in self.0.iter().map(|ty| ty.deref(ctx)).filter(|ty| ty.is_named()) {
                writer.newline();
                write_definition(writer, ty.parts());
            }
        });
    }
}
