//! Reading nodes and references to them.

use std::any::Any;

use llvm_dialect::{metadata::*, ops::*};
use ods::{DeclaredOp, Draft, OpDef, Param};
use pliron::{
    builtin::{attributes::UnitAttr, ops::ModuleOp},
    combine::stream::position::SourcePosition,
    context::Ptr,
    location::Location,
    op::Op,
    operation::Operation,
    result::Result,
    utils::table::HMap,
    value::Value,
};

use crate::read::Reader;

/// The module's nodes so far. One that is only referred to yet is a placeholder without a position.
#[derive(Default)]
pub(crate) struct ReadState {
    nodes: Vec<MdNodeAttr>,
    positions: Vec<Option<SourcePosition>>,
    /// The numbers below this are their own ids.
    dense: u32,
    sparse: HMap<u32, MdNodeId>,
    /// Where each node was last referred to, or 0.
    mentions: Vec<usize>,
    /// The nodes that are written in place, so that equal ones are held once.
    inline: HMap<MdNodeAttr, MdNodeId>,
    named: NamedMdAttr,
    /// The ops that pass metadata to calls.
    arguments: Vec<Ptr<Operation>>,
    has_records: bool,
}

impl ReadState {
    fn reserve(&mut self) -> MdNodeId {
        self.nodes.push(MdNodeAttr::new_tuple(Vec::new()));
        self.positions.push(None);
        self.mentions.push(0);
        (self.nodes.len() - 1) as MdNodeId
    }

    #[inline]
    fn id_of(&mut self, number: u32) -> MdNodeId {
        if number < self.dense {
            return number;
        }
        self.sparse.get(&number).copied().unwrap_or_else(|| {
            let id = self.reserve();
            self.sparse.insert(number, id);
            id
        })
    }
}

