//! Breaks a valid instance in one way after another.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;

use pliron::attribute::AttrObj;
use pliron::builtin::attributes::{OperandSegmentSizesAttr, StringAttr, UnitAttr};
use pliron::builtin::ops::ModuleOp;
use pliron::context::{Context, Ptr};
use pliron::identifier::Identifier;
use pliron::op::Op;
use pliron::operation::Operation;
use pliron::printable::Printable;
use pliron::r#type::Typed;

use super::random::Random;
use super::{Plain, Scaffold, Tried, unwinding};
use crate::constraint::Expected;
use crate::ir::layout::{List, find_attr};
use crate::ir::view::View;
use crate::{Arity, OpDef, show_type, verify, verify_op_alone};

/// Gives the number of broken instances that it tried. It leaves `op` broken.
pub fn check(random: &mut Random, module: ModuleOp, def: &'static OpDef, op: Ptr<Operation>) -> Tried<usize> {
    let mut breaking = Breaking { random, module, def, op, count: 0 };
    breaking.attributes()?;
    breaking.types()?;
    breaking.shape()?;
    Ok(breaking.count)
}

struct Breaking<'a> {
    random: &'a mut Random,
    module: ModuleOp,
    def: &'static OpDef,
    op: Ptr<Operation>,
    count: usize,
}

