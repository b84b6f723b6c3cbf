//! A kernel in which each thread stores its neighbour's value, or a fallback at the end of its warp.

use std::num::NonZero;

use llvm_dialect::{
    attributes::CallingConvAttr,
    constraints::FloatLike,
    intrinsics::Intrinsic,
    llvm_attrs::LlvmAttrValue,
    module::LlvmModule,
    ops::{ConstantOp, FuncOp, GepIndex, GetElementPtrOp, LoadOp, ReturnOp, SelectOp, StoreOp},
    types::{FuncType, PointerType, VoidType},
};
use ods::def_op;
use pliron::{
    builtin::{
        attributes::IntegerAttr,
        op_interfaces::SingleBlockRegionInterface,
        ops::ModuleOp,
        types::{FP32Type, IntegerType, Signedness},
    },
    context::Context,
    ident,
    op::Op,
    utils::apint::APInt,
};

/// The number of this thread in its block.
#[def_op(name = "nvvm.tid_x", class(Intrinsic(intrinsic = "llvm.nvvm.read.ptx.sreg.tid.x")), outs(res: I32), traits(Pure))]
pub struct ThreadIdOp;

/// Loads a float from an address that all threads of the warp share.
#[def_op(name = "nvvm.ldu", class(Intrinsic(intrinsic = "llvm.nvvm.ldu.global.f", overloads = [$res, $ptr])),
    ins(ptr: PointerType, align: Attr<U32Attr> where PowerOfTwo), outs(res: FloatLike), traits(Reads<ptr>))]
pub struct UniformLoadOp;

/// Gives the `value` of the thread `delta` lanes further on, and whether there is such a lane.
#[def_op(name = "nvvm.shuffle_down", class(Intrinsic(intrinsic = "llvm.nvvm.shfl.sync.down.f32p")),
    ins(threads: I32, value: F32, delta: I32, last_lane: I32), outs(res: F32, found: I1))]
pub struct ShuffleDownOp;

/// Builds a module with the kernel `neighbours(values, fallback)`.
pub fn build(ctx: &mut Context) -> ModuleOp {
    let module = ModuleOp::new(ctx, ident!("kernels"));
    module.set_target_triple_bytes(ctx, "nvptx64-nvidia-cuda".as_bytes().into());
    let ty = FuncType::get(ctx, VoidType::get(ctx).into(), vec![PointerType::get(ctx, 1).into(); 2], false);
    let kernel = FuncOp::new(ctx, ident!("neighbours"), ty);
    kernel.set_calling_conv(ctx, CallingConvAttr::PTX_KERNEL);
    kernel.set_param_attr(ctx, 0, "noalias", LlvmAttrValue::Unit);
    module.append_operation(ctx, kernel.get_operation(), 0);

    let entry = kernel.get_or_create_entry_block(ctx);
    let [values, fallback] = [0, 1].map(|index| entry.deref(ctx).get_argument(index));
    let (int, float) = (IntegerType::get(ctx, 32, Signedness::Signless), FP32Type::get(ctx).into());
    macro_rules! append {
        ($op:expr) => {{
            let op = $op;
            op.get_operation().insert_at_back(entry, ctx);
            op
        }};
    }
    let [all, one, last] = [-1, 1, 31].map(|number| {
        let number = IntegerAttr::new(int, APInt::from_i32(number, const { NonZero::new(32).unwrap() }));
        append!(ConstantOp::new(ctx, Box::new(number))).res(ctx)
    });
    let thread = append!(ThreadIdOp::new(ctx)).res(ctx);
    let place = append!(GetElementPtrOp::new(ctx, values, vec![GepIndex::Value(thread)], float)).res(ctx);
    let own = append!(LoadOp::new(ctx, place, float)).res(ctx);
    let shuffle = append!(ShuffleDownOp::new(ctx, all, own, one, last));
    let (neighbour, found) = (shuffle.res(ctx), shuffle.found(ctx));
    let otherwise = append!(UniformLoadOp::new(ctx, fallback, 4, float)).res(ctx);
    let chosen = append!(SelectOp::new(ctx, found, neighbour, otherwise)).res(ctx);
    append!(StoreOp::new(ctx, chosen, place));
    append!(ReturnOp::new(ctx, None));
    module
}
