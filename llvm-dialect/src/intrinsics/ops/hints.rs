//! Hints to the optimiser, annotations and traps.

use ods::{def_class, def_op};

use super::memory::OnPointer;
use crate::{constraints::*, intrinsics::Intrinsic, types::PointerType};

/// An intrinsic that gives `arg`, which is likely to be `expected`.
#[def_class(
    params(intrinsic),
    class(Intrinsic(intrinsic = #intrinsic, overloads = [$res])),
    ins(arg: IntegerLike, expected: TypeOf<arg>),
    outs(res: TypeOf<arg>),
    traits(NoMemoryEffect),
)]
struct Expecting;

/// An intrinsic that ties a text and a place in the source to `arg`.
#[def_class(
    params(intrinsic, of),
    class(Intrinsic(intrinsic = #intrinsic, overloads = [$arg, $text])),
    ins(arg: #of, text: PointerType, file: TypeOf<text>, line: I32),
)]
struct Annotating;

/// Promises that `condition` holds.
#[def_op(name = "llvm_intr.assume", class(Intrinsic(intrinsic = "llvm.assume")), ins(condition: I1))]
pub struct AssumeOp;

/// Gives `arg`, which is likely to be `expected`.
#[def_op(name = "llvm_intr.expect", class(Expecting(intrinsic = "llvm.expect")))]
pub struct ExpectOp;

/// Gives `arg`, which is `expected` with this probability.
#[def_op(name = "llvm_intr.expect_with_probability", class(Expecting(intrinsic = "llvm.expect.with.probability")),
    ins(probability: Attr<FPDoubleAttr>))]
pub struct ExpectWithProbabilityOp;

/// Whether the optimiser finds `arg` to be a constant.
#[def_op(name = "llvm_intr.is_constant", class(Intrinsic(intrinsic = "llvm.is.constant", overloads = [$arg])),
    ins(arg: AnySized), outs(res: I1), traits(NoMemoryEffect))]
pub struct IsConstantOp;

/// Gives `arg` as a new value.
#[def_op(name = "llvm_intr.ssa_copy", class(Intrinsic(intrinsic = "llvm.ssa.copy", overloads = [$res])),
    ins(arg: AnySized), outs(res: TypeOf<arg>), traits(NoMemoryEffect))]
pub struct SsaCopyOp;

/// Marks where an alias scope begins.
#[def_op(name = "llvm_intr.noalias_scope_decl", class(Intrinsic(intrinsic = "llvm.experimental.noalias.scope.decl")),
    ins(scope: Exactly<Metadata>))]
pub struct NoAliasScopeDeclOp;

/// Gives an integer back, annotated.
#[def_op(name = "llvm_intr.annotation", class(Annotating(intrinsic = "llvm.annotation", of = IntegerLike)),
    outs(res: TypeOf<arg>))]
pub struct AnnotationOp;

/// Gives a pointer back, annotated.
#[def_op(name = "llvm_intr.ptr_annotation", class(Annotating(intrinsic = "llvm.ptr.annotation", of = PointerType)),
    ins(arguments: TypeOf<text>), outs(res: TypeOf<arg>))]
pub struct PtrAnnotationOp;

/// Annotates a local variable.
#[def_op(name = "llvm_intr.var_annotation", class(Annotating(intrinsic = "llvm.var.annotation", of = PointerType)),
    ins(arguments: TypeOf<text>))]
pub struct VarAnnotationOp;

/// The number that a landing pad gives for the type at `ptr`.
#[def_op(name = "llvm_intr.eh_typeid_for", class(OnPointer(intrinsic = "llvm.eh.typeid.for")), outs(res: I32))]
pub struct EhTypeIdForOp;

/// Stops the program.
#[def_op(name = "llvm_intr.trap", class(Intrinsic(intrinsic = "llvm.trap")))]
pub struct TrapOp;

/// Stops in a debugger.
#[def_op(name = "llvm_intr.debugtrap", class(Intrinsic(intrinsic = "llvm.debugtrap")))]
pub struct DebugTrapOp;

/// Stops the program, and leaves the `i8` `kind` to tell why.
#[def_op(name = "llvm_intr.ubsantrap", class(Intrinsic(intrinsic = "llvm.ubsantrap")), ins(kind: Attr<IntegerAttr>))]
pub struct UbsanTrapOp;
