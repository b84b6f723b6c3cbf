//! Debug info that holds line tables alone, made from pliron's locations.

use std::num::NonZero;

use llvm_dialect::{
    metadata::{dwarf::*, *},
    names,
    op_interfaces::LlvmSymbolName,
    ops::FuncOp,
};
use ods::ByteString;
use pliron::{
    builtin::{
        attributes::IntegerAttr,
        op_interfaces::SymbolOpInterface,
        ops::ModuleOp,
        types::{IntegerType, Signedness},
    },
    combine::stream::position::SourcePosition,
    context::{Context, Ptr},
    linked_list::ContainsLinkedList,
    location::{Location, Source},
    op::Op,
    operation::Operation,
    uniqued_any,
    utils::{apint::APInt, table::HMap},
};

/// The behaviour of a module flag that makes the linker warn when two modules disagree.
const WARN_ON_MISMATCH: u32 = 2;

#[derive(Default)]
pub(super) struct LineTables {
    unit: Option<MdNodeId>,
    files: HMap<Source, MdNodeId>,
    /// The subprogram of the function being written, and its file.
    function: Option<(MdNodeId, MdRef)>,
    /// Whether that subprogram was made here, so that no location in the function leads to it.
    is_made: bool,
}

/// The position that stands for a location. Inlined code is put at its call.
fn position(location: &Location) -> Option<(Source, SourcePosition)> {
    match location {
        Location::SrcPos { src, pos } => Some((*src, *pos)),
        Location::Named { child_loc, .. } => position(child_loc),
        Location::Fused { locations, .. } => locations.iter().find_map(position),
        Location::CallSite { callee, caller } => position(caller).or_else(|| position(callee)),
        Location::Unknown => None,
    }
}

/// The function's own position, or else the first in its body.
fn function_position(ctx: &Context, function: Ptr<Operation>) -> Option<(Source, SourcePosition)> {
    let function = function.deref(ctx);
    let blocks = function.regions().flat_map(|region| region.deref(ctx).iter(ctx));
    let mut ops = blocks.flat_map(|block| block.deref(ctx).iter(ctx));
    position(function.loc()).or_else(|| ops.find_map(|op| position(op.deref(ctx).loc())))
}

fn i32_operand(ctx: &Context, value: u32) -> MdOperandAttr {
    let bits = APInt::from_u32(value, const { NonZero::new(32).unwrap() });
    MdOperandAttr::Constant(Box::new(IntegerAttr::new(IntegerType::get(ctx, 32, Signedness::Signless), bits)))
}

impl LineTables {
    /// The `dbg` attachment to write for `op` in place of its `own`, if there is one to make. It is
    /// called for each function, and then for its instructions.
    pub(super) fn describe(
        &mut self,
        ctx: &Context,
        op: Ptr<Operation>,
        own: Option<MdNodeId>,
        table: &mut MdTableAttr,
        named: &mut NamedMdAttr,
    ) -> Option<MdNodeId> {
        if let Some(function) = Operation::get_op::<FuncOp>(op, ctx) {
            self.is_made = own.is_none();
            self.function = match own {
                Some(id) => table.get(id).and_then(MdNodeAttr::downcast_ref).map(|node: &DISubprogram| (id, node.file)),
                None => self.subprogram(ctx, function, table, named),
            };
            return self.function.filter(|_| self.is_made).map(|(id, _)| id);
        }
        let is_symbol =
            op.deref(ctx).get_parent_op(ctx).is_some_and(|parent| Operation::is_op::<ModuleOp>(parent, ctx));
        let (subprogram, home) = self.function.filter(|_| !is_symbol && (self.is_made || own.is_none()))?;
        // LLVM needs a location on every call, so an op without one gets line 0.
        let mut location = DILocation { scope: subprogram.into(), ..Default::default() };
        if let Some((source, at)) = position(op.deref(ctx).loc()) {
            (location.line, location.column) = (at.line.try_into().unwrap_or(0), at.column.try_into().unwrap_or(0));
            let file = self.file(ctx, source, table);
            if file != home {
                let block = DILexicalBlockFile { scope: location.scope, file, discriminator: 0 };
                location.scope = table.push_uniqued(block.into()).into();
            }
        }
        Some(table.push_uniqued(location.into()))
    }

    fn subprogram(
        &mut self,
        ctx: &Context,
        function: FuncOp,
        table: &mut MdTableAttr,
        named: &mut NamedMdAttr,
    ) -> Option<(MdNodeId, MdRef)> {
        function.get_entry_block(ctx)?;
        let (source, at) = function_position(ctx, function.get_operation())?;
        let (file, line) = (self.file(ctx, source, table), at.line.try_into().unwrap_or(0));
        let unit = *self.unit.get_or_insert_with(|| compile_unit(ctx, file, table, named));
        let types = table.push_uniqued(MdNodeAttr::new_tuple(Vec::new())).into();
        let name = ByteString::from(&*names::decode(&function.get_symbol_name(ctx)));
        let subprogram = DISubprogram {
            linkage_name: function.llvm_symbol_bytes(ctx).filter(|symbol| **symbol != *name).unwrap_or_default().into(),
            name,
            scope: file,
            file,
            line,
            scope_line: line,
            ty: table.push_uniqued(DISubroutineType { types, ..Default::default() }.into()).into(),
            sp_flags: Some(DISPFlags::Definition),
            unit: unit.into(),
            ..Default::default()
        };
        Some((table.push(MdNodeAttr::distinct(subprogram)), file))
    }

    fn file(&mut self, ctx: &Context, source: Source, table: &mut MdTableAttr) -> MdRef {
        let file = self.files.entry(source).or_insert_with(|| {
            let path = match source {
                Source::File(path) => uniqued_any::get(ctx, path).display().to_string(),
                Source::InMemory => String::new(),
            };
            let filename = if path.is_empty() { "<in-memory>".into() } else { path.into() };
            table.push_uniqued(DIFile { filename, ..Default::default() }.into())
        });
        (*file).into()
    }
}

/// Adds a compile unit, and the flag without which LLVM would drop it.
fn compile_unit(ctx: &Context, file: MdRef, table: &mut MdTableAttr, named: &mut NamedMdAttr) -> MdNodeId {
    let unit = DICompileUnit {
        language: Some(DwLang::C),
        file,
        producer: "pliron".into(),
        emission_kind: EmissionKind::LineTablesOnly,
        ..Default::default()
    };
    let unit = table.push(MdNodeAttr::distinct(unit));
    named.push("llvm.dbg.cu", unit);

    let name = MdOperandAttr::String(DEBUG_INFO_VERSION_FLAG.into());
    let flags = named.list_mut("llvm.module.flags");
    if !flags.iter().filter_map(|&id| table.get(id)).any(|flag| flag.operands().get(1) == Some(&name)) {
        let flag = vec![i32_operand(ctx, WARN_ON_MISMATCH), name, i32_operand(ctx, DEBUG_INFO_VERSION)];
        flags.push(table.push(MdNodeAttr::new_tuple(flag)));
    }
    unit
}
