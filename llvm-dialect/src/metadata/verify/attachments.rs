//! What each kind of attachment requires of its op and of its node.

use pliron::{
    builtin::op_interfaces::SymbolOpInterface,
    context::{Context, Ptr},
    op::{op_cast, op_impls},
    operation::Operation,
    r#type::{TypeHandle, Typed},
    utils::{apint::APInt, table::HSet},
};

use super::{Check, ensure, graph::*, profile, tbaa};
use crate::{
    attributes::{ConstantRef, float_bits},
    data_layout::DataLayout,
    metadata::{MdAttachmentsAttr, MdNodeId, MdOperandAttr},
    module::{GlobalValue, LlvmModule},
    op_interfaces::HasCallTarget,
    ops::*,
    types::{FloatFormat, TypeKind, scalar_type},
};

/// The nodes that have passed, of the kinds that many instructions share.
#[derive(Default)]
pub(super) struct Checked {
    tbaa_tags: HSet<MdNodeId>,
    tbaa_types: tbaa::Checked,
    scope_lists: HSet<MdNodeId>,
    access_groups: HSet<MdNodeId>,
}

/// The groups of ops that the rules tell apart.
#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Function,
    Variable,
    Load,
    Store,
    Atomic,
    VaArg,
    IntToPtr,
    Call,
    Other,
}

impl Owner {
    fn of(ctx: &Context, op: Ptr<Operation>) -> Self {
        macro_rules! is {
            ($($op:ty),+) => { $(Operation::is_op::<$op>(op, ctx))||+ };
        }
        match () {
            _ if is!(LoadOp, AtomicLoadOp) => Self::Load,
            _ if is!(StoreOp, AtomicStoreOp) => Self::Store,
            _ if is!(AtomicRmwOp, AtomicCmpxchgOp) => Self::Atomic,
            _ if is!(VAArgOp) => Self::VaArg,
            _ if is!(IntToPtrOp) => Self::IntToPtr,
            _ if is!(FuncOp, IFuncOp) => Self::Function,
            _ if is!(GlobalOp) => Self::Variable,
            _ if is_call(ctx, op) => Self::Call,
            _ => Self::Other,
        }
    }
}

pub(super) fn is_call(ctx: &Context, op: Ptr<Operation>) -> bool {
    // An op of another dialect, such as a typed intrinsic, can only be written as a call.
    let op = Operation::get_op_dyn(op, ctx);
    op_impls::<dyn HasCallTarget>(op.as_ref()) || op.get_opid().dialect.as_ref() != "llvm"
}

/// The type of the value that the instruction has in LLVM.
fn result_type(ctx: &Context, op: Ptr<Operation>) -> Option<TypeHandle> {
    let result = op.deref(ctx).results().next().map(|result| result.get_type(ctx));
    result.or_else(|| {
        Some(op_cast::<dyn HasCallTarget>(Operation::get_op_dyn(op, ctx).as_ref())?.call_target(ctx).result_type(ctx))
    })
}

