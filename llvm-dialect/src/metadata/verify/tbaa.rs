//! Type-based alias analysis: an access tag names a path from an aggregate down to a scalar.

use alloc::vec::Vec;

use pliron::utils::table::{HMap, HSet};

use super::{Check, ensure, graph::*};
use crate::metadata::{MdNodeId, MdOperandAttr};

/// Type nodes are shared by many tags, so each is checked once.
#[derive(Default)]
pub(super) struct Checked {
    scalars: HSet<MdNodeId>,
    /// The offset and the type of each field.
    aggregates: HMap<MdNodeId, Vec<(u64, MdNodeId)>>,
}

/// A type node of the newer form starts with its parent, and has sizes as well as offsets.
fn has_sizes(ty: &[MdOperandAttr]) -> bool {
    matches!(ty, [MdOperandAttr::Node(_), _, _, ..])
}

impl Checked {
    pub fn access_tag(&mut self, graph: &Graph, tag: MdNodeId) -> Check {
        let (base, access, offset, rest) = match graph.operands(tag) {
            [] => return Err("a tag cannot be empty".into()),
            [MdOperandAttr::Node(base), access, offset, rest @ ..] => {
                (*base, access.as_node().ok_or("the access type must be a node")?, offset, rest)
            }
            // LLVM reads a bare scalar type as an access to just that.
            [name, parent, _constant] => {
                let parent = parent.as_node().filter(|_| is_string(name));
                return ensure(parent.is_some_and(|id| self.is_root_or_scalar(graph, id)), "the type is not a scalar");
            }
            _ => return ensure(self.is_scalar(graph, tag), "the type is not a scalar"),
        };
        let sized = has_sizes(graph.operands(access));
        let immutable = match rest {
            [size, immutable @ ..] if sized && is_integer(size) => immutable,
            _ if sized => return Err("the tag must give the size of the access".into()),
            immutable => immutable,
        };
        let is_flag = |flag| matches!(unsigned(flag), Some(0 | 1));
        ensure(immutable.len() < 2 && immutable.iter().all(is_flag), "only a 0 or a 1 may end the tag")?;
        ensure(sized || self.is_scalar(graph, access), "the access type is not a scalar")?;
        self.follow(graph, base, access, unsigned(offset).ok_or("the offset must be an integer")?, sized)
    }

    /// Descends from `ty` through the field at `offset`, which must lead to `access`.
    fn follow(&mut self, graph: &Graph, mut ty: MdNodeId, access: MdNodeId, mut offset: u64, sized: bool) -> Check {
        let mut path = HSet::default();
        while graph.operands(ty).len() >= 2 {
            ensure(path.insert(ty), "the types form a cycle")?;
            if !self.aggregates.contains_key(&ty) {
                let fields = self.fields(graph, ty, sized)?;
                self.aggregates.insert(ty, fields);
            }
            // LLVM merges equal tuples, which may have different ids here.
            if ty == access || graph.table.get(ty) == graph.table.get(access) {
                return ensure(offset == 0, "the offset falls inside a scalar");
            }
            let fields = &self.aggregates[&ty];
            let Some(&(start, field)) = fields[..fields.partition_point(|&(start, _)| start <= offset)].last() else {
                break;
            };
            (ty, offset) = (field, offset - start);
        }
        Err("the base type does not hold the access type at that offset".into())
    }

    /// A scalar has one field, its parent.
    fn fields(&mut self, graph: &Graph, ty: MdNodeId, sized: bool) -> Check<Vec<(u64, MdNodeId)>> {
        let (stride, fields) = match graph.operands(ty) {
            [_, MdOperandAttr::Node(parent)] if self.is_scalar(graph, ty) => return Ok([(0, *parent)].into()),
            [MdOperandAttr::Node(parent), size, _] if sized && is_integer(size) => return Ok([(0, *parent)].into()),
            [_, size, _, fields @ ..] if sized && is_integer(size) => (3, fields),
            [name, fields @ ..] if !sized && is_string(name) => (2, fields),
            _ => return Err("a type node has the wrong form".into()),
        };
        let field = |field: &[MdOperandAttr]| match field {
            [ty, offset, size @ ..] if field.len() == stride && size.iter().all(is_integer) => {
                Some((unsigned(offset)?, ty.as_node()?))
            }
            _ => None,
        };
        let fields: Option<Vec<_>> = fields.chunks(stride).map(field).collect();
        let fields = fields.ok_or("each field needs a type and an offset")?;
        ensure(fields.is_sorted_by_key(|&(offset, _)| offset), "fields must be in the order of their offsets")?;
        Ok(fields)
    }

    fn is_scalar(&mut self, graph: &Graph, ty: MdNodeId) -> bool {
        graph.operands(ty).len() >= 2 && self.is_root_or_scalar(graph, ty)
    }

    fn is_root_or_scalar(&mut self, graph: &Graph, mut ty: MdNodeId) -> bool {
        let mut chain = HSet::default();
        let mut order = Vec::new();
        while !self.scalars.contains(&ty) {
            let [name, parent, rest @ ..] = graph.operands(ty) else { break };
            let is_scalar = is_string(name) && rest.len() < 2 && rest.iter().all(|offset| unsigned(offset) == Some(0));
            match parent.as_node() {
                Some(parent) if is_scalar && chain.insert(ty) => order.push(core::mem::replace(&mut ty, parent)),
                _ => return false,
            }
        }
        self.scalars.extend(order);
        true
    }
}
