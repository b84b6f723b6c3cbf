//! Builds one instance of an op in a module, with the parents, blocks and symbols that it needs.

use alloc::vec::Vec;
use alloc::{format, vec};

use pliron::attribute::{AttrObj, attr_type};
use pliron::basic_block::BasicBlock;
use pliron::builtin::attributes::IdentifierAttr;
use pliron::builtin::op_interfaces::{NoTerminatorInterface, SingleBlockRegionInterface, SymbolOpInterface};
use pliron::builtin::ops::{FuncOp, ModuleOp};
use pliron::builtin::type_interfaces::FunctionTypeInterface;
use pliron::builtin::types::FunctionType;
use pliron::context::{Context, Ptr};
use pliron::identifier::Identifier;
use pliron::linked_list::ContainsLinkedList;
use pliron::op::{Op, op_cast, op_impls};
use pliron::operation::Operation;
use pliron::region::Region;
use pliron::r#type::{TypeHandle, type_cast};
use pliron::value::Value;

use super::goals::{self, Goal};
use super::random::Random;
use super::signature::Signature;
use super::{Scaffold, Tried, occurrences};
use crate::{Arity, Draft, Kind, OpDef, OpRef, RegionDef, Slot, Trait, field_range};

/// The most ops that one instance may need, since parents, terminators and symbols can form cycles.
const MAX_OPS: usize = 32;

/// Puts an instance of `subject` into the empty `module`. It may not verify.
pub fn fill(
    random: &mut Random,
    scaffold: &dyn Scaffold,
    module: ModuleOp,
    subject: &'static OpDef,
    goal: Option<Goal>,
) -> Tried<()> {
    random.start_afresh();
    let mut generator = Generator { random, scaffold, module, subject, goal, ops: 0 };
    generator.outermost()?;
    let op = occurrences(&random.ctx, module.get_operation(), subject).first().copied();
    scaffold.finish(&mut random.ctx, op.ok_or("its parent has no region to hold it")?);
    Ok(())
}

struct Generator<'a> {
    random: &'a mut Random,
    scaffold: &'a dyn Scaffold,
    module: ModuleOp,
    subject: &'static OpDef,
    goal: Option<Goal>,
    ops: usize,
}

fn parents(def: &OpDef) -> Option<&'static [OpRef]> {
    def.traits.iter().find_map(|listed| if let Trait::HasParent(kinds) = listed { Some(*kinds) } else { None })
}

/// The inputs and results of the first function type that these attributes hold.
fn function_type(ctx: &Context, attrs: &[Option<AttrObj>]) -> Option<(Vec<TypeHandle>, Vec<TypeHandle>)> {
    attrs.iter().flatten().find_map(|attr| {
        let ty = attr_type(&**attr, ctx)?.deref(ctx);
        type_cast::<dyn FunctionTypeInterface>(&*ty).map(|function| (function.arg_types(), function.res_types()))
    })
}