impl Breaking<'_> {
    /// Neither the verifier nor the printer may panic. Unless `is_wrong`, the op may still be valid.
    fn judge(&mut self, fault: &str, is_wrong: bool) -> Tried<()> {
        self.count += 1;
        let (ctx, module) = (&self.random.ctx, self.module.get_operation());
        let text =
            unwinding(|| self.op.disp(ctx).to_string()).map_err(|panic| format!("{fault}, the printer {panic}"))?;
        match unwinding(|| verify(module, ctx).is_ok() | verify_op_alone(self.op, ctx).is_ok()) {
            Err(panic) => Err(format!("{fault}, the verifier {panic}\non this op:\n{text}")),
            Ok(true) if is_wrong => Err(format!("{fault}, the verifier accepts this op:\n{text}")),
            Ok(_) => Ok(()),
        }
    }

    fn with_attr(&mut self, key: &Identifier, attr: Option<AttrObj>, fault: &str, is_wrong: bool) -> Tried<()> {
        let store = |ctx: &Context, op: Ptr<Operation>, attr| match attr {
            Some(attr) => _ = op.deref_mut(ctx).attributes.0.insert(key.clone(), attr),
            None => _ = op.deref_mut(ctx).attributes.0.remove(key),
        };
        let valid = find_attr(&self.op.deref(&self.random.ctx).attributes, key).cloned();
        store(&self.random.ctx, self.op, attr);
        self.judge(fault, is_wrong)?;
        store(&self.random.ctx, self.op, valid);
        Ok(())
    }

    fn attributes(&mut self) -> Tried<()> {
        for (field, attr) in self.def.fields.iter().filter_map(|field| Some((field, field.attr()?))) {
            self.with_attr(attr.key, None, &format!("without `{}`", field.name), field.arity == Arity::One)?;
            let others: [AttrObj; 2] = [Box::new(UnitAttr), Box::new(StringAttr::new("other".into()))];
            if let Some(other) = others.into_iter().find(|other| !(attr.def.accepts)(&self.random.ctx, &**other)) {
                self.with_attr(attr.key, Some(other), &format!("with `{}` of another kind", field.name), true)?;
            }
        }
        for list in List::ALL.into_iter().filter(|list| list.is_segmented(self.def)) {
            self.with_attr(list.key(), None, "without segment sizes", true)?;
            let huge = OperandSegmentSizesAttr(alloc::vec![u32::MAX; self.def.fields.len()]);
            self.with_attr(list.key(), Some(Box::new(huge)), "with wrong segment sizes", true)?;
        }
        Ok(())
    }

    fn types(&mut self) -> Tried<()> {
        let def = self.def;
        for (index, constraint) in def.indexed().filter_map(|(index, field)| Some((index, field.constraint()?))) {
            let ctx = &self.random.ctx;
            let op = self.op.deref(ctx);
            let view = View::new(ctx, def, &op)?;
            let Some(value) = view.values(index).and_then(|values| values.first().copied()) else { continue };
            // A value that is also in another field changes there too, so may still agree with itself.
            let is_decided = value.num_uses(ctx) <= 1
                && value.defining_block().is_none()
                && matches!(constraint.expected(&view), Expected::Each(_));
            let valid = value.get_type(ctx);
            drop(view);
            drop(op);
            let refused = self.random.type_that(&|ctx, ty| !constraint.admits(ctx, ty));
            let admitted = self.random.type_that(&|ctx, ty| ty != valid && constraint.admits(ctx, ty));
            for (ty, is_wrong) in [(refused, true), (admitted, is_decided)] {
                let Some(ty) = ty else { continue };
                value.set_type(&self.random.ctx, ty);
                let fault = format!("with `{}` of type {}", def.at(index).name, show_type(&self.random.ctx, ty));
                self.judge(&fault, is_wrong)?;
            }
            value.set_type(&self.random.ctx, valid);
        }
        Ok(())
    }

    /// Whether any change to the length of the list is wrong.
    fn is_rigid(&self, list: List) -> bool {
        let mut fields = self.def.fields.iter().filter(|field| List::of(field) == Some(list));
        list.is_segmented(self.def) || fields.all(|field| field.arity == Arity::One)
    }

    fn shape(&mut self) -> Tried<()> {
        let (op, ty) = (self.op, self.random.any_type());
        let block = op.deref(&self.random.ctx).get_parent_block().expect("an instance is in a module");

        let spare = Plain.value(&mut self.random.ctx, block, ty);
        let source = spare.defining_op().expect("an op defines it");
        source.unlink(&self.random.ctx);
        source.insert_before(&self.random.ctx, op);
        Operation::push_operand(op, &self.random.ctx, spare);
        self.judge("with one more operand", self.is_rigid(List::Operands))?;
        Operation::pop_operand(op, &self.random.ctx);
        Operation::erase(source, &mut self.random.ctx);

        Operation::push_result(op, &self.random.ctx, ty);
        self.judge("with one more result", self.is_rigid(List::Results))?;
        Operation::pop_result(op, &self.random.ctx);

        Operation::push_successor(op, &self.random.ctx, block);
        self.judge("with one more successor", self.is_rigid(List::Successors))?;
        Operation::pop_successor(op, &self.random.ctx);

        Operation::add_region(op, &mut self.random.ctx);
        self.judge("with one more region", self.is_rigid(List::Regions))?;
        let regions = op.deref(&self.random.ctx).num_regions() - 1;
        Operation::erase_region(op, &mut self.random.ctx, regions);

        let operands: Vec<_> = op.deref(&self.random.ctx).operands().collect();
        for _ in &operands {
            Operation::pop_operand(op, &self.random.ctx);
            self.judge("with too few operands", self.is_rigid(List::Operands))?;
        }
        operands.into_iter().for_each(|value| _ = Operation::push_operand(op, &self.random.ctx, value));

        if op.deref(&self.random.ctx).get_num_successors() > 0 {
            let last = Operation::pop_successor(op, &self.random.ctx);
            self.judge("with too few successors", self.is_rigid(List::Successors))?;
            Operation::push_successor(op, &self.random.ctx, last);
        }
        let result = op.deref(&self.random.ctx).results().last();
        if let Some(ty) =
            result.filter(|last| !last.is_used(&self.random.ctx)).map(|last| last.get_type(&self.random.ctx))
        {
            Operation::pop_result(op, &self.random.ctx);
            self.judge("with too few results", self.is_rigid(List::Results))?;
            Operation::push_result(op, &self.random.ctx, ty);
        }
        if let Some(last) = regions.checked_sub(1) {
            Operation::erase_region(op, &mut self.random.ctx, last);
            self.judge("with too few regions", self.is_rigid(List::Regions))?;
        }
        Ok(())
    }
}
