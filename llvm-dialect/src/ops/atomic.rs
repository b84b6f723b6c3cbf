//! Atomic memory accesses and fences.

use ods::{def_class, def_op};

use super::memory::{Aligned, MaybeVolatile};
use crate::{
    attributes::{AtomicOrderingAttr, AtomicRmwKindAttr, SyncScopeAttr},
    constraints::*,
    directives::{Scope, StatedAlignment},
    ll,
    op_interfaces::SyncScopeInterface,
    types::PointerType,
};

/// An op that synchronises threads.
#[def_class(
    ins(
        #[key = "llvm_syncscope"]
        syncscope: Attr<SyncScopeAttr> = SyncScopeAttr::System,
    ),
    traits(Reads, Writes, unchecked SyncScopeInterface),
)]
struct Scoped;

/// An atomic access to memory.
#[def_class(class(Scoped, MaybeVolatile, Aligned))]
struct AtomicAccess;

/// Orders the memory accesses around it.
#[def_op(
    name = "llvm.fence",
    class(Scoped),
    ins(ordering: Attr<AtomicOrderingAttr> where FenceOrdering),
    builders(new(ordering, syncscope)),
    format("syncscope" ":" $syncscope $ordering),
    syntax(ll: "fence" custom<Scope>($syncscope) $ordering),
)]
pub struct FenceOp;

/// Reads a value from memory, atomically.
#[def_op(
    name = "llvm.atomic_load",
    class(AtomicAccess),
    ins(ptr: PointerType, #[key = "llvm_ld_ordering"] ordering: Attr<AtomicOrderingAttr> where ReadOrdering),
    outs(res: AtomicValue),
    builders(new(ptr, res, ordering, syncscope)),
    format($ptr " " ("[align : " $alignment^ "]")? " syncscope" ":" $syncscope $ordering ":" type($res)),
    syntax(ll: "load atomic" $volatile type($res) "," typed($ptr) custom<Scope>($syncscope) $ordering
        "," "align" custom<StatedAlignment>($alignment, ref(type($res)))),
)]
pub struct AtomicLoadOp;

/// Writes a value to memory, atomically.
#[def_op(
    name = "llvm.atomic_store",
    class(AtomicAccess),
    ins(
        value: AtomicValue,
        ptr: PointerType,
        #[key = "llvm_st_ordering"]
        ordering: Attr<AtomicOrderingAttr> where WriteOrdering,
    ),
    builders(new(value, ptr, ordering, syncscope)),
    format("*" $ptr " <- " $value " " ("[align : " $alignment^ "]")? " syncscope" ":" $syncscope $ordering),
    syntax(ll: "store atomic" $volatile typed($value) "," typed($ptr) custom<Scope>($syncscope) $ordering
        "," "align" custom<StatedAlignment>($alignment, ref(type($value)))),
)]
pub struct AtomicStoreOp;

/// Combines the value in memory with `val`, atomically, and returns the old value.
#[def_op(
    name = "llvm.atomicrmw",
    class(AtomicAccess),
    ins(
        ptr: PointerType,
        val: AtomicValue where OperandFor<kind>,
        #[key = "llvm_rmw_kind"]
        kind: Attr<AtomicRmwKindAttr>,
        #[key = "llvm_rmw_ordering"]
        ordering: Attr<AtomicOrderingAttr> where UpdateOrdering,
    ),
    outs(res: TypeOf<val>),
    builders(new(ptr, val, kind, ordering, syncscope)),
    format($kind $ptr "," $val "syncscope" ":" $syncscope $ordering ":" type($res)),
    syntax(ll: "atomicrmw" $volatile $kind typed($ptr) "," typed($val) custom<Scope>($syncscope) $ordering
        ("," "align" $alignment^)?),
)]
pub struct AtomicRmwOp;

/// Stores `new_val` if memory holds `cmp`, atomically. Returns the old value and whether it stored.
#[def_op(
    name = "llvm.cmpxchg",
    class(AtomicAccess),
    ins(
        ptr: PointerType,
        cmp: AllOf<AnyOf<AnyInteger, PointerType>, AtomicValue>,
        new_val: TypeOf<cmp>,
        #[key = "llvm_cas_success_ordering"]
        success: Attr<AtomicOrderingAttr> where UpdateOrdering,
        #[key = "llvm_cas_failure_ordering"]
        failure: Attr<AtomicOrderingAttr> where UpdateOrdering + ReadOrdering,
        /// It may fail although the values are equal.
        weak: Flag,
    ),
    outs(res: ValueAndFlag<cmp>),
    builders(new(ptr, cmp, new_val, success, failure, syncscope)),
    format($ptr "," $cmp "," $new_val "syncscope" ":" $syncscope $success $failure ":" type($res)),
    syntax(ll: "cmpxchg" $weak $volatile typed($ptr) "," typed($cmp) "," typed($new_val)
        custom<Scope>($syncscope) $success $failure ("," "align" $alignment^)?),
)]
pub struct AtomicCmpxchgOp;

operand_getters! {
    AtomicLoadOp { get_operand_ptr = ptr }
    AtomicStoreOp { get_operand_value = value, get_operand_ptr = ptr }
    AtomicRmwOp { get_operand_ptr = ptr, get_operand_val = val }
    AtomicCmpxchgOp { get_operand_ptr = ptr, get_operand_cmp = cmp, get_operand_new_val = new_val }
}
