//! A module like those that a front end emits before optimisation.

use std::{hint::black_box, num::NonZero};

use pliron::{
    basic_block::BasicBlock,
    builtin::{
        attributes::IntegerAttr,
        op_interfaces::{CallOpCallable, CallOpInterface, OneResultInterface, SingleBlockRegionInterface},
        ops::ModuleOp,
        types::{IntegerType, Signedness},
    },
    context::{Context, Ptr},
    identifier::Identifier,
    op::Op,
    utils::apint::APInt,
    value::Value,
};
#[allow(unused_imports, reason = "only pliron-llvm needs the traits that carry constructors")]
use pliron_llvm::{
    attributes::{ICmpPredicateAttr, IntegerOverflowFlagsAttr},
    op_interfaces::{AlignableOpInterface, BinArithOp, CastOpInterface, IntBinArithOpWithOverflowFlag},
    ops::*,
    types::FuncType,
};

const SLOTS: usize = 8;
const STAGES: usize = 8;

/// The ops of one stage that are read again.
struct Stage {
    load: LoadOp,
    add: AddOp,
    gep: GetElementPtrOp,
    call: CallOp,
    store: StoreOp,
    compare: ICmpOp,
}

pub struct Built {
    pub module: ModuleOp,
    pub ops: usize,
    stages: Vec<Stage>,
}

struct Builder<'a> {
    ctx: &'a mut Context,
    block: Ptr<BasicBlock>,
    built: &'a mut Built,
}

impl Builder<'_> {
    fn add<T: Op>(&mut self, make: impl FnOnce(&mut Context) -> T) -> T {
        let op = make(self.ctx);
        op.get_operation().insert_at_back(self.block, self.ctx);
        self.built.ops += 1;
        op
    }

    fn aligned<T: AlignableOpInterface>(&mut self, make: impl FnOnce(&mut Context) -> T) -> T {
        let op = self.add(make);
        op.set_alignment(self.ctx, 4);
        op
    }

    fn value<T: OneResultInterface>(&mut self, make: impl FnOnce(&mut Context) -> T) -> Value {
        self.add(make).get_result(self.ctx)
    }

    fn function(&mut self, name: Identifier) {
        let int = IntegerType::get(self.ctx, 32, Signedness::Signless);
        let (i32, i64) = (int.into(), IntegerType::get(self.ctx, 64, Signedness::Signless).into());
        let signature = FuncType::get(self.ctx, i32, vec![i32, i32], false);
        let function = self.add(|ctx| FuncOp::new(ctx, name.clone(), signature));
        self.block = function.get_or_create_entry_block(self.ctx);
        let argument = self.block.deref(self.ctx).get_argument(0);
        let region = self.block.deref(self.ctx).get_parent_region().unwrap();
        let number = |value| Box::new(IntegerAttr::new(int, APInt::from_u64(value, NonZero::new(32).unwrap())));
        let one = self.value(|ctx| ConstantOp::new(ctx, number(1)));
        let slots = [(); SLOTS].map(|()| self.aligned(|ctx| AllocaOp::new(ctx, i32, one, 0)).get_result(self.ctx));
        for slot in slots {
            self.aligned(|ctx| StoreOp::new(ctx, argument, slot));
        }
        let [exit, stages @ ..] = [(); STAGES + 1].map(|()| BasicBlock::new(self.ctx, None, vec![]));
        self.add(|ctx| BrOp::new(ctx, stages[0], vec![]));
        for (index, block) in stages.into_iter().enumerate() {
            block.insert_at_back(region, self.ctx);
            self.block = block;
            let load = self.aligned(|ctx| LoadOp::new(ctx, slots[index % SLOTS], i32));
            let (loaded, step) =
                (load.get_result(self.ctx), self.value(|ctx| ConstantOp::new(ctx, number(index as u64))));
            let flags = IntegerOverflowFlagsAttr { nsw: index % 2 == 0, nuw: false };
            let add = self.add(|ctx| AddOp::new_with_overflow_flag(ctx, loaded, step, flags));
            let sum = add.get_result(self.ctx);
            let masked = self.value(|ctx| AndOp::new(ctx, sum, one));
            let offset = self.value(|ctx| SExtOp::new(ctx, masked, i64));
            let gep = self.add(|ctx| GetElementPtrOp::new(ctx, slots[0], vec![GepIndex::Value(offset)], i32));
            let address = gep.get_result(self.ctx);
            let item = self.aligned(|ctx| LoadOp::new(ctx, address, i32)).get_result(self.ctx);
            let call =
                self.add(|ctx| CallOp::new(ctx, CallOpCallable::Direct(name.clone()), signature, vec![sum, item]));
            let called = call.get_result(self.ctx);
            let store = self.aligned(|ctx| StoreOp::new(ctx, called, slots[(index + 1) % SLOTS]));
            let compare = self.add(|ctx| ICmpOp::new(ctx, ICmpPredicateAttr::SLT, called, step));
            let (condition, next) = (compare.get_result(self.ctx), stages[(index + 1) % STAGES]);
            self.add(|ctx| CondBrOp::new(ctx, condition, next, vec![], exit, vec![]));
            self.built.stages.push(Stage { load, add, gep, call, store, compare });
        }
        exit.insert_at_back(region, self.ctx);
        self.block = exit;
        let result = self.aligned(|ctx| LoadOp::new(ctx, slots[1], i32)).get_result(self.ctx);
        self.add(|ctx| ReturnOp::new(ctx, Some(result)));
    }
}

pub fn build(ctx: &mut Context, functions: usize) -> Built {
    let module = ModuleOp::new(ctx, "m".try_into().unwrap());
    let (block, mut built) = (module.get_body(ctx, 0), Built { module, ops: 0, stages: Vec::new() });
    for index in 0..functions {
        Builder { ctx, block, built: &mut built }.function(format!("f{index}").try_into().unwrap());
    }
    built
}

impl Built {
    pub fn read(&self, ctx: &Context) {
        for Stage { load, add, gep, call, store, compare } in &self.stages {
            black_box((load.alignment(ctx), load.get_operand_address(ctx)));
            black_box((add.integer_overflow_flag(ctx), add.lhs(ctx), add.rhs(ctx)));
            black_box((gep.src_elem_type(ctx), gep.indices(ctx), gep.get_operand_src_ptr(ctx)));
            black_box((call.callee(ctx), call.args(ctx)));
            black_box((store.alignment(ctx), store.get_operand_value(ctx), store.get_operand_address(ctx)));
            black_box(compare.predicate(ctx));
        }
    }
}