pub(super) fn verify(
    graph: &Graph,
    checked: &mut Checked,
    op: Ptr<Operation>,
    attached: &MdAttachmentsAttr,
    kind: &str,
    id: MdNodeId,
) -> Check {
    use Owner::*;
    let (ctx, operands) = (graph.ctx, graph.operands(id));
    let owner = Owner::of(ctx, op);
    if matches!(owner, Function | Variable) {
        let is_only = || ensure(attached.get_all(kind).count() == 1, "a function takes only one");
        return match kind {
            "prof" if owner == Function => {
                let has_body =
                    Operation::get_op::<FuncOp>(op, ctx).is_some_and(|func| func.get_entry_block(ctx).is_some());
                ensure(has_body, "only a function with a body has a profile")?;
                is_only().and(profile::of_function(operands))
            }
            "kcfi_type" if owner == Function => is_only().and(one_integer(operands, 32).map(drop)),
            _ => of_symbol(graph, op, kind, operands),
        };
    }
    let on = |owners: &[Owner]| ensure(owners.contains(&owner), "it does not apply to this instruction");
    let scalar = || result_type(ctx, op).map(|ty| TypeKind::of(ctx, scalar_type(ctx, ty)));
    let on_pointer = |owners: &[Owner]| {
        let is_pointer = result_type(ctx, op).is_some_and(|ty| matches!(TypeKind::of(ctx, ty), TypeKind::Pointer(_)));
        on(owners).and(ensure(is_pointer, "it applies only to a pointer"))
    };
    let is_empty = || ensure(operands.is_empty(), "its node must be empty");
    match kind {
        "tbaa" => {
            on(&[Load, Store, Atomic, VaArg, Call])?;
            if checked.tbaa_tags.insert(id) { checked.tbaa_types.access_tag(graph, id) } else { Ok(()) }
        }
        "alias.scope" | "noalias" if checked.scope_lists.insert(id) => {
            operands.iter().try_for_each(|scope| alias_scope(graph, scope))
        }
        "llvm.access.group" if checked.access_groups.insert(id) => {
            let is_group =
                |id| graph.table.get(id).is_some_and(|node| node.is_distinct() && node.operands().is_empty());
            let lists_groups = operands.iter().all(|group| group.as_node().is_some_and(is_group));
            ensure(lists_groups, "it must be `distinct !{}`, or a list of those")
        }
        "range" => match on(&[Load, Call]).map(|()| scalar())? {
            Some(TypeKind::Integer(width)) => ranges(operands, width, false),
            _ => Err("it applies only to integers".into()),
        },
        "noalias.addrspace" => on(&[Load, Store, Atomic, Call]).and(ranges(operands, 32, false)),
        "fpmath" => ensure(matches!(scalar(), Some(TypeKind::Float(_))), "it applies only to floats")
            .and(accuracy(ctx, operands)),
        "invariant.group" => on(&[Load, Store]),
        "nonnull" => on_pointer(&[Load]).and(is_empty()),
        "nofree" => on_pointer(&[IntToPtr]).and(is_empty()),
        "dereferenceable" | "dereferenceable_or_null" => {
            on_pointer(&[Load, IntToPtr]).and(one_integer(operands, 64).map(drop))
        }
        "align" => {
            let bytes = on_pointer(&[Load]).and(one_integer(operands, 64))?;
            ensure(bytes.is_power_of_two() && bytes <= 1 << 32, "an alignment must be a power of two up to 2^32")
        }
        "prof" => profile::of_instruction(graph, op, operands),
        "memprof" => on(&[Call]).and(profile::allocations(graph, operands)),
        "callsite" => on(&[Call]).and(profile::call_stack(operands)),
        "callee_type" => on(&[Call]).and(operands.iter().try_for_each(|ty| callee_type(graph, ty))),
        "alloc_token" => {
            let is_token = matches!(operands, [name, flag] if is_string(name) && is_integer(flag));
            on(&[Call]).and(ensure(is_token, "it holds a type's name and a flag"))
        }
        "annotation" => {
            let is_note =
                |note| is_string(note) || graph.nested(note, "").is_ok_and(|parts| parts.iter().all(is_string));
            ensure(!operands.is_empty() && operands.iter().all(is_note), "it must hold strings, or tuples of strings")
        }
        "mmra" => {
            let is_tag =
                |tag: &[MdOperandAttr]| matches!(tag, [prefix, suffix] if is_string(prefix) && is_string(suffix));
            let are_tags = is_tag(operands) || operands.iter().all(|tag| graph.nested(tag, "").is_ok_and(is_tag));
            if !Operation::is_op::<FenceOp>(op, ctx) {
                on(&[Load, Store, Atomic, Call])?;
            }
            ensure(are_tags, "it must be a pair of strings, or a list of such pairs")
        }
        "captures" => {
            on(&[Store])?;
            let stored = TypeKind::of(ctx, op.deref(ctx).get_operand(0).get_type(ctx));
            ensure(matches!(stored, TypeKind::Pointer(_)), "it applies only to the store of a pointer")?;
            let is_part = |part: &MdOperandAttr| {
                matches!(part.as_bytes(), Some(b"address" | b"address_is_null" | b"provenance" | b"read_provenance"))
            };
            ensure(!operands.is_empty() && operands.iter().all(is_part), "it must name what is captured")
        }
        _ => Ok(()),
    }
}

