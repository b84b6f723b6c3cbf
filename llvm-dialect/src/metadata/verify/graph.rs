//! The module's nodes, as the rules read them.

use alloc::{borrow::Cow, vec::Vec};
use core::{any::Any, cell::RefCell};

use pliron::{
    builtin::{attributes::IntegerAttr, ops::ModuleOp},
    context::{Context, Ptr},
    location::Location,
    op::Op,
    operation::Operation,
    result::{Error, Result},
    utils::{apint::APInt, table::HMap},
    verify_error,
};

use super::{Check, MetadataVerifyErr, op_error};
use crate::metadata::*;

pub(super) struct Graph<'a> {
    pub ctx: &'a Context,
    pub module: ModuleOp,
    pub table: MdTableAttr,
    pub named: NamedMdAttr,
    /// What `subprogram_of` has found, so that deep scopes are climbed once.
    subprograms: RefCell<HMap<MdRef, Option<MdNodeId>>>,
}

impl<'a> Graph<'a> {
    pub fn new(ctx: &'a Context, module: ModuleOp) -> Self {
        let table = get_metadata_table(ctx, module).unwrap_or_default();
        Self {
            ctx,
            module,
            table,
            named: get_named_metadata(ctx, module).unwrap_or_default(),
            subprograms: RefCell::default(),
        }
    }

    /// Refuses an id that `user` holds and the table lacks.
    pub fn resolve(&self, id: MdNodeId, user: Ptr<Operation>) -> Result<()> {
        match self.table.get(id) {
            Some(_) => Ok(()),
            None => Err(op_error(self.ctx, user, MetadataVerifyErr::DanglingNodeRef(id))),
        }
    }

    /// The operands of a tuple. Other nodes have none.
    pub fn operands(&self, id: MdNodeId) -> &[MdOperandAttr] {
        self.table.get(id).map_or(&[], MdNodeAttr::operands)
    }

    /// The operands of the node that `operand` must refer to.
    pub fn nested(&self, operand: &MdOperandAttr, otherwise: &'static str) -> Check<&[MdOperandAttr]> {
        Ok(self.operands(operand.as_node().ok_or(otherwise)?))
    }

    pub fn debug_node(&self, reference: MdRef) -> Option<&DINode> {
        match self.table.get(reference.get()?)? {
            MdNodeAttr::Debug { node, .. } => Some(node),
            MdNodeAttr::Tuple { .. } => None,
        }
    }

    pub fn get<N: DebugNode>(&self, reference: MdRef) -> Option<&N> {
        N::of(self.debug_node(reference)?)
    }

    /// The references in the tuple `list`, which may be null.
    pub fn items(&self, list: MdRef) -> impl Iterator<Item = MdRef> {
        let operands = list.get().map_or(&[][..], |id| self.operands(id));
        operands.iter().map(|operand| operand.as_node().into())
    }

    /// The subprogram around a local scope. For a location, the one that it was finally inlined into.
    pub fn subprogram_of(&self, mut inner: MdRef) -> Option<MdNodeId> {
        let mut known = self.subprograms.borrow_mut();
        let mut path = Vec::new();
        let found = loop {
            if let Some(found) = known.get(&inner) {
                break *found;
            }
            // This entry also ends a cycle.
            known.insert(inner, None);
            path.push(inner);
            inner = match self.debug_node(inner) {
                Some(DINode::Subprogram(_)) => break inner.get(),
                Some(DINode::LexicalBlock(block)) => block.scope,
                Some(DINode::LexicalBlockFile(block)) => block.scope,
                Some(DINode::Location(location)) if location.inlined_at.is_null() => location.scope,
                Some(DINode::Location(location)) => location.inlined_at,
                _ => break None,
            };
        };
        known.extend(path.into_iter().map(|scope| (scope, found)));
        found
    }

    /// The value of the module flag called `name`.
    pub fn flag(&self, name: &[u8]) -> Option<&MdOperandAttr> {
        self.named.get("llvm.module.flags")?.iter().find_map(|&id| match self.operands(id) {
            [_, key, value] if key.as_bytes() == Some(name) => Some(value),
            _ => None,
        })
    }

    /// Where the node was read, or else where the module is.
    fn location(&self, id: MdNodeId) -> Location {
        let module = self.module.get_operation().deref(self.ctx).loc().clone();
        match (module.source(), self.table.position(id)) {
            (Some(src), Some(pos)) => Location::SrcPos { src, pos },
            _ => module,
        }
    }

    #[cold]
    pub fn locate(&self, id: MdNodeId, mut error: Error) -> Error {
        error.set_loc(self.location(id));
        error
    }

    #[cold]
    pub fn error_at(&self, id: MdNodeId, error: MetadataVerifyErr) -> Error {
        verify_error!(self.location(id), error)
    }

    #[cold]
    pub fn invalid(&self, id: MdNodeId, why: Cow<'static, str>) -> Error {
        self.error_at(id, MetadataVerifyErr::InvalidNode(id, why))
    }
}

pub(super) fn integer(operand: &MdOperandAttr) -> Option<APInt> {
    let MdOperandAttr::Constant(constant) = operand else { return None };
    (&**constant as &dyn Any).downcast_ref::<IntegerAttr>().map(IntegerAttr::value)
}

pub(super) fn is_integer(operand: &MdOperandAttr) -> bool {
    integer(operand).is_some()
}

/// The low 64 bits of an integer.
pub(super) fn unsigned(operand: &MdOperandAttr) -> Option<u64> {
    integer(operand).map(|value| value.to_u64())
}

pub(super) fn is_string(operand: &MdOperandAttr) -> bool {
    operand.as_bytes().is_some()
}
