//! The header of a function.

use llvm_dialect::{
    attributes::{AlignmentAttr, Constant},
    llvm_attrs::{LlvmAttributesAttr, ParamAttrsAttr},
    metadata::{self, MdAttachmentsAttr},
    module::GlobalValue,
    op_interfaces::AlignableOpInterface,
    ops::FuncOp,
    types::FuncType,
};
use pliron::{op::Op, result::Result, utils::table::HSet};

use super::{Name, Reader, module::Deferred};

/// A function whose body is still to be read.
pub(super) struct Body<'a> {
    pub function: FuncOp,
    pub arguments: Vec<(usize, Option<Name<'a>>)>,
    pub pos: usize,
}

impl<'a> Reader<'a> {
    /// Takes what follows `declare` or `define`, and skips the body.
    pub(super) fn function(&mut self, start: usize, is_definition: bool, deferred: &mut Deferred<'a>) -> Result<()> {
        let mut attachments = MdAttachmentsAttr::default();
        while !is_definition && self.peek() == b'!' {
            self.attachment(&mut attachments)?;
        }
        let (mut properties, _) = self.linking()?;
        let convention = self.calling_conv()?;
        let (result_attrs, result) = (self.attrs()?, self.ty()?);
        let name = self.new_symbol()?;

        self.expect(b'(')?;
        let (mut param_attrs, mut arguments) = (Vec::new(), Vec::new());
        let (params, is_variadic) = self.parameters(|reader| {
            let ty = reader.ty()?;
            param_attrs.push(reader.attrs()?);
            arguments.push((reader.pos, (reader.peek() == b'%').then(|| reader.name(b'%')).transpose()?));
            Ok(ty)
        })?;
        let ty = FuncType::get(self.ctx, result, params, is_variadic);
        let function = FuncOp::new(self.ctx, name, ty);
        let symbol = GlobalValue::Function(function);
        self.define(symbol, start);
        function.set_calling_conv(self.ctx, convention);
        function.set_param_attrs(self.ctx, ParamAttrsAttr::new(result_attrs, param_attrs));

        properties.unnamed_addr = self.optional()?;
        let space = self.address_space()?.unwrap_or(self.layout.program_address_space());
        function.set_address_space(self.ctx, space);
        self.defer_attrs(symbol, deferred)?;
        let section = self.keyword_string("section")?;
        function.set_section(self.ctx, section);
        properties.partition = self.keyword_string("partition")?;
        symbol.set_properties(self.ctx, properties);
        if self.eat_word("comdat") {
            self.comdat_member(symbol)?;
        }
        if self.eat_word("align") {
            let alignment = self.param::<AlignmentAttr>()?;
            function.set_alignment(self.ctx, alignment.0);
        }
        let gc = self.keyword_string("gc")?;
        let [prefix, prologue, personality] = [
            self.keyword_constant("prefix")?,
            self.keyword_constant("prologue")?,
            self.keyword_constant("personality")?,
        ];
        function.set_gc(self.ctx, gc);
        function.set_prefix(self.ctx, prefix);
        function.set_prologue(self.ctx, prologue);
        function.set_personality(self.ctx, personality);

        while is_definition && self.peek() == b'!' {
            self.attachment(&mut attachments)?;
        }
        if !attachments.is_empty() {
            metadata::set_attachments(self.ctx, function.get_operation(), attachments);
        }
        if !is_definition {
            return self.distinct_names(arguments);
        }
        if self.peek() != b'{' {
            return Err(self.expected("the `{` of a function's body"));
        }
        deferred.bodies.push(Body { function, arguments, pos: self.pos });
        self.skip_braces()
    }

    fn distinct_names(&mut self, arguments: Vec<(usize, Option<Name<'a>>)>) -> Result<()> {
        let mut seen = HSet::default();
        let mut named = arguments.iter().filter_map(|(pos, name)| Some((*pos, name.as_ref()?)));
        match named.find(|&(_, name)| *name != Name::Text(b"".into()) && !seen.insert(name)) {
            Some((pos, name)) => Err(self.error(pos, format_args!("%{name} is defined twice"))),
            None => Ok(()),
        }
    }

    fn keyword_constant(&mut self, keyword: &str) -> Result<Option<Constant>> {
        self.eat_word(keyword).then(|| self.typed_constant()).transpose()
    }

    /// Sets the attributes that start at `pos`. An `align` among them is the function's own.
    pub(super) fn set_function_attrs(
        &mut self,
        function: FuncOp,
        mut attrs: LlvmAttributesAttr,
        pos: usize,
    ) -> Result<()> {
        if let Some(bytes) = attrs.number("align") {
            let alignment = AlignmentAttr::from_bytes(bytes)
                .ok_or_else(|| self.error(pos, "this `align` is not a power of two up to 2^32"))?;
            function.set_alignment(self.ctx, alignment.0);
            let others = attrs.iter().filter(|(name, value)| *name != "align" || value.text().is_some());
            attrs = others.map(|(name, value)| (name, value.clone())).collect();
        }
        function.set_fn_attrs(self.ctx, attrs);
        Ok(())
    }
}