fn of_symbol(graph: &Graph, op: Ptr<Operation>, kind: &str, operands: &[MdOperandAttr]) -> Check {
    let ctx = graph.ctx;
    match kind {
        "associated" | "implicit.ref" => {
            const FORM: &str = "it must hold the address of another symbol";
            let is_declaration = GlobalValue::of(ctx, op).is_some_and(|symbol| symbol.is_declaration(ctx));
            ensure(kind == "associated" || !is_declaration, "it belongs on a definition")?;
            let [MdOperandAttr::Constant(target)] = operands else { return Err(FORM.into()) };
            let is_itself = match ConstantRef::of(ctx, &**target) {
                Some(ConstantRef::Symbol(address)) => {
                    op_cast::<dyn SymbolOpInterface>(Operation::get_op_dyn(op, ctx).as_ref())
                        .is_some_and(|symbol| symbol.get_symbol_name(ctx) == *address.symbol())
                }
                _ => false,
            };
            ensure(!is_itself && matches!(TypeKind::of(ctx, target.get_type(ctx)), TypeKind::Pointer(_)), FORM)
        }
        "absolute_symbol" => {
            let space = GlobalValue::of(ctx, op).map_or(0, |symbol| symbol.address_space(ctx));
            let layout =
                graph.module.data_layout_bytes(ctx).and_then(|text| DataLayout::new(str::from_utf8(&text).ok()?).ok());
            ranges(operands, layout.unwrap_or_default().pointer_size_in_bits(space), true)
        }
        _ => Ok(()),
    }
}

fn one_integer(operands: &[MdOperandAttr], width: usize) -> Check<u64> {
    let value = operands.first().and_then(integer).filter(|value| operands.len() == 1 && value.bw() == width);
    Ok(value.ok_or_else(|| alloc::format!("it must hold one i{width}"))?.to_u64())
}

fn accuracy(ctx: &Context, operands: &[MdOperandAttr]) -> Check {
    let ulps = match operands {
        [MdOperandAttr::Constant(constant)] => float_bits(ctx, &**constant),
        _ => None,
    };
    let is_positive = |bits| f32::from_bits(bits).is_finite() && f32::from_bits(bits) > 0.0;
    ensure(
        matches!(ulps, Some((FloatFormat::Single, bits)) if is_positive(bits as u32)),
        "it must hold one positive float",
    )
}

/// Pairs `[low, high)` that may wrap, in order, and with gaps between them.
fn ranges(operands: &[MdOperandAttr], width: u32, may_be_full: bool) -> Check {
    let bounds: Option<alloc::vec::Vec<_>> =
        operands.iter().map(|bound| integer(bound).filter(|bound| bound.bw() == width as usize)).collect();
    let bounds = bounds.ok_or_else(|| alloc::format!("the bounds must be of type i{width}"))?;
    let (pairs @ [first, ..], []) = bounds.as_chunks() else { return Err("it must hold pairs of bounds".into()) };
    for [low, high] in pairs {
        let is_full = core::num::NonZero::new(low.bw()).is_some_and(|width| *low == APInt::umax(width));
        ensure(low != high || (is_full && may_be_full), "a range cannot be empty or full")?;
    }
    let reaches = |[low, high]: &[APInt; 2], [start, _]: &[APInt; 2]| start.sub(low).ule(&high.sub(low));
    let are_apart = |a, b| ensure(!reaches(a, b) && !reaches(b, a), "ranges cannot overlap or touch");
    for [before, after] in pairs.array_windows() {
        are_apart(before, after)?;
        ensure(after[0].sgt(&before[0]), "ranges must be in order")?;
    }
    if let [_, _, .., last] = pairs { are_apart(first, last) } else { Ok(()) }
}

fn alias_scope(graph: &Graph, scope: &MdOperandAttr) -> Check {
    let is_named = |node: &MdOperandAttr, name: &MdOperandAttr, notes: &[MdOperandAttr]| {
        (name == node || is_string(name)) && notes.len() < 2 && notes.iter().all(is_string)
    };
    const SCOPE: &str = "a scope holds itself or a name, its domain, and an optional string";
    let [name, domain, notes @ ..] = graph.nested(scope, "it must list scopes")? else { return Err(SCOPE.into()) };
    ensure(is_named(scope, name, notes), SCOPE)?;
    let is_domain = matches!(graph.nested(domain, SCOPE)?, [name, notes @ ..] if is_named(domain, name, notes));
    ensure(is_domain, "a domain holds itself or a name, and an optional string")
}

fn callee_type(graph: &Graph, ty: &MdOperandAttr) -> Check {
    const FORM: &str = "it must list generalized types";
    let is_general = |name: &MdOperandAttr| name.as_bytes().is_some_and(|name| name.ends_with(b".generalized"));
    ensure(matches!(graph.nested(ty, FORM)?, [offset, name] if unsigned(offset) == Some(0) && is_general(name)), FORM)
}
