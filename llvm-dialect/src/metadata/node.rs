//! Nodes, their operands and references to them.

use alloc::{boxed::Box, string::String, vec::Vec};

use ods::{ByteString, NestedTypes, Param, ReadResult, Reader, Start, Writer, def_attr, def_param};
use pliron::{builtin::attr_interfaces::TypedAttrInterface, context::Context, result::Result};

use super::{
    DINode, DebugNode,
    debug_info::link::{ANY, Linked, Visit},
};
use crate::ll;

/// The index of a node in its module's [`MdTableAttr`](super::MdTableAttr).
pub type MdNodeId = u32;

/// A field that refers to a node, or to none.
#[def_param(syntax(ll: supplied(Start::OneOf(&[Start::Text("!"), Start::Text("null")]), Start::Never)))]
#[derive(Copy, Default)]
pub enum MdRef {
    /// No node.
    #[default]
    #[format("null")]
    Null,
    /// This node.
    #[format("#" $0)]
    Node(MdNodeId),
}

impl MdRef {
    /// The node's id, unless it is null.
    pub fn get(self) -> Option<MdNodeId> {
        match self {
            Self::Null => None,
            Self::Node(id) => Some(id),
        }
    }

    /// Whether it refers to no node.
    pub fn is_null(self) -> bool {
        self == Self::Null
    }
}

impl From<MdNodeId> for MdRef {
    fn from(id: MdNodeId) -> Self {
        Self::Node(id)
    }
}

impl From<Option<MdNodeId>> for MdRef {
    fn from(id: Option<MdNodeId>) -> Self {
        id.map_or(Self::Null, Self::Node)
    }
}

/// An op's reference to a node.
#[def_attr(name = "llvm.md_ref", format("#" $0), syntax(ll: supplied(Start::Text("!"), Start::Never)))]
pub struct MdRefAttr(pub MdNodeId);

/// What a debug record or a `metadata` argument makes of its values.
#[def_attr(name = "llvm.md_value")]
pub enum MdValueAttr {
    /// There is one value, and it stands for itself.
    #[format("value")]
    Value,
    /// The values are a `DIArgList`, which `DW_OP_LLVM_arg` indexes.
    #[format("arg_list")]
    ArgList,
    /// There are no values, and this stands in their place.
    #[format("metadata" "(" $0 ")")]
    Metadata(MdOperandAttr),
}

/// An operand of a tuple. It is a part of attributes, and not one itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum MdOperandAttr {
    /// `null`.
    #[default]
    Null,
    /// `!"text"`.
    String(String),
    /// A string that is not UTF-8.
    Bytes(ByteString),
    /// A node: `#7` in pliron text.
    Node(MdNodeId),
    /// A constant of any kind.
    Constant(Box<dyn TypedAttrInterface>),
}

impl MdOperandAttr {
    /// The id of the node that it refers to.
    pub fn as_node(&self) -> Option<MdNodeId> {
        if let Self::Node(id) = self { Some(*id) } else { None }
    }

    /// The contents of a string of either kind.
    pub fn as_bytes(&self) -> Option<&[u8]> {
        match self {
            Self::String(text) => Some(text.as_bytes()),
            Self::Bytes(bytes) => Some(bytes),
            _ => None,
        }
    }
}

impl Param for MdOperandAttr {
    const START: Start = Start::OneOf(&[Start::Text("!"), MdRef::START, Start::Attr]);

    fn read(reader: &mut dyn Reader) -> ReadResult<Self> {
        if reader.sees(&Start::Then("!", &ByteString::START)) {
            reader.expect("!")?;
            Ok(String::from_utf8(reader.string()?)
                .map_or_else(|error| Self::Bytes(error.into_bytes().into()), Self::String))
        } else if reader.sees(&MdRef::START) {
            Ok(MdRef::read(reader)?.get().map_or(Self::Null, Self::Node))
        } else {
            Param::read(reader).map(Self::Constant)
        }
    }