impl Reader<'_> {
    /// Gives ids to the nodes that start a line, in the order of their numbers, so that a module keeps
    /// its numbers. Any other node gets its id when it is first seen.
    pub(crate) fn begin_metadata(&mut self) {
        let number_at = |at: usize| {
            let digits = self.src[at..].iter().map_while(|&digit| char::from(digit).to_digit(10));
            digits.map(Some).reduce(|number, digit| number?.checked_mul(10)?.checked_add(digit?))?
        };
        let first = self.src[self.pos..].starts_with(b"!").then_some(self.pos + 1);
        let others = memchr::memmem::find_iter(self.src, b"\n!").map(|at| at + 2);
        let mut numbers: Vec<u32> = first.into_iter().chain(others).filter_map(number_at).collect();
        numbers.sort_unstable();
        numbers.dedup();

        let state = &mut self.metadata;
        state.nodes.reserve(numbers.len());
        for number in numbers {
            match state.reserve() {
                id if id == number => state.dense += 1,
                id => drop(state.sparse.insert(number, id)),
            }
        }
    }

    /// Takes `!0 = node` or `!name = !{nodes}`.
    pub(crate) fn metadata_definition(&mut self) -> Result<()> {
        let at = self.pos;
        let Some(number) = self.node_number()? else { return self.named_metadata() };
        let id = self.metadata.id_of(number) as usize;
        if self.metadata.positions[id].is_some() {
            return Err(self.error(at, format_args!("!{number} is defined twice")));
        }
        self.metadata.positions[id] = self.position(at);
        self.expect(b'=')?;
        self.metadata.nodes[id] = MdNodeAttr::read(self).map_err(|error| *error)?;
        Ok(())
    }

    fn named_metadata(&mut self) -> Result<()> {
        let name = self.metadata_name()?;
        b"=!{".iter().try_for_each(|&token| self.expect(token))?;
        let nodes = self.list(b'}', |reader| match reader.peek_at(1) {
            b'{' => Err(reader.expected("the number of a node")),
            _ => reader.node_reference(),
        })?;
        self.metadata.named.list_mut(name).extend(nodes);
        Ok(())
    }

    /// Takes `!kind node`.
    pub(crate) fn attachment(&mut self, attachments: &mut MdAttachmentsAttr) -> Result<()> {
        let kind = self.metadata_name()?;
        attachments.push(&kind, self.node_reference()?);
        Ok(())
    }

    /// Takes a debug record, and gives its op unlinked.
    pub(crate) fn debug_record(&mut self) -> Result<Ptr<Operation>> {
        self.metadata.has_records = true;
        let records = [DbgValueOp::DEF, DbgDeclareOp::DEF, DbgAssignOp::DEF, DbgLabelOp::DEF, DbgDeclareValueOp::DEF];
        match records.into_iter().find(|def| ll_form(def).leading_text().is_some_and(|keyword| self.at_word(keyword))) {
            Some(def) => self.declared(def),
            None => Err(self.expected("a debug record, such as `#dbg_value`")),
        }
    }

    /// Takes what follows the type `metadata` in an operand.
    pub(crate) fn metadata_argument(&mut self) -> Result<Value> {
        let at = self.pos;
        let op = self.nested(|reader| reader.declared(MetadataAsValueOp::DEF))?;
        self.append(at, op);
        self.metadata.arguments.push(op);
        Ok(op.deref(self.ctx).get_result(0))
    }

    fn declared(&mut self, def: &'static OpDef) -> Result<Ptr<Operation>> {
        let mut draft = Draft::new(def);
        ods::read_op(self, ll_form(def), &mut draft).map_err(|error| *error)?;
        Ok(draft.build(self.ctx))
    }

    /// Fills `slot` if it is for a reference to a node.
    pub(crate) fn supply_metadata(&mut self, slot: &mut dyn Any) -> Result<bool> {
        if let Some(slot) = slot.downcast_mut::<Option<MdRef>>() {
            *slot = Some(if self.eat_word("null") { MdRef::Null } else { MdRef::Node(self.node_reference()?) });
        } else if let Some(slot) = slot.downcast_mut::<Option<MdRefAttr>>() {
            *slot = Some(MdRefAttr(self.node_reference()?));
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Takes `!7`, if that comes next.
    #[inline]
    fn node_number(&mut self) -> Result<Option<u32>> {
        let at = self.pos;
        if self.eat(b'!') && self.peek().is_ascii_digit() {
            return self.unsigned32().map(Some);
        }
        self.pos = at;
        Ok(None)
    }

    /// Takes `!7`, or a node that is written in place.
    fn node_reference(&mut self) -> Result<MdNodeId> {
        let at = self.pos;
        let Some(number) = self.node_number()? else { return self.inline_node() };
        let id = self.metadata.id_of(number);
        self.metadata.mentions[id as usize] = at;
        Ok(id)
    }

    fn inline_node(&mut self) -> Result<MdNodeId> {
        let at = self.pos;
        if self.peek() != b'!' || self.peek_at(1) == b'"' {
            return Err(self.expected("a metadata node"));
        }
        let node = self.nested(|reader| MdNodeAttr::read(reader).map_err(|error| *error))?;
        if let Some(&id) = self.metadata.inline.get(&node) {
            return Ok(id);
        }
        let id = self.metadata.reserve();
        self.metadata.positions[id as usize] = self.position(at);
        self.metadata.nodes[id as usize] = node.clone();
        self.metadata.inline.insert(node, id);
        Ok(id)
    }

    fn position(&mut self, at: usize) -> Option<SourcePosition> {
        if let Location::SrcPos { pos, .. } = self.loc(at) { Some(pos) } else { None }
    }

    /// Refuses references to nodes that were never defined, and gives the module its metadata.
    pub(crate) fn finish_metadata(&mut self, module: ModuleOp) -> Result<()> {
        let state = std::mem::take(&mut self.metadata);
        let undefined =
            state.mentions.iter().zip(&state.positions).filter(|(at, defined)| **at > 0 && defined.is_none());
        if let Some(at) = undefined.map(|(at, _)| *at).min() {
            self.pos = at;
            let number = self.node_number()?.unwrap_or_default();
            return Err(self.error(at, format_args!("!{number} is not defined")));
        }
        if !state.nodes.is_empty() {
            set_metadata_table(self.ctx, module, MdTableAttr::with_positions(state.nodes, state.positions));
        }
        if !state.named.is_empty() {
            set_named_metadata(self.ctx, module, state.named);
        }
        if state.has_records {
            let key = intrinsic_form::ATTR_KEY_DEBUG_RECORDS.clone();
            module.get_operation().deref_mut(self.ctx).attributes.set(key, UnitAttr::new());
        }
        super::intrinsic_calls::into_records(self.ctx, &state.arguments, state.has_records)
    }
}

fn ll_form(def: &'static OpDef) -> &'static ods::Format {
    def.format(&llvm_dialect::ll::SYNTAX).expect("these ops declare an `.ll` form")
}
