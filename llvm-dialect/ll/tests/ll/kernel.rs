//! Typed intrinsics that another crate declares.

#[path = "../../examples/kernel/neighbours.rs"]
mod neighbours;

use llvm_dialect::{
    intrinsics::{self, IntrinsicInterface},
    ops::CallIntrinsicOp,
};
use neighbours::{ShuffleDownOp, UniformLoadOp};
use pliron::{context::Context, op::Op};

use crate::support::{find, llvm_tool, read, round_trip, write};

fn kernel() -> String {
    let ctx = &mut Context::new();
    let module = neighbours::build(ctx);
    write(ctx, module)
}

#[test]
fn the_class_gives_names_immediates_fields_and_declarations() {
    let text = kernel();
    for line in [
        "%5 = call { float, i1 } @llvm.nvvm.shfl.sync.down.f32p(i32 -1, float %4, i32 1, i32 31)",
        "%7 = extractvalue { float, i1 } %5, 1",
        "call float @llvm.nvvm.ldu.global.f.f32.p1(ptr addrspace(1) %1, i32 4)",
        "declare float @llvm.nvvm.ldu.global.f.f32.p1(ptr addrspace(1), i32)",
    ] {
        assert!(text.contains(line), "{line} is not in\n{text}");
    }
}

#[test]
fn calls_are_read_as_the_typed_ops() {
    let ctx = &mut Context::new();
    let module = read(ctx, kernel());
    let load: UniformLoadOp = find(ctx, module);
    assert_eq!((load.align(ctx), &*load.as_call(ctx).name), (4, "llvm.nvvm.ldu.global.f.f32.p1"));
    let shuffle = find::<ShuffleDownOp>(ctx, module).get_operation();
    assert!(intrinsics::calls(ctx, shuffle, "llvm.nvvm.shfl") && !intrinsics::calls(ctx, shuffle, "llvm.nvvm.sh"));
    let once = write(ctx, module);
    assert_eq!(round_trip(&once), once);
}

#[test]
fn a_call_that_the_typed_op_cannot_hold_stays_a_call() {
    for call in [
        "call float @llvm.nvvm.ldu.global.f.f32.p0(ptr %p, i32 %n)",
        "call float @llvm.nvvm.ldu.global.f.f32.p0(ptr %p, i32 3)",
        "call float @llvm.nvvm.ldu.global.f.f32.p0i8(ptr %p, i32 4)",
        "call fastcc i32 @llvm.nvvm.read.ptx.sreg.tid.x()",
        "call i32 @llvm.nvvm.read.ptx.sreg.tid.x() [ \"tag\"() ]",
        "call i64 @llvm.nvvm.read.ptx.sreg.tid.x()",
    ] {
        let ctx = &mut Context::new();
        let module = read(ctx, format!("define void @f(ptr %p, i32 %n) {{\n  %r = {call}\n  ret void\n}}"));
        assert!(intrinsics::calls(ctx, find::<CallIntrinsicOp>(ctx, module).get_operation(), "llvm.nvvm"));
        assert!(write(ctx, module).contains(call), "{call}");
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn llc_compiles_the_kernel_to_ptx() {
    let ptx = String::from_utf8(llvm_tool("llc", &["-mcpu=sm_70"], kernel().as_bytes())).unwrap();
    for word in [".entry neighbours", "%tid.x", "shfl.sync.down.b32", "ldu.global"] {
        assert!(ptx.contains(word), "{word} is not in\n{ptx}");
    }
}