impl Generator<'_> {
    fn outermost(&mut self) -> Tried<()> {
        let mut nest = vec![self.subject];
        let in_module = loop {
            let Some(parent) = parents(nest[0]).map(|kinds| self.random.pick(kinds)) else {
                break nest[0].has(Trait::Symbol);
            };
            match parent.def() {
                Some(_) if nest.len() == MAX_OPS => return Err("its parents need parents without end".into()),
                Some(parent) => nest.insert(0, parent),
                None => break parent == OpRef::of::<ModuleOp>(),
            }
        };
        if in_module {
            return self.op(&nest, self.module.get_body(&self.random.ctx, 0), None).map(drop);
        }
        let block = self.scaffold.function(&mut self.random.ctx, self.module);
        self.op(&nest, block, None)?;
        self.terminate(block, &[]);
        Ok(())
    }

    /// Appends the first op of `nest` to `block`. It holds the second, and so on.
    fn op(
        &mut self,
        nest: &[&'static OpDef],
        block: Ptr<BasicBlock>,
        operands: Option<&[TypeHandle]>,
    ) -> Tried<Ptr<Operation>> {
        self.ops += 1;
        if self.ops > MAX_OPS {
            return Err("it needs other ops without end".into());
        }
        let def = nest[0];
        let counts = goals::counts(self.random, def, self.goal.filter(|_| def.name == self.subject.name));
        let signature = Signature::choose(self.random, def, counts, operands)?;
        let op = self.draft(def, &signature, block).build(&mut self.random.ctx);
        op.insert_at_back(block, &self.random.ctx);
        self.regions(op, def, &signature, &nest[1..])?;
        for (field, attr) in def.fields.iter().zip(&signature.attrs) {
            let name = attr.as_ref().and_then(|attr| attr.downcast_ref::<IdentifierAttr>());
            if let Some((kinds, name)) = field.attr().and_then(|attr| attr.symbol_of).zip(name) {
                self.symbol(kinds, name.clone().into(), &signature)?;
            }
        }
        Ok(op)
    }

    fn draft(&mut self, def: &'static OpDef, signature: &Signature, block: Ptr<BasicBlock>) -> Draft {
        let mut draft = Draft::new(def);
        for (index, field) in def.indexed() {
            let (count, types) = (signature.counts[usize::from(index)], signature.types(index));
            *draft.slot(index) = match field.kind {
                Kind::Operand(_) if field.arity == Arity::Nested => {
                    let mut rows = vec![Vec::new(); count.max(types.len().min(1))];
                    let mut row = 0;
                    for value in self.values(block, types) {
                        row = (row + self.random.rng.usize(..=1)).min(rows.len() - 1);
                        rows[row].push(value);
                    }
                    rows.into()
                }
                Kind::Operand(_) if field.arity == Arity::One => self.values(block, types).pop().into(),
                Kind::Operand(_) => self.values(block, types).into(),
                // Left out, so that inference is tested too.
                Kind::Result(constraint) if field.arity == Arity::One && constraint.determines() => Slot::Empty,
                Kind::Result(_) | Kind::Argument(..) if field.arity == Arity::One => types.first().copied().into(),
                Kind::Result(_) | Kind::Argument(..) => types.to_vec().into(),
                Kind::Attribute(_) => signature.attrs[usize::from(index)].clone().into(),
                Kind::Region(_) => Slot::Regions(count),
                Kind::Successor(forwarded, _) => {
                    let forwarded = forwarded.map_or(&Slot::Empty, |operands| draft.get(operands));
                    let passed = |item| forwarded.rows().get(item).map_or(forwarded.values(), Vec::as_slice);
                    (0..count).map(|item| self.successor(block, passed(item))).collect::<Vec<_>>().into()
                }
                Kind::Yield(..) => Slot::Empty,
            };
        }
        draft
    }

    fn values(&mut self, block: Ptr<BasicBlock>, types: &[TypeHandle]) -> Vec<Value> {
        types.iter().map(|ty| self.scaffold.value(&mut self.random.ctx, block, *ty)).collect()
    }

    fn successor(&mut self, from: Ptr<BasicBlock>, passed: &[Value]) -> Ptr<BasicBlock> {
        let ctx = &self.random.ctx;
        let types = passed.iter().map(|value| pliron::r#type::Typed::get_type(value, ctx)).collect();
        let region = from.deref(ctx).get_parent_region().expect("instances are built in place");
        let block = self.block(region, types);
        self.terminate(block, &[]);
        block
    }

    fn block(&mut self, region: Ptr<Region>, arguments: Vec<TypeHandle>) -> Ptr<BasicBlock> {
        let block = BasicBlock::new(&mut self.random.ctx, None, arguments);
        block.insert_at_back(region, &self.random.ctx);
        block
    }

    /// Ends `block`, unless it has ended or needs no terminator.
    fn terminate(&mut self, block: Ptr<BasicBlock>, operands: &[TypeHandle]) {
        let ctx = &self.random.ctx;
        let parent = block.deref(ctx).get_parent_op(ctx).map(|parent| Operation::get_op_dyn(parent, ctx));
        let is_exempt = parent.is_some_and(|parent| op_impls::<dyn NoTerminatorInterface>(&*parent));
        if !is_exempt && block.deref(ctx).get_terminator(ctx).is_none() {
            let operands = self.values(block, operands);
            self.scaffold.terminate(&mut self.random.ctx, block, operands);
        }
    }

    fn regions(
        &mut self,
        op: Ptr<Operation>,
        def: &'static OpDef,
        signature: &Signature,
        nest: &[&'static OpDef],
    ) -> Tried<()> {
        let host = self.random.rng.usize(..op.deref(&self.random.ctx).num_regions().max(1));
        for (index, field) in def.indexed() {
            let Kind::Region(region) = field.kind else { continue };
            let yields = signature.all_types(|kind| matches!(kind, Kind::Yield(of, _) if of == index));
            for position in field_range(&self.random.ctx, def, op, index) {
                let nest = if position == host { nest } else { &[] };
                let target = op.deref(&self.random.ctx).get_region(position);
                let is_single = def.has(Trait::SingleBlock);
                // By rules of its own, a function often has to take its inputs and return its results.
                let function = function_type(&self.random.ctx, &signature.attrs).filter(|_| self.random.chance(0.8));
                let (inputs, results) = function.unzip();
                self.add_blocks(target, region, is_single || !nest.is_empty(), inputs.filter(|_| !region.has_args));
                let results = results.filter(|_| nest.first().is_some_and(|guest| guest.has(Trait::ReturnLike)));
                self.fill_region(target, region, region.has_yields.then_some(&yields).or(results.as_ref()), nest)?;
            }
        }
        Ok(())
    }

    fn add_blocks(
        &mut self,
        region: Ptr<Region>,
        declared: &RegionDef,
        just_one: bool,
        inputs: Option<Vec<TypeHandle>>,
    ) {
        let (min, max) = declared.blocks;
        let spare = if just_one { 1 } else { self.random.pick(&[0, 1, 1, 1, 2]) };
        let count = spare.max(u32::from(declared.has_args)).clamp(min, max);
        let ctx = &self.random.ctx;
        let existing = region.deref(ctx).iter(ctx).count() as u32;
        for _ in existing..count {
            self.block(region, Vec::new());
        }
        let ctx = &self.random.ctx;
        if let Some((entry, inputs)) = region.deref(ctx).get_head().zip(inputs) {
            inputs.into_iter().for_each(|ty| _ = BasicBlock::push_argument(entry, ctx, ty));
        }
    }

    fn fill_region(
        &mut self,
        region: Ptr<Region>,
        rules: &RegionDef,
        yields: Option<&Vec<TypeHandle>>,
        nest: &[&'static OpDef],
    ) -> Tried<()> {
        let blocks: Vec<_> = region.deref(&self.random.ctx).iter(&self.random.ctx).collect();
        // A builder has put an implicit terminator where the instance's own ops go.
        if let Some(implied) = blocks.first().and_then(|entry| entry.deref(&self.random.ctx).get_tail()) {
            Operation::erase(implied, &mut self.random.ctx);
        }
        let Some((&last, earlier)) = blocks.split_last() else { return Ok(()) };
        earlier.iter().for_each(|block| self.terminate(*block, &[]));
        let yields = yields.map(Vec::as_slice);
        if let Some(guest) = nest.first() {
            let ends_block = guest.has(Trait::Terminator);
            self.op(nest, last, yields.filter(|_| ends_block))?;
            if ends_block {
                return Ok(());
            }
        }
        if let Some(terminator) = rules.terminator {
            let def = terminator.def().ok_or_else(|| format!("`{}` is not a declared op", terminator.id()))?;
            self.op(&[def], last, yields)?;
        }
        self.terminate(last, yields.unwrap_or_default());
        Ok(())
    }

    /// Defines the symbol that an instance names, likely with a type that suits that instance.
    fn symbol(&mut self, kinds: &[OpRef], name: Identifier, user: &Signature) -> Tried<()> {
        let inputs = user.all_types(|kind| matches!(kind, Kind::Operand(_)));
        let results = user.all_types(|kind| matches!(kind, Kind::Result(_)));
        let ctx = &self.random.ctx;
        let (body, function_type) = (self.module.get_body(ctx, 0), FunctionType::get(ctx, inputs, results));
        let stated = user.attrs.iter().flatten().filter_map(|attr| attr_type(&**attr, ctx));
        self.random.palette = stated.chain([function_type.into()]).collect();
        let kind = if kinds.is_empty() { None } else { self.random.pick(kinds).def() };
        if let Some(def) = kind {
            // Its own optional parts are not what is tested, and might only clash with its user.
            let density = core::mem::replace(&mut self.random.density, 0.0);
            let symbol = Operation::get_op_dyn(self.op(&[def], body, None)?, &self.random.ctx);
            self.random.density = density;
            let symbol =
                op_cast::<dyn SymbolOpInterface>(&*symbol).ok_or_else(|| format!("`{}` is no symbol", def.name))?;
            symbol.set_symbol_name(&mut self.random.ctx, name);
        } else {
            let function = FuncOp::new(&mut self.random.ctx, name, function_type);
            function.get_operation().insert_at_back(body, &self.random.ctx);
            self.terminate(function.get_entry_block(&self.random.ctx), &[]);
        }
        Ok(())
    }
}
