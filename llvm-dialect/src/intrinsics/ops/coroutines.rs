//! Intrinsics that LLVM's coroutine passes lower.

use ods::{def_class, def_op};

use crate::{constraints::*, intrinsics::Intrinsic};

/// An intrinsic whose first argument is a coroutine's handle.
#[def_class(params(intrinsic), class(Intrinsic(intrinsic = #intrinsic)), ins(handle: Exactly<DefaultPointer>))]
struct OnHandle;

/// An intrinsic that takes the memory of the coroutine `id`, and gives a pointer.
#[def_class(
    params(intrinsic),
    class(Intrinsic(intrinsic = #intrinsic)),
    ins(id: Exactly<Token>, frame: Exactly<DefaultPointer>),
    outs(res: Exactly<DefaultPointer>),
)]
struct OnFrame;

/// The token that names the enclosing coroutine.
#[def_op(name = "llvm_intr.coro_id", class(Intrinsic(intrinsic = "llvm.coro.id")),
    ins(align: I32, promise: Exactly<DefaultPointer>, function: TypeOf<promise>, parts: TypeOf<promise>),
    outs(res: Exactly<Token>))]
pub struct CoroIdOp;

/// The size of the coroutine's frame.
#[def_op(name = "llvm_intr.coro_size", class(Intrinsic(intrinsic = "llvm.coro.size", overloads = [$res])),
    outs(res: AnyInteger))]
pub struct CoroSizeOp;

/// The alignment of the coroutine's frame.
#[def_op(name = "llvm_intr.coro_align", class(Intrinsic(intrinsic = "llvm.coro.align", overloads = [$res])),
    outs(res: AnyInteger))]
pub struct CoroAlignOp;

/// Sets up the coroutine's frame, and gives its handle.
#[def_op(name = "llvm_intr.coro_begin", class(OnFrame(intrinsic = "llvm.coro.begin")))]
pub struct CoroBeginOp;

/// The memory to free when the coroutine ends, or null.
#[def_op(name = "llvm_intr.coro_free", class(OnFrame(intrinsic = "llvm.coro.free")))]
pub struct CoroFreeOp;

/// Marks the point from which the coroutine can be resumed.
#[def_op(name = "llvm_intr.coro_save", class(OnHandle(intrinsic = "llvm.coro.save")), outs(res: Exactly<Token>))]
pub struct CoroSaveOp;

/// Suspends the coroutine. Gives -1 then, 0 when it is resumed, and 1 when it is destroyed.
#[def_op(name = "llvm_intr.coro_suspend", class(Intrinsic(intrinsic = "llvm.coro.suspend")),
    ins(save: Exactly<Token>, is_final: I1), outs(res: I8))]
pub struct CoroSuspendOp;

/// Resumes a suspended coroutine.
#[def_op(name = "llvm_intr.coro_resume", class(OnHandle(intrinsic = "llvm.coro.resume")))]
pub struct CoroResumeOp;

/// Goes from a coroutine's handle to its promise, or back.
#[def_op(name = "llvm_intr.coro_promise", class(OnHandle(intrinsic = "llvm.coro.promise")),
    ins(align: I32, from_promise: I1), outs(res: TypeOf<handle>))]
pub struct CoroPromiseOp;

/// Marks where the coroutine stops using its frame.
#[def_op(name = "llvm_intr.coro_end", class(OnHandle(intrinsic = "llvm.coro.end")),
    ins(unwinding: I1, returned: Exactly<Token>))]
pub struct CoroEndOp;
