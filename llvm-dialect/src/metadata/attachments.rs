//! References to nodes by name: on an op, and on the module.
//!
//! LLVM's names are any bytes. Here a backslash, and a byte that is not UTF-8, is spelled as in `.ll`:
//! `\5C`, `\FF`.

use alloc::{borrow::Cow, string::String, vec::Vec};
use core::hash::{Hash, Hasher};

use ods::{Param, ReadResult, Reader, Start, Writer, def_attr, def_param};
use pliron::{builtin::attr_interfaces::OutlinedAttr, derive::attr_interface_impl, utils::table::IMap};

use super::{MdNodeId, MdRefAttr};

const LOCATION_KIND: &str = "dbg";

/// Kinds that are on so many instructions that their names are worth sharing.
const COMMON_KINDS: [&str; 10] =
    ["tbaa", "noalias", "alias.scope", "noundef", "nonnull", "range", "align", "prof", "llvm.loop", "DIAssignID"];

/// The nodes that are attached to an op, by the name of their kind. It prints as
/// `["dbg" = #5, "tbaa" = #14]`.
#[def_attr(name = "llvm.md_attachments", format($0), builder = none)]
#[derive(Default)]
pub struct MdAttachmentsAttr(#[param(getter = none)] Attachments);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Attachments {
    /// The first `dbg`. It is most often alone, and then nothing is allocated.
    location: Option<MdNodeId>,
    others: Vec<(Cow<'static, str>, MdNodeId)>,
}

#[attr_interface_impl]
impl OutlinedAttr for MdAttachmentsAttr {}

impl MdAttachmentsAttr {
    /// No attachments.
    pub fn new() -> Self {
        Self::default()
    }

    /// The first node of that kind.
    pub fn get(&self, kind: &str) -> Option<MdNodeId> {
        self.get_all(kind).next()
    }

    /// Every node of that kind. A global or a function may have several.
    pub fn get_all(&self, kind: &str) -> impl Iterator<Item = MdNodeId> {
        self.iter().filter(move |entry| entry.0 == kind).map(|entry| entry.1)
    }

    /// Makes `node` the only one of its kind.
    pub fn set(&mut self, kind: impl Into<String>, node: MdNodeId) {
        let kind = kind.into();
        let place = self.0.others.iter().position(|entry| entry.0 == kind).filter(|_| kind != LOCATION_KIND);
        self.remove(&kind);
        match place {
            Some(index) => self.0.others.insert(index, (kind.into(), node)),
            None => self.push(&kind, node),
        }
    }

    /// Adds `node`, and keeps any others of its kind.
    pub fn push(&mut self, kind: &str, node: MdNodeId) {
        if kind == LOCATION_KIND && self.0.location.is_none() {
            self.0.location = Some(node);
            return;
        }
        let shared = COMMON_KINDS.into_iter().find(|&common| common == kind);
        self.0.others.reserve_exact(usize::from(self.0.others.is_empty()));
        self.0.others.push((shared.map_or_else(|| String::from(kind).into(), Cow::Borrowed), node));
    }

    /// Removes every node of that kind.
    pub fn remove(&mut self, kind: &str) {
        self.0.location.take_if(|_| kind == LOCATION_KIND);
        self.0.others.retain(|entry| entry.0 != kind);
    }

    /// Whether nothing is attached.
    pub fn is_empty(&self) -> bool {
        self.0.location.is_none() && self.0.others.is_empty()
    }

    /// Each kind with its node: `dbg`, then the others in the order in which they were added.
    pub fn iter(&self) -> impl Iterator<Item = (&str, MdNodeId)> {
        self.0.iter()
    }
}

impl Attachments {
    fn iter(&self) -> impl Iterator<Item = (&str, MdNodeId)> {
        let location = self.location.map(|node| (LOCATION_KIND, node));
        location.into_iter().chain(self.others.iter().map(|(kind, node)| (&**kind, *node)))
    }
}

#[def_param(format($0 "=" "#" $1), builder = none)]
struct AttachmentText(String, MdNodeId);

impl Param for Attachments {
    const START: Start = Start::Text("[");

    fn read(reader: &mut dyn Reader) -> ReadResult<Self> {
        let mut attached = MdAttachmentsAttr::new();
        for AttachmentText(kind, node) in Vec::read(reader)? {
            attached.push(&kind, node);
        }
        Ok(attached.0)
    }

    fn write(&self, writer: &mut dyn Writer) {
        self.iter().map(|(kind, node)| AttachmentText(kind.into(), node)).collect::<Vec<_>>().write(writer);
    }
}

/// The module's named lists of nodes, such as `llvm.module.flags`. It prints as
/// `["llvm.ident" = [#0, #1]]`.
#[def_attr(name = "llvm.named_md", format($0), builder = none)]
#[derive(Default)]
pub struct NamedMdAttr(#[param(getter = none)] Lists);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Lists(IMap<String, Vec<MdNodeId>>);

#[attr_interface_impl]
impl OutlinedAttr for NamedMdAttr {}

impl NamedMdAttr {
    /// No lists.
    pub fn new() -> Self {
        Self::default()
    }

    /// The list called `name`.
    pub fn get(&self, name: &str) -> Option<&[MdNodeId]> {
        self.0.0.get(name).map(Vec::as_slice)
    }

    /// The list called `name`, to change it. It is made if it is missing.
    pub fn list_mut(&mut self, name: impl Into<String>) -> &mut Vec<MdNodeId> {
        self.0.0.entry(name.into()).or_default()
    }

    /// Appends `node` to the list called `name`, which is made if it is missing.
    pub fn push(&mut self, name: impl Into<String>, node: MdNodeId) {
        self.list_mut(name).push(node);
    }

    /// Removes the list called `name`.
    pub fn remove(&mut self, name: &str) {
        self.0.0.shift_remove(name);
    }

    /// Whether there are no lists.
    pub fn is_empty(&self) -> bool {
        self.0.0.is_empty()
    }

    /// Each name with its list, in the order in which they were made.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[MdNodeId])> {
        self.0.0.iter().map(|(name, nodes)| (name.as_str(), nodes.as_slice()))
    }
}

/// Equal maps may differ in order, so only their size is hashed.
impl Hash for Lists {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.len().hash(state);
    }
}

#[def_param(format($0 "=" "[" $1 "]"), builder = none)]
struct ListText(String, Vec<MdRefAttr>);

impl Param for Lists {
    const START: Start = Start::Text("[");

    fn read(reader: &mut dyn Reader) -> ReadResult<Self> {
        let mut named = NamedMdAttr::new();
        for ListText(name, nodes) in Vec::read(reader)? {
            named.list_mut(name).extend(nodes.iter().map(|node| node.0));
        }
        Ok(named.0)
    }

    fn write(&self, writer: &mut dyn Writer) {
        let text =
            |(name, nodes): (&String, &Vec<_>)| ListText(name.clone(), nodes.iter().copied().map(MdRefAttr).collect());
        self.0.iter().map(text).collect::<Vec<_>>().write(writer);
    }
}
