//! Intrinsics on memory and pointers.

use ods::{def_class, def_op};

use crate::{constraints::*, intrinsics::Intrinsic, types::PointerType};

/// A copy of `len` bytes.
#[def_class(
    params(intrinsic),
    class(Intrinsic(intrinsic = #intrinsic, overloads = [$dest, $src, $len])),
    ins(dest: PointerType, src: PointerType, len: AnyInteger, volatile: Flag),
    traits(Reads<src>, Writes<dest>),
)]
struct Copying;

/// A store of `len` equal bytes.
#[def_class(
    params(intrinsic),
    class(Intrinsic(intrinsic = #intrinsic, overloads = [$dest, $len])),
    ins(dest: PointerType, byte: I8, len: AnyInteger, volatile: Flag),
    traits(Writes<dest>),
)]
struct Filling;

/// An intrinsic whose first argument is a pointer into any address space.
#[def_class(params(intrinsic), class(Intrinsic(intrinsic = #intrinsic, overloads = [$ptr])), ins(ptr: PointerType))]
pub(super) struct OnPointer;

/// An intrinsic that makes one pointer from another.
#[def_class(params(intrinsic), class(OnPointer(intrinsic = #intrinsic)), outs(res: TypeOf<ptr>))]
struct PointerToPointer;

/// Copies bytes between places that are the same or do not overlap.
#[def_op(name = "llvm_intr.memcpy", class(Copying(intrinsic = "llvm.memcpy")))]
pub struct MemcpyOp;

/// As [`MemcpyOp`], but never calls a library.
#[def_op(name = "llvm_intr.memcpy_inline", class(Copying(intrinsic = "llvm.memcpy.inline")))]
pub struct MemcpyInlineOp;

/// Copies bytes between places that may overlap.
#[def_op(name = "llvm_intr.memmove", class(Copying(intrinsic = "llvm.memmove")))]
pub struct MemmoveOp;

/// Fills memory with one byte.
#[def_op(name = "llvm_intr.memset", class(Filling(intrinsic = "llvm.memset")))]
pub struct MemsetOp;

/// As [`MemsetOp`], but never calls a library.
#[def_op(name = "llvm_intr.memset_inline", class(Filling(intrinsic = "llvm.memset.inline")))]
pub struct MemsetInlineOp;

/// Marks where a stack slot comes into use.
#[def_op(name = "llvm_intr.lifetime_start", class(OnPointer(intrinsic = "llvm.lifetime.start")))]
pub struct LifetimeStartOp;

/// Marks where a stack slot goes out of use.
#[def_op(name = "llvm_intr.lifetime_end", class(OnPointer(intrinsic = "llvm.lifetime.end")))]
pub struct LifetimeEndOp;

/// Promises that `size` bytes will not change. A size of -1 is the whole object.
#[def_op(name = "llvm_intr.invariant_start", class(Intrinsic(intrinsic = "llvm.invariant.start", overloads = [$ptr])),
    ins(size: Attr<I64Attr> where AtLeast<-1>, ptr: PointerType), outs(res: Exactly<DefaultPointer>))]
pub struct InvariantStartOp;

/// Ends the promise of an [`InvariantStartOp`].
#[def_op(name = "llvm_intr.invariant_end", class(Intrinsic(intrinsic = "llvm.invariant.end", overloads = [$ptr])),
    ins(start: Exactly<DefaultPointer>, size: Attr<I64Attr>, ptr: PointerType))]
pub struct InvariantEndOp;

/// Gives the same address, for which `!invariant.group` promises begin afresh.
#[def_op(
    name = "llvm_intr.launder_invariant_group",
    class(PointerToPointer(intrinsic = "llvm.launder.invariant.group"))
)]
pub struct LaunderInvariantGroupOp;

/// Gives the same address, free of `!invariant.group` promises.
#[def_op(
    name = "llvm_intr.strip_invariant_group",
    class(PointerToPointer(intrinsic = "llvm.strip.invariant.group")),
    traits(Pure)
)]
pub struct StripInvariantGroupOp;

/// The address of this thread's copy of a thread-local variable.
#[def_op(name = "llvm_intr.threadlocal_address", class(PointerToPointer(intrinsic = "llvm.threadlocal.address")))]
pub struct ThreadLocalAddressOp;

/// Clears the bits of an address that `mask` lacks.
#[def_op(name = "llvm_intr.ptrmask", class(Intrinsic(intrinsic = "llvm.ptrmask", overloads = [$res, $mask])),
    ins(ptr: PointerLike, mask: IntegerLike where ShapedLike<ptr>), outs(res: TypeOf<ptr>), traits(Pure))]
pub struct PtrMaskOp;

/// Asks for memory to be brought into a cache.
#[def_op(name = "llvm_intr.prefetch", class(OnPointer(intrinsic = "llvm.prefetch")),
    ins(for_write: Attr<U32Attr> where InRange<0, 1>, locality: Attr<U32Attr> where InRange<0, 3>,
        is_data: Attr<U32Attr> where InRange<0, 1>))]
pub struct PrefetchOp;

/// The state of the stack, for a [`StackRestoreOp`].
#[def_op(name = "llvm_intr.stacksave", class(Intrinsic(intrinsic = "llvm.stacksave", overloads = [$res])),
    outs(res: PointerType))]
pub struct StackSaveOp;

/// Frees the stack slots that were made since a [`StackSaveOp`].
#[def_op(name = "llvm_intr.stackrestore", class(OnPointer(intrinsic = "llvm.stackrestore")))]
pub struct StackRestoreOp;

/// Sets the list at `ptr` to the function's variadic arguments.
#[def_op(name = "llvm_intr.va_start", class(OnPointer(intrinsic = "llvm.va_start")))]
pub struct VaStartOp;

/// Sets the list of variadic arguments at `ptr` to that at `src`.
#[def_op(name = "llvm_intr.va_copy", class(OnPointer(intrinsic = "llvm.va_copy")), ins(src: TypeOf<ptr>))]
pub struct VaCopyOp;

/// Ends the use of a list of variadic arguments.
#[def_op(name = "llvm_intr.va_end", class(OnPointer(intrinsic = "llvm.va_end")))]
pub struct VaEndOp;
