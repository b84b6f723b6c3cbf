//! Verification of a whole module, in time linear in its size.

mod dominance;
mod op;

pub(crate) use op::{any_of_ops, check_rule, located};
pub use op::{locate_error, show_type, verify_custom, verify_declared, verify_op_alone};

use alloc::string::String;
use alloc::vec::Vec;
use core::any::{Any, TypeId};

use pliron::attribute::{AttributeDict, verify_attr};
use pliron::basic_block::BasicBlock;
use pliron::builtin::attributes::{GivenNamesAttr, IdentifierAttr, TypeAttr};
use pliron::builtin::op_interfaces::{
    ATTR_KEY_SYM_NAME, IsTerminatorInterface, IsolatedFromAboveInterface, NoTerminatorInterface,
    SingleBlockRegionInterface,
};
use pliron::common_traits::Named;
use pliron::context::{Context, Ptr};
use pliron::identifier::Identifier;
use pliron::linked_list::{ContainsLinkedList, LinkedList};
use pliron::location::Location;
use pliron::op::{Op, op_impls};
use pliron::operation::Operation;
use pliron::region::Region;
use pliron::result::{Error, Result};
use pliron::r#type::{TypeHandle, Typed, verify_type};
use pliron::utils::table::{HMap, HSet};
use pliron::value::{DefiningEntity, Value};
use pliron::verify_err;

use crate::registry::{OpEntry, REGISTRY};
use crate::{NestedTypes, RecordKind, Trait};
use dominance::Dominators;

/// Verifies `op` and everything in it: each op, attribute and type, terminators, isolation and
/// dominance. Ops of any dialect are welcome, declared or not.
///
/// It differs from pliron's `verify_operation` in taking linear time, and in following LLVM's rule
/// that a use in an unreachable block needs no dominating definition.
pub fn verify(op: Ptr<Operation>, ctx: &Context) -> Result<()> {
    let mut walk = Walk { ctx, root: op, kinds: HMap::default(), types: HSet::default(), scopes: Vec::new() };
    walk.op(op).map(drop)
}

/// What the walk needs to know of a kind of op.
#[derive(Clone, Copy)]
struct OpKind {
    entry: Option<&'static OpEntry>,
    is_terminator: bool,
    has_weak_uses: bool,
}

/// A region that the walk is in.
struct Scope {
    region: Ptr<Region>,
    block: Ptr<BasicBlock>,
    /// `None` where order does not matter.
    dominators: Option<Dominators>,
    is_reachable: bool,
    passed: Passed,
    is_isolated: bool,
}

/// The ops so far in the current block that have results.
#[derive(Default)]
struct Passed {
    /// Most values are used right after their definition, so few blocks need the set.
    recent: Vec<Ptr<Operation>>,
    earlier: HSet<Ptr<Operation>>,
}

impl Passed {
    #[inline]
    fn contains(&mut self, op: Ptr<Operation>) -> bool {
        const NEAR: usize = 32;
        if self.recent.iter().rev().take(NEAR).any(|recent| *recent == op) {
            return true;
        }
        self.recent.drain(..).for_each(|recent| _ = self.earlier.insert(recent));
        self.earlier.contains(&op)
    }
}

struct Walk<'c> {
    ctx: &'c Context,
    root: Ptr<Operation>,
    kinds: HMap<TypeId, OpKind>,
    types: HSet<TypeHandle>,
    scopes: Vec<Scope>,
}

/// The name that a message calls a value or block by.
fn name_of(ctx: &Context, named: &dyn Named) -> String {
    named.given_name(ctx).unwrap_or_else(|| named.id(ctx)).into()
}

