//! The constant that the region of a global variable computes.

use alloc::{boxed::Box, vec::Vec};

use pliron::{
    attribute::{AttrObj, boxed_attr_cast},
    builtin::{
        attributes::IntegerAttr,
        types::{IntegerType, Signedness},
    },
    context::{Context, Ptr},
    linked_list::ContainsLinkedList,
    op::op_cast,
    operation::Operation,
    opts::constants::ConstFoldInterface,
    result::Result,
    r#type::Typed,
    utils::{
        apint::{APInt, bw},
        table::HMap,
    },
    value::Value,
    verify_error_noloc,
};

use super::at;
use crate::{
    attributes::{AggregateAttr, CastKind, ConstExprAttr, ConstOperator, Constant, ConstantRef},
    ops::*,
};

/// How many elements a region may spell out or copy. A short one can ask for any number.
const MAX_ELEMENTS: u64 = 1 << 22;

impl GlobalOp {
    /// What its region returns.
    pub(super) fn returned_value(&self, ctx: &Context) -> Result<Value> {
        let last = self.get_initializer_block(ctx).and_then(|block| block.deref(ctx).get_tail());
        let value = last.and_then(|op| Operation::get_op::<ReturnOp>(op, ctx)?.retval(ctx));
        value.ok_or_else(|| verify_error_noloc!("the region of a variable must end by returning its first value"))
    }

    /// The constant that its region computes, if it has a region.
    ///
    /// # Errors
    /// If the result rests on an op that neither folds nor is one of LLVM's constant expressions, or
    /// if it spells out or copies more than 2^22 elements.
    pub fn evaluate_initializer_region(&self, ctx: &Context) -> Result<Option<Constant>> {
        let Some(block) = self.get_initializer_block(ctx) else { return Ok(None) };
        let returned = self.returned_value(ctx)?;
        let mut values = Values { ctx, constants: HMap::new(), elements: 0 };
        for op in block.deref(ctx).iter(ctx) {
            let Some(result) = op.deref(ctx).results().next() else { continue };
            let constant = values.evaluate(op).ok_or_else(|| {
                if values.elements > MAX_ELEMENTS {
                    return verify_error_noloc!(
                        "an initializer's region may spell out at most {MAX_ELEMENTS} elements"
                    );
                }
                verify_error_noloc!(
                    "`{}` gives no constant here, so it cannot initialise a variable",
                    Operation::get_opid(op, ctx)
                )
            });
            values.constants.insert(result, at(ctx, op, constant)?);
        }
        Ok(values.constants.remove(&returned))
    }
}

struct Values<'c> {
    ctx: &'c Context,
    constants: HMap<Value, Constant>,
    /// How many were spelled out or copied so far.
    elements: u64,
}

impl Values<'_> {
    /// Moves a constant out at its only use, so that a chain of insertions takes linear time.
    fn take(&mut self, value: Value) -> Option<Constant> {
        if value.num_uses(self.ctx) == 1 {
            return self.constants.remove(&value);
        }
        let parts = ConstantRef::of(self.ctx, &**self.constants.get(&value)?)?.walk(self.ctx).count();
        self.spend(parts as u64 - 1)?;
        self.constants.get(&value).cloned()
    }

    fn spend(&mut self, elements: u64) -> Option<()> {
        self.elements = self.elements.saturating_add(elements);
        (self.elements <= MAX_ELEMENTS).then_some(())
    }

    fn evaluate(&mut self, op: Ptr<Operation>) -> Option<Constant> {
        let ctx = self.ctx;
        if let Some(constant) = constant_value(ctx, op) {
            return Some(constant);
        }
        let ty = op.deref(ctx).get_result(0).get_type(ctx);
        if let Some(gep) = Operation::get_op::<GetElementPtrOp>(op, ctx) {
            let (flags, source) = (gep.no_wrap_flags(ctx).into(), gep.src_elem_type(ctx));
            let indices = [GepIndex::Value(gep.src_ptr(ctx))].into_iter().chain(gep.indices(ctx));
            let operands = indices.map(|index| self.gep_operand(index)).collect::<Option<_>>()?;
            let operator = ConstOperator::GetElementPtr { flags, in_range: None, source };
            return Some(Box::new(ConstExprAttr::new(operator, operands, ty)));
        }
        let operands: Vec<Constant> = op.deref(ctx).operands().map(|value| self.take(value)).collect::<Option<_>>()?;
        if let Some(indices) = inserted_at(ctx, op, &operands) {
            let mut operands = operands.into_iter();
            let (mut whole, part) = (operands.next()?, operands.next()?);
            let place = indices.iter().try_fold(&mut whole, |outer, &index| {
                AggregateAttr::element_mut(ctx, outer, index, |elements| self.spend(elements))
            })?;
            *place = part;
            return Some(whole);
        }
        folded(ctx, op, &operands).or_else(|| Some(Box::new(ConstExprAttr::new(operator(ctx, op)?, operands, ty))))
    }

    fn gep_operand(&mut self, index: GepIndex) -> Option<Constant> {
        match index {
            GepIndex::Value(value) => self.take(value),
            GepIndex::Constant(number) => {
                let ty = IntegerType::get(self.ctx, 32, Signedness::Signless);
                Some(Box::new(IntegerAttr::new(ty, APInt::from_u32(number, bw(32)))))
            }
        }
    }
}

/// Where `op` puts its second operand in its first, if that is what it does.
fn inserted_at(ctx: &Context, op: Ptr<Operation>, operands: &[Constant]) -> Option<Vec<u32>> {
    if let Some(insert) = Operation::get_op::<InsertValueOp>(op, ctx) {
        return Some(insert.indices(ctx));
    }
    let lane = operands.get(2).filter(|_| Operation::is_op::<InsertElementOp>(op, ctx))?;
    Some([(**lane).as_any().downcast_ref::<IntegerAttr>()?.value().to_u64().try_into().ok()?].into())
}

fn folded(ctx: &Context, op: Ptr<Operation>, operands: &[Constant]) -> Option<Constant> {
    let operands: Vec<_> = operands.iter().map(|operand| Some(operand.clone() as AttrObj)).collect();
    let op = Operation::get_op_dyn(op, ctx);
    boxed_attr_cast(op_cast::<dyn ConstFoldInterface>(&*op)?.check_fold(ctx, &operands).pop()??)
}

/// The constant expression that does what `op` does.
fn operator(ctx: &Context, op: Ptr<Operation>) -> Option<ConstOperator> {
    type Is = fn(Ptr<Operation>, &Context) -> bool;
    const CASTS: [(Is, CastKind); 6] = [
        (Operation::is_op::<TruncOp>, CastKind::Trunc),
        (Operation::is_op::<PtrToIntOp>, CastKind::PtrToInt),
        (Operation::is_op::<PtrToAddrOp>, CastKind::PtrToAddr),
        (Operation::is_op::<IntToPtrOp>, CastKind::IntToPtr),
        (Operation::is_op::<BitcastOp>, CastKind::BitCast),
        (Operation::is_op::<AddrSpaceCastOp>, CastKind::AddrSpaceCast),
    ];
    (CASTS.iter().find(|cast| cast.0(op, ctx)).map(|cast| ConstOperator::Cast(cast.1)))
        .or_else(|| Operation::get_op::<AddOp>(op, ctx).map(|add| ConstOperator::Add(add.flags(ctx))))
        .or_else(|| Operation::get_op::<SubOp>(op, ctx).map(|sub| ConstOperator::Sub(sub.flags(ctx))))
        .or_else(|| Operation::is_op::<XorOp>(op, ctx).then_some(ConstOperator::Xor))
}
