//! Rules for the intrinsics that deal with memory, with other calls, or with the function around them.

use pliron::{linked_list::LinkedList, op::Op, operation::Operation, r#type::Typed, value::Value};

use super::{Call, Check, call::integer, needs};
use crate::{
    attributes::ConstantRef,
    llvm_attrs::{Keyword, LlvmAttrValue, ValueKind},
    metadata::{MdOperandAttr, find_metadata_table},
    ops::{AddressOfOp, AllocaOp, CatchPadOp, ReturnOp},
    rules::instruction_from,
    types::{FuncType, TypeKind, is_sized},
};

pub(super) fn check(call: &Call, name: &str) -> Check {
    let ctx = call.ctx;
    let in_function = |holds: fn(_, _) -> bool| call.function().is_none_or(|function| holds(function, ctx));
    let has_collector = || needs(in_function(|function, ctx| function.gc(ctx).is_some()), "a function with a `gc`");
    if call.is_invoke() {
        needs(can_be_invoked(name), "a call, since it cannot be invoked")?;
    }
    match name {
        "assume" => assumptions(call),
        "prefetch" => needs(
            call.immediate(1) < 2 && call.immediate(2) < 4 && call.immediate(3) < 2,
            "0 or 1 for the access and the cache, and 0 to 3 for the locality",
        ),
        "get.dynamic.area.offset" => {
            let bits = call.layout().map(|layout| layout.pointer_size_in_bits(layout.alloca_address_space()));
            let fits = bits.is_none_or(|bits| TypeKind::of(ctx, call.result) == TypeKind::Integer(bits));
            needs(fits, "an integer as wide as a pointer to the stack")
        }
        "invariant.start" => needs(call.signed(0) >= Some(-1), "a size of -1 or more"),
        "lifetime.start" | "lifetime.end" => {
            let is_poison = call
                .constant(0)
                .is_some_and(|slot| matches!(ConstantRef::of(ctx, &*slot), Some(ConstantRef::Poison(_))));
            needs(call.source::<AllocaOp>(0).is_some() || is_poison, "an `alloca` or poison")
        }
        "coro.id" => {
            let info = call.constant(3);
            let info = info.as_ref().and_then(|info| ConstantRef::of(ctx, &**info));
            let info = info.map(|info| info.strip_pointer_casts(ctx));
            needs(
                matches!(info, Some(ConstantRef::Zero(_) | ConstantRef::Symbol(_))),
                "null or a global as its last argument",
            )
        }
        "experimental.memset.pattern" => needs(is_sized(ctx, call.ty(1)), "a pattern that has a size"),
        "memcpy.element.unordered.atomic" | "memmove.element.unordered.atomic" => atomic_elements(call, 2),
        "memset.element.unordered.atomic" => atomic_elements(call, 1),
        "preserve.array.access.index" | "preserve.struct.access.index" => element_type(call, 0),
        "threadlocal.address" => needs(call.source::<AddressOfOp>(0).is_some(), "the address of a symbol"),
        "va_start" => {
            needs(in_function(|function, ctx| function.func_type(ctx).deref(ctx).is_var_arg()), "a variadic function")
        }
        "localescape" => {
            let block = call.op.deref(ctx).get_parent_block();
            needs(call.function().is_none_or(|function| function.get_entry_block(ctx) == block), "the entry block")
        }
        "eh.exceptioncode" | "eh.exceptionpointer" => needs(call.source::<CatchPadOp>(0).is_some(), "a catchpad"),
        "reloc.none" => needs(call.metadata(0).is_some_and(|name| name.as_bytes().is_some()), "a metadata string"),
        "experimental.noalias.scope.decl" => {
            let list = call.metadata(0).as_ref().and_then(MdOperandAttr::as_node).ok_or("a list of one scope")?;
            let table = find_metadata_table(ctx, call.op).unwrap_or_default();
            needs(table.get(list).is_none_or(|list| list.operands().len() == 1), "a list of one scope")
        }
        "call.preallocated.arg" => setup(call).and(needs(call.details.attrs.is_set("preallocated"), "`preallocated`")),
        "call.preallocated.teardown" => setup(call),
        "experimental.guard" => one_deopt_bundle(call),
        "experimental.deoptimize" => one_deopt_bundle(call).and(is_returned(call)),
        "gcroot" => has_collector().and(needs(call.constant(1).is_some(), "a constant as its second argument")),
        "gcread" | "gcwrite" | "experimental.gc.result" | "experimental.gc.relocate" => has_collector(),
        "experimental.gc.get.pointer.base" => needs(call.ty(0) == call.result, "a result of its operand's type"),
        "experimental.gc.statepoint" => has_collector().and(statepoint(call)),
        _ => Ok(()),
    }
}

fn can_be_invoked(name: &str) -> bool {
    const FAMILIES: [&str; 8] = [
        "coro.await.suspend.",
        "coro.destroy",
        "coro.resume",
        "donothing",
        "experimental.gc.statepoint",
        "experimental.patchpoint",
        "seh.scope.",
        "seh.try.",
    ];
    FAMILIES.iter().any(|family| name.starts_with(family))
}

/// The exclusive loads and stores of Arm take their width from an attribute.
pub(super) fn exclusive_access(call: &Call, name: &str) -> Check {
    let mut words = name.split('.');
    match (words.next(), words.next()) {
        (Some("aarch64"), Some("ldxr" | "ldaxr")) | (Some("arm"), Some("ldrex" | "ldaex")) => element_type(call, 0),
        (Some("aarch64"), Some("stxr" | "stlxr")) | (Some("arm"), Some("strex" | "stlex")) => element_type(call, 1),
        _ => Ok(()),
    }
}

fn element_type(call: &Call, index: usize) -> Check {
    needs(call.details.param_attrs.param(index).is_set("elementtype"), "`elementtype` on its pointer")
}

fn atomic_elements(call: &Call, pointers: usize) -> Check {
    let size = call.immediate(3);
    let is_aligned = |index| call.details.param_attrs.param(index).number("align") >= Some(size);
    needs(size.is_power_of_two(), "an element size that is a power of two")?;
    needs((0..pointers).all(is_aligned), "an `align` of at least the element size on each pointer")
}

fn setup(call: &Call) -> Check {
    needs(call.comes_from(0, "llvm.call.preallocated.setup"), "the token of `llvm.call.preallocated.setup`")
}

fn one_deopt_bundle(call: &Call) -> Check {
    needs(call.details.each_bundle().any(|(tag, _)| tag == b"deopt"), "a \"deopt\" bundle")
}

fn is_returned(call: &Call) -> Check {
    let (ctx, op) = (call.ctx, call.op.deref(call.ctx));
    let next = instruction_from(ctx, op.get_next()).and_then(|next| Operation::get_op::<ReturnOp>(next, ctx));
    let value = op.results().next().filter(|_| TypeKind::of(ctx, call.result) != TypeKind::Void);
    needs(next.is_some_and(|next| next.get_operation().deref(ctx).operands().eq(value)), "a return of its value next")
}

fn statepoint(call: &Call) -> Check {
    const FIXED: usize = 5;
    let ctx = call.ctx;
    let callee = match call.details.param_attrs.param(2).get("elementtype") {
        Some(LlvmAttrValue::Type(ty)) => Some(ty.deref(ctx)),
        _ => None,
    };
    let callee = callee.as_ref().and_then(|ty| ty.downcast_ref::<FuncType>());
    let callee = callee.ok_or("a function type as the `elementtype` of its callee")?;
    needs(call.signed(1) >= Some(0), "a number of bytes that is not negative")?;
    needs(call.immediate(4) < 4, "flags of 2 bits")?;

    let (params, rest) = (callee.params(), &call.details.args[FIXED..]);
    let passed = rest.split_last_chunk().filter(|(passed, [_, _])| passed.len() as u64 == call.immediate(3));
    let (passed, counts) = passed.ok_or("as many arguments as it says, and then two zeros")?;
    needs(counts.iter().all(|&count| integer(ctx, count) == Some(0)), "two zeros after the arguments")?;
    let is_void = TypeKind::of(ctx, callee.result_type()) == TypeKind::Void;
    let checked = if callee.is_var_arg() && is_void { params.len() } else { passed.len() };
    needs(
        passed.iter().take(checked).map(|arg| arg.get_type(ctx)).eq(params.iter().copied()),
        "the arguments of its callee",
    )
}

fn assumptions(call: &Call) -> Check {
    let ctx = call.ctx;
    let is_pointer = |value: &Value| matches!(TypeKind::of(ctx, value.get_type(ctx)), TypeKind::Pointer(_));
    let is_integer = |value: &Value| matches!(TypeKind::of(ctx, value.get_type(ctx)), TypeKind::Integer(_));
    needs(call.details.bundles.is_empty() || call.signed(0).is_some_and(|holds| holds != 0), "`true` beside bundles")?;
    for (tag, operands) in call.details.each_bundle() {
        let fits = match (tag, operands) {
            (b"ignore", _) => true,
            (b"separate_storage", _) => operands.len() == 2 && operands.iter().all(is_pointer),
            (b"align", [pointer, numbers @ ..]) => {
                is_pointer(pointer) && matches!(numbers.len(), 1 | 2) && numbers.iter().all(is_integer)
            }
            (b"dereferenceable", [pointer, size]) => is_pointer(pointer) && is_integer(size),
            _ => {
                let keyword = str::from_utf8(tag).ok().and_then(Keyword::find);
                match keyword.ok_or("bundles that are named after attributes")? {
                    Keyword { value: ValueKind::Int, .. } => {
                        matches!(operands, &[_, number] if integer(ctx, number).is_some())
                    }
                    keyword => operands.len() == usize::from(keyword.applies_to_parameters()),
                }
            }
        };
        needs(fits, "the operands that each bundle's attribute takes")?;
    }
    Ok(())
}
