//! The module's table of nodes.

use alloc::{format, sync::Arc, vec::Vec};
use core::hash::{BuildHasher, BuildHasherDefault, Hash, Hasher};

use ods::{Param, ReadResult, Reader, Start, Writer, def_attr};
use pliron::{
    builtin::attr_interfaces::OutlinedAttr,
    combine::stream::position::SourcePosition,
    derive::attr_interface_impl,
    location::Location,
    utils::table::{FxHasher, HMap},
};

use super::{MdNodeAttr, MdNodeId};

/// Every node of a module, by [`MdNodeId`]. It prints as `[#0 = !{..}, #1 = distinct !{..}]`.
///
/// Clones share their nodes until one of them is changed.
#[def_attr(name = "llvm.md_table", format($0), builder = none)]
#[derive(Default)]
pub struct MdTableAttr(#[param(getter = none)] Arc<Table>);

#[attr_interface_impl]
impl OutlinedAttr for MdTableAttr {}

#[derive(Clone, Debug, Default)]
struct Table {
    nodes: Vec<MdNodeAttr>,
    /// Where each node was read, for errors. It may be shorter than `nodes`.
    positions: Vec<Option<SourcePosition>>,
    /// The first `indexed` nodes by their hash. Only `push_uniqued` extends it, and it compares
    /// what it finds, so entries may be stale.
    by_hash: HMap<u64, MdNodeId>,
    indexed: usize,
}

impl MdTableAttr {
    /// A table without nodes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Appends `node`.
    pub fn push(&mut self, node: MdNodeAttr) -> MdNodeId {
        let nodes = &mut Arc::make_mut(&mut self.0).nodes;
        nodes.push(node);
        (nodes.len() - 1) as MdNodeId
    }

    /// Gives the id of an equal node, unless `node` is distinct or there is none: then appends it.
    pub fn push_uniqued(&mut self, node: MdNodeAttr) -> MdNodeId {
        if node.is_distinct() {
            return self.push(node);
        }
        let table = Arc::make_mut(&mut self.0);
        for (id, node) in table.nodes.iter().enumerate().skip(table.indexed) {
            table.by_hash.entry(hash_of(node)).or_insert(id as MdNodeId);
        }
        let id = table.by_hash.entry(hash_of(&node)).or_insert(MdNodeId::MAX);
        if table.nodes.get(*id as usize) != Some(&node) {
            *id = table.nodes.len() as MdNodeId;
            table.nodes.push(node);
        }
        table.indexed = table.nodes.len();
        *id
    }

    /// Takes an id for a node that [`set`](Self::set) gives later, so that nodes can form a cycle.
    pub fn reserve(&mut self) -> MdNodeId {
        self.push(MdNodeAttr::new_distinct_tuple(Vec::new()))
    }

    /// Replaces a node. Panics if the table has no such id.
    pub fn set(&mut self, id: MdNodeId, node: MdNodeAttr) {
        Arc::make_mut(&mut self.0).nodes[id as usize] = node;
    }

    /// The node with that id.
    pub fn get(&self, id: MdNodeId) -> Option<&MdNodeAttr> {
        self.0.nodes.get(id as usize)
    }

    /// The node with that id, to change it for all that refer to it.
    pub fn get_mut(&mut self, id: MdNodeId) -> Option<&mut MdNodeAttr> {
        Arc::make_mut(&mut self.0).nodes.get_mut(id as usize)
    }

    /// The number of nodes.
    pub fn len(&self) -> usize {
        self.0.nodes.len()
    }

    /// Whether there are no nodes.
    pub fn is_empty(&self) -> bool {
        self.0.nodes.is_empty()
    }

    /// Each node with its id.
    pub fn iter(&self) -> impl Iterator<Item = (MdNodeId, &MdNodeAttr)> {
        (0..).zip(&self.0.nodes)
    }

    /// A table of nodes that were read from the module's source. An error about a node points to its
    /// entry in `positions`.
    #[doc(hidden)]
    pub fn with_positions(nodes: Vec<MdNodeAttr>, positions: Vec<Option<SourcePosition>>) -> Self {
        Self(Arc::new(Table { nodes, positions, ..Table::default() }))
    }

    pub(super) fn position(&self, id: MdNodeId) -> Option<SourcePosition> {
        *self.0.positions.get(id as usize)?
    }
}

fn hash_of(node: &MdNodeAttr) -> u64 {
    BuildHasherDefault::<FxHasher>::default().hash_one(node)
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.nodes == other.nodes
    }
}

impl Eq for Table {}

impl Hash for Table {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.nodes.hash(state);
    }
}

impl Param for Table {
    const START: Start = Start::Text("[");

    fn read(reader: &mut dyn Reader) -> ReadResult<Self> {
        let mut table = Table::default();
        reader.expect("[")?;
        let mut more = !reader.sees(&Start::Text("]"));
        while more {
            let location = reader.location();
            table.positions.push(if let Location::SrcPos { pos, .. } = location { Some(pos) } else { None });
            reader.expect("#")?;
            if usize::read(reader)? != table.nodes.len() {
                return Err(
                    reader.error(format!("nodes are numbered in order, so this must be #{}", table.nodes.len()))
                );
            }
            reader.expect("=")?;
            table.nodes.push(MdNodeAttr::read(reader)?);
            more = reader.eat(",");
        }
        reader.expect("]").map(|()| table)
    }

    fn write(&self, writer: &mut dyn Writer) {
        writer.text("[");
        writer.indented(&mut |writer| {
            for (id, node) in self.nodes.iter().enumerate() {
                if id > 0 {
                    writer.text(",");
                }
                writer.newline();
                writer.text("#");
                id.write(writer);
                writer.text("=");
                node.write(writer);
            }
        });
        if !self.nodes.is_empty() {
            writer.newline();
        }
        writer.text("]");
    }
}
