//! The ops that stand around an instance.

use alloc::vec;
use alloc::vec::Vec;

use pliron::basic_block::BasicBlock;
use pliron::builtin::op_interfaces::{IsTerminatorInterface, SingleBlockRegionInterface};
use pliron::builtin::ops::{FuncOp, ModuleOp};
use pliron::builtin::types::FunctionType;
use pliron::context::{Context, Ptr};
use pliron::derive::pliron_op;
use pliron::op::Op;
use pliron::operation::Operation;
use pliron::r#type::TypeHandle;
use pliron::value::Value;

/// Supplies what an instance needs around it. A further syntax that can only write its own dialect
/// needs one, and so do ops whose rules look at their surroundings. The defaults are those of [`Plain`].
pub trait Scaffold {
    /// Appends a function or the like to `module`, and gives its empty entry block.
    fn function(&self, ctx: &mut Context, module: ModuleOp) -> Ptr<BasicBlock> {
        let function = FuncOp::new(ctx, pliron::ident!("host"), FunctionType::get(ctx, Vec::new(), Vec::new()));
        module.append_operation(ctx, function.get_operation(), 0);
        function.get_entry_block(ctx)
    }

    /// A new value of type `ty`, which an op at the end of `block` can use.
    fn value(&self, ctx: &mut Context, block: Ptr<BasicBlock>, ty: TypeHandle) -> Value {
        let source = Operation::new(ctx, SourceOp::get_concrete_op_info(), vec![ty], Vec::new(), Vec::new(), 0);
        source.insert_at_back(block, ctx);
        source.deref(ctx).get_result(0)
    }

    /// Ends `block` with a terminator. There are `operands` only for a region that declares `yields`.
    fn terminate(&self, ctx: &mut Context, block: Ptr<BasicBlock>, operands: Vec<Value>) {
        Operation::new(ctx, EndOp::get_concrete_op_info(), Vec::new(), operands, Vec::new(), 0)
            .insert_at_back(block, ctx);
    }

    /// Adapts the finished module to the instance `op`, which has not been verified yet.
    fn finish(&self, _ctx: &mut Context, _op: Ptr<Operation>) {}
}

/// Puts an instance in a `builtin.func`, with operands from `ods_testing.source` ops, and ends blocks
/// with `ods_testing.end`.
pub struct Plain;

impl Scaffold for Plain {}

// These are pliron's kind of op, so that no listing of declared ops shows them.
#[pliron_op(name = "ods_testing.source", format, verifier = "succ")]
struct SourceOp;

#[pliron_op(name = "ods_testing.end", format, interfaces = [IsTerminatorInterface], verifier = "succ")]
struct EndOp;
