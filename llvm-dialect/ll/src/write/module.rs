//! The top level of a module.

use llvm_dialect::{
    attributes::{AlignmentAttr, Constant, ConstantRef, LinkageAttr, ThreadLocalAttr, VisibilityAttr},
    module::{GlobalValue, LlvmModule, SymbolProperties},
    op_interfaces::{AlignableOpInterface, IsDeclaration},
    ops::{FuncOp, GlobalOp},
};
use ods::ByteString;
use pliron::{
    builtin::{op_interfaces::SingleBlockRegionInterface, ops::ModuleOp},
    context::Context,
    linked_list::ContainsLinkedList,
    op::Op,
    operation::Operation,
    result::Result,
    r#type::TypeHandle,
    utils::table::IMap,
};

use super::Writer;
use crate::WriteOptions;

/// Writes a module that has been verified.
pub(crate) fn module(ctx: &Context, module: ModuleOp, options: WriteOptions) -> Result<String> {
    let mut writer = Writer::new(ctx, options);
    writer.layout = module.layout(ctx)?;
    writer.whole_module(module);
    match writer.error {
        Some(error) => Err(error),
        None => Ok(String::from_utf8(writer.out).expect("bytes outside ASCII are escaped")),
    }
}

impl Writer<'_> {
    fn whole_module(&mut self, module: ModuleOp) {
        let ctx = self.ctx;
        let mut symbols = Vec::new();
        for op in module.get_body(ctx, 0).deref(ctx).iter(ctx) {
            self.op = Some(op);
            let Some(symbol) = GlobalValue::of(ctx, op) else {
                let name = Operation::get_opid(op, ctx);
                return self
                    .fail(format_args!("an LLVM module cannot hold `{name}`; lower it to the LLVM dialect first"));
            };
            self.name_symbol(symbol);
            symbols.push(symbol);
        }
        self.op = Some(module.get_operation());
        self.begin_metadata(module);

        self.paragraph(|w| w.header(module));
        let types_at = self.out.len();
        self.paragraph(|w| w.comdats(&symbols));
        for group in symbols.chunk_by(|a, b| [a, b].iter().all(|symbol| !matches!(symbol, GlobalValue::Function(_)))) {
            self.paragraph(|w| group.iter().for_each(|&symbol| w.symbol_definition(symbol)));
        }
        self.op = Some(module.get_operation());
        self.paragraph(Self::added_declarations);
        self.paragraph(Self::attribute_groups);
        self.paragraph(Self::metadata_definitions);

        // Only now is it known which structs are used, and LLVM wants them before their uses.
        let types = self.capture(|w| w.paragraph(Self::struct_definitions));
        self.out.splice(types_at..types_at, types);
        self.out.pop();
    }

    /// Writes some lines, and a blank one after them if there are any.
    fn paragraph(&mut self, lines: impl FnOnce(&mut Self)) {
        let start = self.out.len();
        lines(self);
        if self.out.len() > start {
            self.byte(b'\n');
        }
    }

    fn keyword_string(&mut self, before: &str, text: Option<ByteString>, after: &str) {
        text.iter().for_each(|text| self.between(before, after, |w| w.string(text)));
    }

    fn header(&mut self, module: ModuleOp) {
        let ctx = self.ctx;
        self.keyword_string("source_filename = ", module.source_filename(ctx), "\n");
        self.keyword_string("target datalayout = ", module.data_layout_bytes(ctx), "\n");
        self.keyword_string("target triple = ", module.target_triple_bytes(ctx), "\n");
        for line in module.module_asm(ctx).unwrap_or_default().split_inclusive(|&byte| byte == b'\n') {
            // LLVM ends each line itself, but would drop an empty one.
            let line = line.strip_suffix(b"\n").filter(|line| !line.is_empty()).unwrap_or(line);
            self.between("module asm ", "\n", |w| w.string(line));
        }
    }

    fn comdats(&mut self, symbols: &[GlobalValue]) {
        let comdats = symbols.iter().filter_map(|symbol| symbol.comdat(self.ctx));
        for (name, selection) in comdats.map(|comdat| (comdat.name, comdat.selection)).collect::<IMap<_, _>>() {
            self.between("$", " = comdat ", |w| w.name(&name));
            self.param(&selection);
            self.byte(b'\n');
        }
    }

    fn symbol_definition(&mut self, symbol: GlobalValue) {
        let ctx = self.ctx;
        self.op = Some(symbol.operation());
        let properties = symbol.properties(ctx);
        match symbol {
            GlobalValue::Function(op) => return self.function(op, properties),
            GlobalValue::Variable(op) => self.variable(op, properties),
            GlobalValue::Alias(op) => self.indirect(symbol, properties, "alias ", op.value_type(ctx), op.target(ctx)),
            GlobalValue::IFunc(op) => self.indirect(symbol, properties, "ifunc ", op.value_type(ctx), op.target(ctx)),
        }
        self.byte(b'\n');
    }

    /// Writes the words that every symbol starts with, each followed by a space.
    fn linking(&mut self, properties: &SymbolProperties, needs_linkage: bool) {
        if needs_linkage || properties.linkage != LinkageAttr::ExternalLinkage {
            self.words(&properties.linkage);
        }
        if properties.dso_local {
            self.text("dso_local ");
        }
        if properties.visibility != VisibilityAttr::Default {
            self.words(&properties.visibility);
        }
        properties.dll_storage.iter().for_each(|storage| self.words(storage));
    }

    /// Writes a symbol that is not a function up to its address space or its keyword.
    fn data_symbol(&mut self, symbol: GlobalValue, properties: &SymbolProperties) {
        self.between("", " = ", |w| w.symbol(&symbol.identifier(w.ctx)));
        self.linking(properties, symbol.is_declaration(self.ctx));
        match properties.thread_local {
            Some(ThreadLocalAttr::GeneralDynamic) => self.text("thread_local "),
            Some(model) => self.between("thread_local(", ") ", |w| w.param(&model)),
            None => {}
        }
        properties.unnamed_addr.iter().for_each(|unnamed| self.words(unnamed));
    }

    fn indirect(
        &mut self,
        symbol: GlobalValue,
        properties: SymbolProperties,
        keyword: &str,
        ty: TypeHandle,
        target: Constant,
    ) {
        use llvm_dialect::attributes::ConstOperator::{Cast, GetElementPtr};
        self.data_symbol(symbol, &properties);
        self.between(keyword, ", ", |w| w.ty(ty));
        match ConstantRef::of(self.ctx, &*target) {
            Some(ConstantRef::Expr(expr)) if matches!(expr.operator(), Cast(_) | GetElementPtr { .. }) => {
                self.constant(expr)
            }
            _ => self.typed_constant(&*target),
        }
        self.keyword_string(", partition ", properties.partition, "");
        self.attachments(symbol.operation(), ", ");
    }

    fn variable(&mut self, op: GlobalOp, properties: SymbolProperties) {
        let (ctx, symbol) = (self.ctx, GlobalValue::Variable(op));
        self.data_symbol(symbol, &properties);
        if let space @ 1.. = op.address_space(ctx) {
            self.between("addrspace(", ") ", |w| w.unsigned(space.into()));
        }
        if op.externally_initialized(ctx) {
            self.text("externally_initialized ");
        }
        self.text(if op.constant(ctx) { "constant " } else { "global " });
        self.ty(op.value_type(ctx));
        if let Some(value) = op.get_attr_llvm_global_initializer(ctx) {
            self.between(" ", "", |w| w.constant(&**value));
        }
        match op.evaluate_initializer_region(ctx) {
            Ok(value) => value.iter().for_each(|value| self.between(" ", "", |w| w.constant(&**value))),
            Err(error) => _ = self.error.get_or_insert(error),
        }
        self.keyword_string(", section ", op.section(ctx), "");
        self.keyword_string(", partition ", properties.partition, "");
        op.code_model(ctx).iter().for_each(|model| self.between(", code_model \"", "\"", |w| w.param(model)));
        op.sanitizers(ctx).iter().for_each(|flag| self.between(", ", "", |w| w.param(&flag)));
        self.comdat_and_alignment(symbol, op.alignment(ctx), ", ");
        self.attachments(symbol.operation(), ", ");
        self.fn_attrs(&op.attrs(ctx));
    }

    fn comdat_and_alignment(&mut self, symbol: GlobalValue, alignment: Option<u32>, separator: &str) {
        if let Some(comdat) = symbol.comdat(self.ctx) {
            self.between(separator, "comdat", |_| {});
            if comdat.name.is_empty() || *comdat.name != symbol.name(self.ctx) {
                self.between("($", ")", |w| w.name(&comdat.name));
            }
        }
        if let Some(alignment) = alignment {
            self.between(separator, "align ", |_| {});
            self.unsigned(AlignmentAttr(alignment).bytes());
        }
    }

    fn function(&mut self, op: FuncOp, properties: SymbolProperties) {
        let (ctx, symbol) = (self.ctx, GlobalValue::Function(op));
        let is_definition = !op.is_declaration(ctx);
        if is_definition {
            self.begin_function(op);
            self.op = Some(symbol.operation());
            self.text("define ");
        } else {
            self.between("declare", " ", |w| w.attachments(symbol.operation(), " "));
        }
        self.linking(&properties, false);
        self.calling_conv(op.calling_conv(ctx));
        let (ty, attrs) = (op.func_type(ctx).deref(ctx), op.param_attrs(ctx));
        self.attrs(attrs.result());
        self.between("", " ", |w| w.ty(ty.result_type()));
        self.symbol(&symbol.identifier(ctx));
        self.parameters(&ty, |w, index| {
            w.byte(b' ');
            w.attrs(attrs.param(index));
            if is_definition { w.argument(index) } else { _ = w.out.pop() }
        });

        properties.unnamed_addr.iter().for_each(|unnamed| self.between(" ", "", |w| w.param(unnamed)));
        self.address_space(op.address_space(ctx), self.layout.program_address_space());
        self.fn_attrs(&op.fn_attrs(ctx));
        self.keyword_string(" section ", op.section(ctx), "");
        self.keyword_string(" partition ", properties.partition, "");
        self.comdat_and_alignment(symbol, op.alignment(ctx), " ");
        self.keyword_string(" gc ", op.gc(ctx), "");
        for (keyword, constant) in
            [(" prefix ", op.prefix(ctx)), (" prologue ", op.prologue(ctx)), (" personality ", op.personality(ctx))]
        {
            constant.iter().for_each(|constant| self.between(keyword, "", |w| w.typed_constant(&**constant)));
        }
        if is_definition {
            self.attachments(symbol.operation(), " ");
            self.byte(b' ');
            self.function_body();
        } else {
            self.byte(b'\n');
        }
    }
}