    fn write(&self, writer: &mut dyn Writer) {
        if let Some(bytes) = self.as_bytes() {
            writer.text("!");
            writer.string(bytes);
        } else if let Self::Constant(constant) = self {
            constant.write(writer);
        } else {
            MdRef::from(self.as_node()).write(writer);
        }
    }

    fn verify(&self, ctx: &Context, types: &mut NestedTypes) -> Result<()> {
        if let Self::Constant(constant) = self { Param::verify(constant, ctx, types) } else { Ok(()) }
    }
}

/// A node. LLVM merges nodes with equal contents, unless they are distinct.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum MdNodeAttr {
    /// `!{a, b}`.
    Tuple {
        /// Whether it stays apart from equal nodes.
        distinct: bool,
        /// What it holds.
        operands: Vec<MdOperandAttr>,
    },
    /// A specialised node, such as `!DILocation(line: 1, scope: #0)`.
    Debug {
        /// Whether it stays apart from equal nodes.
        distinct: bool,
        /// Its kind and its fields.
        node: DINode,
    },
}

impl MdNodeAttr {
    /// A tuple that is not distinct.
    pub fn new_tuple(operands: Vec<MdOperandAttr>) -> Self {
        Self::Tuple { distinct: false, operands }
    }

    /// A distinct tuple.
    pub fn new_distinct_tuple(operands: Vec<MdOperandAttr>) -> Self {
        Self::Tuple { distinct: true, operands }
    }

    /// A distinct specialised node. `node.into()` gives one that is not distinct.
    pub fn distinct(node: impl Into<DINode>) -> Self {
        Self::Debug { distinct: true, node: node.into() }
    }

    /// Whether it stays apart from equal nodes.
    pub fn is_distinct(&self) -> bool {
        let (Self::Tuple { distinct, .. } | Self::Debug { distinct, .. }) = self;
        *distinct
    }

    /// The operands of a tuple. A specialised node has fields instead, and gives none.
    pub fn operands(&self) -> &[MdOperandAttr] {
        if let Self::Tuple { operands, .. } = self { operands } else { &[] }
    }

    /// Its fields, if it is an `N`.
    pub fn downcast_ref<N: DebugNode>(&self) -> Option<&N> {
        if let Self::Debug { node, .. } = self { N::of(node) } else { None }
    }

    /// Its fields, to change them, if it is an `N`.
    pub fn downcast_mut<N: DebugNode>(&mut self) -> Option<&mut N> {
        if let Self::Debug { node, .. } = self { N::of_mut(node) } else { None }
    }

    pub(super) fn visit_links(&self, visit: &mut Visit) {
        match self {
            Self::Tuple { operands, .. } => operands.iter().for_each(|operand| operand.visit("operand", ANY, visit)),
            Self::Debug { node, .. } => node.visit_links(visit),
        }
    }
}

impl Param for MdNodeAttr {
    const START: Start = Start::OneOf(&[Start::Text("distinct"), Start::Text("!")]);

    fn read(reader: &mut dyn Reader) -> ReadResult<Self> {
        let distinct = reader.eat("distinct");
        if !reader.sees(&Start::Text("!{")) {
            return Ok(Self::Debug { distinct, node: DINode::read(reader)? });
        }
        let mut operands = Vec::new();
        ods::read_list(reader, "!{", "}", &mut |reader| {
            MdOperandAttr::read(reader).map(|operand| operands.push(operand))
        })?;
        Ok(Self::Tuple { distinct, operands })
    }

    fn write(&self, writer: &mut dyn Writer) {
        if self.is_distinct() {
            writer.text("distinct");
        }
        match self {
            Self::Debug { node, .. } => node.write(writer),
            Self::Tuple { operands, .. } => {
                writer.text("!{");
                writer.text("");
                ods::write_list(writer, operands.len(), &mut |writer, index| operands[index].write(writer));
                writer.text("");
                writer.text("}");
            }
        }
    }

    fn verify(&self, ctx: &Context, types: &mut NestedTypes) -> Result<()> {
        match self {
            Self::Tuple { operands, .. } => Param::verify(operands, ctx, types),
            Self::Debug { node, .. } => Param::verify(node, ctx, types),
        }
    }
}