impl Walk<'_> {
    fn op(&mut self, pointer: Ptr<Operation>) -> Result<OpKind> {
        let ctx = self.ctx;
        let boxed = Operation::get_op_dyn(pointer, ctx);
        let concrete = boxed.op_ref();
        let type_id = Any::type_id(concrete);
        let kind = *self.kinds.entry(type_id).or_insert_with(|| {
            let entry = REGISTRY.ops.get(&type_id);
            let has_weak_uses = entry.is_some_and(|entry| entry.def.has(Trait::WeakUses));
            OpKind { entry, is_terminator: op_impls::<dyn IsTerminatorInterface>(concrete), has_weak_uses }
        });
        self.check(pointer, concrete, kind).map_err(|error| self.locate(error, concrete))?;
        Ok(kind)
    }

    /// IR that was built has no positions, so the symbol around the fault stands in.
    #[cold]
    fn locate(&self, error: Error, op: &dyn Op) -> Error {
        let error = locate_error(error, op.get_operation().deref(self.ctx).loc());
        let operation = op.get_operation().deref(self.ctx);
        let name =
            operation.attributes.get::<IdentifierAttr>(&ATTR_KEY_SYM_NAME).filter(|_| op.get_operation() != self.root);
        let Some(name) = name.map(|name| alloc::format!("@{}", Identifier::from(name.clone()))) else { return error };
        locate_error(error, &Location::Named { name, child_loc: Location::Unknown.into() })
    }

    fn check(&mut self, pointer: Ptr<Operation>, concrete: &dyn Op, kind: OpKind) -> Result<()> {
        let ctx = self.ctx;
        let op = &*pointer.deref(ctx);
        self.attributes(&op.attributes)?;
        op.result_types().try_for_each(|ty| self.ty(ty))?;
        if let Some(entry) = kind.entry {
            op::verify_shape(ctx, entry.def, op)?;
        } else if op.regions().any(|region| region.deref(ctx).get_head().is_none())
            && op_impls::<dyn SingleBlockRegionInterface>(concrete)
        {
            // pliron may run a check that takes the block before the one that counts the blocks.
            return verify_err!(op.loc(), "`{}` needs a block in its region", concrete.get_opid());
        }
        if pointer != self.root {
            for value in op.operands() {
                if let Err(problem) = self.reach(value, op.get_prev(), kind.has_weak_uses) {
                    return verify_err!(op.loc(), "`{}`: `{}` {problem}", concrete.get_opid(), name_of(ctx, &value));
                }
            }
        }
        for region in op.regions() {
            self.region(region, concrete)?;
        }
        crate::dialect::verify_discardable(ctx, pointer)?;
        match kind.entry {
            Some(entry) => {
                entry.interface_verifiers().iter().try_for_each(|verify| verify(concrete, ctx))?;
                verify_custom(ctx, entry.def, pointer)
            }
            None => concrete.verify_interfaces(ctx).and_then(|()| concrete.verify(ctx)),
        }
    }

    fn attributes(&mut self, attributes: &AttributeDict) -> Result<()> {
        for (_, attr) in attributes.0.iter() {
            let any: &dyn Any = &**attr;
            if let Some(ty) = any.downcast_ref::<TypeAttr>() {
                self.ty(ty.clone().into())?;
            } else if !any.is::<GivenNamesAttr>() {
                verify_attr(&**attr, self.ctx)?;
            }
        }
        Ok(())
    }

    /// Verifies each type once, and follows nested ones without recursion.
    #[inline]
    fn ty(&mut self, ty: TypeHandle) -> Result<()> {
        if self.types.contains(&ty) {
            return Ok(());
        }
        let mut pending = NestedTypes::from_slice(&[ty]);
        while let Some(handle) = pending.pop() {
            if self.types.insert(handle) {
                let ty = &*handle.deref(self.ctx);
                match REGISTRY.types.get(&Any::type_id(ty)).map(|def| def.kind) {
                    Some(RecordKind::Type { verify, .. }) => {
                        verify(ty, self.ctx, &mut pending)?;
                        ty.verify_interfaces(self.ctx)?;
                    }
                    _ => verify_type(ty, self.ctx)?,
                }
            }
        }
        Ok(())
    }

    fn region(&mut self, region: Ptr<Region>, parent: &dyn Op) -> Result<()> {
        let ctx = self.ctx;
        let Some(entry) = region.deref(ctx).get_head() else { return Ok(()) };
        let dominators = Dominators::new(ctx, region)?;
        let dominators = region.deref(ctx).has_ssa_dominance(ctx).then_some(dominators);
        let is_isolated = op_impls::<dyn IsolatedFromAboveInterface>(parent);
        let needs_terminators = !op_impls::<dyn NoTerminatorInterface>(parent);
        let depth = self.scopes.len();
        self.scopes.push(Scope {
            region,
            block: entry,
            dominators,
            is_reachable: true,
            passed: Passed::default(),
            is_isolated,
        });
        for block in region.deref(ctx).iter(ctx) {
            let scope = &mut self.scopes[depth];
            scope.block = block;
            scope.passed.recent.clear();
            scope.is_reachable = scope.dominators.as_mut().is_none_or(|dominators| dominators.enter(block));
            let block = &*block.deref(ctx);
            self.block(block, depth, needs_terminators).map_err(|error| locate_error(error, block.loc()))?;
        }
        self.scopes.pop();
        Ok(())
    }

    fn block(&mut self, block: &BasicBlock, depth: usize, needs_terminator: bool) -> Result<()> {
        let ctx = self.ctx;
        self.attributes(&block.attributes)?;
        block.arguments().try_for_each(|argument| self.ty(argument.get_type(ctx)))?;
        let mut next = block.get_head();
        let mut is_terminated = false;
        while let Some(pointer) = next {
            let op = pointer.deref(ctx);
            if is_terminated {
                return verify_err!(op.loc(), "block `{}` goes on after its terminator", name_of(ctx, block));
            }
            is_terminated = self.op(pointer)?.is_terminator;
            if op.get_num_results() > 0 {
                self.scopes[depth].passed.recent.push(pointer);
            }
            next = op.get_next();
        }
        if needs_terminator && !is_terminated {
            return verify_err!(block.loc(), "block `{}` does not end in a terminator", name_of(ctx, block));
        }
        Ok(())
    }

    /// Says why the current op, which follows `previous`, cannot use `value`.
    #[inline]
    fn reach(
        &mut self,
        value: Value,
        previous: Option<Ptr<Operation>>,
        is_weak: bool,
    ) -> core::result::Result<(), &'static str> {
        const OUT_OF_SCOPE: &str = "is not defined in this region or one around it";
        let ctx = self.ctx;
        let (block, op) = match value.defining_entity() {
            DefiningEntity::Op(op) if Some(op) == previous => return Ok(()),
            DefiningEntity::Op(op) => (op.deref(ctx).get_parent_block().ok_or(OUT_OF_SCOPE)?, Some(op)),
            DefiningEntity::Block(block) => (block, None),
        };
        let region = || block.deref(ctx).get_parent_region();
        let mut is_exempt = is_weak;
        for scope in self.scopes.iter_mut().rev() {
            is_exempt |= !scope.is_reachable;
            if block == scope.block || region() == Some(scope.region) {
                let dominates = match &scope.dominators {
                    Some(_) if is_exempt => true,
                    Some(_) if block == scope.block => op.is_none_or(|op| scope.passed.contains(op)),
                    Some(dominators) => dominators.dominates_current(block),
                    None => true,
                };
                return if dominates { Ok(()) } else { Err("is used where its definition does not dominate") };
            }
            if scope.is_isolated {
                return Err("is defined outside an op that is isolated from above");
            }
        }
        let mut around = core::iter::successors(self.root.deref(ctx).get_parent_region(ctx), |region| {
            region.deref(ctx).get_parent_region(ctx)
        });
        if around.any(|around| Some(around) == region()) { Ok(()) } else { Err(OUT_OF_SCOPE) }
    }
}
