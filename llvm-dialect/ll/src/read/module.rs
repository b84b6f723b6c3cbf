//! The top level of a module. Function bodies are read last, once all else is known.

use llvm_dialect::{
    attributes::LinkageAttr,
    module::{GlobalValue, LlvmModule, SymbolProperties},
};
use ods::ByteString;
use pliron::{
    builtin::ops::ModuleOp, context::Context, location::Source, op::Op, operation::Operation, result::Result,
};

use super::{Reader, errors::Lines, function::Body};

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";
const BITCODE_MAGICS: [&[u8]; 2] = [b"BC\xC0\xDE", b"\xDE\xC0\x17\x0B"];

/// What is read after the rest of the module.
#[derive(Default)]
pub(super) struct Deferred<'a> {
    /// Where the attributes of symbols start. They name groups that come later.
    attrs: Vec<(GlobalValue, usize)>,
    pub bodies: Vec<Body<'a>>,
}

/// Reads a module without verifying it.
pub(crate) fn module(ctx: &mut Context, text: &[u8], source: Source) -> Result<ModuleOp> {
    let module = ModuleOp::new(ctx, pliron::ident!("module"));
    let src = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
    let mut reader = Reader {
        ctx,
        src,
        utf8: str::from_utf8(src).unwrap_or_default(),
        pos: 0,
        module,
        layout: Default::default(),
        names_blocks_from_outside: ["blockaddress", "uselistorder_bb"]
            .iter()
            .any(|word| memchr::memmem::find(src, word.as_bytes()).is_some()),
        body: Default::default(),
        metadata: Default::default(),
        lines: Lines::new(source, src),
        depth: 0,
        wide_constant_bytes: 0,
        types: Default::default(),
        attrs: Default::default(),
        symbols: Default::default(),
    };
    reader.whole_module().map(|()| module).inspect_err(|_| {
        Operation::erase(module.get_operation(), reader.ctx);
        reader.discard_undefined();
    })
}

impl<'a> Reader<'a> {
    fn whole_module(&mut self) -> Result<()> {
        if BITCODE_MAGICS.iter().any(|magic| self.src.starts_with(magic)) {
            return Err(self.error(0, "this is LLVM bitcode; turn it into text with `llvm-dis` first"));
        }
        let loc = self.loc(0);
        self.module.get_operation().deref_mut(self.ctx).set_loc(loc);
        self.advance(0);
        self.begin_metadata();
        self.header()?;

        let (mut deferred, mut assembly) = (Deferred::default(), Vec::new());
        while self.pos < self.src.len() {
            self.entity(&mut deferred, &mut assembly)?;
        }
        if !assembly.is_empty() {
            self.module.set_module_asm(self.ctx, assembly.into());
        }
        for (symbol, pos) in deferred.attrs {
            self.pos = pos;
            match (symbol, self.fn_attrs()?) {
                (GlobalValue::Function(function), attrs) => self.set_function_attrs(function, attrs, pos)?,
                (GlobalValue::Variable(variable), attrs) => variable.set_attrs(self.ctx, attrs),
                _ => {}
            }
        }
        for Body { function, arguments, pos } in deferred.bodies {
            self.pos = pos;
            self.function_body(function, arguments)?;
        }
        self.finish_types()?;
        self.finish_symbols()?;
        self.finish_metadata(self.module)
    }

    /// Takes the lines that LLVM wants before all others.
    fn header(&mut self) -> Result<()> {
        loop {
            if self.eat_word("source_filename") {
                let name = self.assigned_string()?;
                self.module.set_source_filename(self.ctx, name);
            } else if !self.eat_word("target") {
                return Ok(());
            } else if self.eat_word("triple") {
                let triple = self.assigned_string()?;
                self.module.set_target_triple_bytes(self.ctx, triple);
            } else {
                let start = self.pos;
                self.expect_word("datalayout")?;
                let text = self.assigned_string()?;
                self.module.set_data_layout_bytes(self.ctx, text);
                let layout = self.module.layout(self.ctx);
                self.layout = self.locate(start, layout)?;
            }
        }
    }

    fn assigned_string(&mut self) -> Result<ByteString> {
        self.expect(b'=')?;
        Ok((&*self.string()?).into())
    }

    /// Takes `keyword "string"`, if that comes next.
    pub(super) fn keyword_string(&mut self, keyword: &str) -> Result<Option<ByteString>> {
        self.eat_word(keyword).then(|| Ok((&*self.string()?).into())).transpose()
    }

    fn entity(&mut self, deferred: &mut Deferred<'a>, assembly: &mut Vec<u8>) -> Result<()> {
        let start = self.pos;
        match self.peek() {
            b'!' => self.metadata_definition(),
            b'@' => self.data_symbol(deferred),
            b'%' => self.type_definition(),
            b'$' => self.comdat_definition(),
            b'^' => Err(self.error(start, "a ThinLTO summary is not IR; remove it with `opt -S`")),
            _ if self.eat_word("define") => self.function(start, true, deferred),
            _ if self.eat_word("declare") => self.function(start, false, deferred),
            _ if self.eat_word("attributes") => self.attribute_group(),
            _ if self.eat_word("module") => {
                self.expect_word("asm")?;
                assembly.extend_from_slice(&self.string()?);
                assembly.extend(assembly.last().is_some_and(|&last| last != b'\n').then_some(b'\n'));
                Ok(())
            }
            _ if self.eat_word("uselistorder") => self.typed_constant().and_then(|_| self.use_list_order()),
            _ if self.eat_word("uselistorder_bb") => self.ordered_block().and_then(|()| self.use_list_order()),
            _ if self.at_word("target") || self.at_word("source_filename") => {
                Err(self.error(start, "this line must come before all definitions"))
            }
            _ => Err(self.expected("a definition or a declaration")),
        }
    }

    /// Takes `, { 1, 0 }`. It orders LLVM's own lists of uses, which are no part of the program.
    pub fn use_list_order(&mut self) -> Result<()> {
        self.expect(b',')?;
        let start = self.pos;
        self.expect(b'{')?;
        let mut order = self.list(b'}', Self::unsigned32)?;
        let changes_order = !order.is_sorted();
        order.sort_unstable();
        match changes_order && order.iter().zip(0..).all(|(&index, expected)| index == expected) {
            true => Ok(()),
            false => Err(self.error(start, "this must list the numbers from 0 on, each once and in a new order")),
        }
    }

    /// Takes the words that every symbol starts with, and tells whether they give a linkage.
    pub(super) fn linking(&mut self) -> Result<(SymbolProperties, bool)> {
        let linkage = self.optional::<LinkageAttr>()?;
        let properties = SymbolProperties {
            linkage: linkage.unwrap_or_default(),
            dso_local: !self.eat_word("dso_preemptable") && self.eat_word("dso_local"),
            visibility: self.optional()?.unwrap_or_default(),
            dll_storage: self.optional()?,
            ..Default::default()
        };
        Ok((properties, linkage.is_some()))
    }

    /// Skips a symbol's attributes for now.
    pub(super) fn defer_attrs(&mut self, symbol: GlobalValue, deferred: &mut Deferred) -> Result<()> {
        let start = self.pos;
        self.fn_attrs()?;
        deferred.attrs.extend((self.pos != start).then_some((symbol, start)));
        Ok(())
    }
}
