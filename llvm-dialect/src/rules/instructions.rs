//! Rules about single instructions.

use pliron::{
    basic_block::BasicBlock,
    builtin::op_interfaces::CallOpCallable,
    context::{Context, Ptr},
    linked_list::{ContainsLinkedList, LinkedList},
    op::Op,
    operation::Operation,
    printable::Printable,
    result::Result,
    symbol_table::SymbolTableCollection,
    r#type::{TypeHandle, Typed},
    utils::table::HSet,
    value::Value,
};

use super::{enclosing_function, instruction_from, require};
use crate::{
    attributes::{ConstantRef, GepIndexAttr},
    constraints::{gep_step, selects_fields, split_vector},
    llvm_attrs::ParamAttrsAttr,
    metadata::find_enclosing_module,
    module::LlvmModule,
    op_interfaces::{CallSite, CallTarget, TerminatorValue},
    ops::*,
    types::TypeKind,
};

pub(crate) fn returned_type(op: ReturnOp, ctx: &Context) -> Result<()> {
    let Some(function) = enclosing_function(ctx, op.get_operation()) else { return Ok(()) };
    let expected = function.get_type(ctx).deref(ctx).result_type();
    match op.retval(ctx).map(|value| value.get_type(ctx)) {
        Some(found) => {
            require!(found == expected, "the function returns {}, found {}", expected.disp(ctx), found.disp(ctx))
        }
        None => require!(
            matches!(TypeKind::of(ctx, expected), TypeKind::Void),
            "the function returns {}, found no value",
            expected.disp(ctx)
        ),
    }
    Ok(())
}

pub(crate) fn switch_cases(op: SwitchOp, ctx: &Context) -> Result<()> {
    let expected = op.condition(ctx).get_type(ctx);
    let Some(values) = op.get_attr_llvm_switch_case_values(ctx) else { return Ok(()) };
    let mut seen = HSet::default();
    for value in &values.0 {
        require!(
            value.get_type().to_handle() == expected,
            "case {} must have the type of the condition ({})",
            value.disp(ctx),
            expected.disp(ctx)
        );
        require!(seen.insert(value), "case {} appears twice", value.disp(ctx));
    }
    Ok(())
}

pub(crate) fn address_width(op: PtrToAddrOp, ctx: &Context) -> Result<()> {
    let Some(module) = find_enclosing_module(ctx, op.get_operation()) else { return Ok(()) };
    let scalar = |value: Value| split_vector(ctx, value.get_type(ctx)).0;
    if let (TypeKind::Pointer(space), TypeKind::Integer(found)) = (scalar(op.arg(ctx)), scalar(op.res(ctx))) {
        let expected = module.layout(ctx)?.index_size_in_bits(space);
        require!(found == expected, "an address has {expected} bits here, found {found}");
    }
    Ok(())
}

/// The value of an integer constant, or of a constant vector whose lanes are all that.
pub(crate) fn uniform_integer(ctx: &Context, value: Value) -> Option<u64> {
    let constant = constant_value(ctx, value.defining_op()?)?;
    ConstantRef::of(ctx, &*constant)?.uniform_integer(ctx)
}

/// The type that `indices` lead to from a pointer to a `source`.
pub(crate) fn gep_pointee(
    ctx: &Context,
    source: TypeHandle,
    indices: impl Iterator<Item = GepIndex>,
) -> Option<TypeHandle> {
    indices.skip(1).try_fold(source, |ty, index| {
        gep_step(ctx, ty, || match index {
            GepIndex::Constant(field) => Some(field.into()),
            GepIndex::Value(field) => uniform_integer(ctx, field).filter(|_| selects_fields(ctx, field.get_type(ctx))),
        })
    })
}

pub(crate) fn gep_indices(op: GetElementPtrOp, ctx: &Context) -> Result<()> {
    let Some(indices) = op.get_attr_gep_indices(ctx) else { return Ok(()) };
    let operation = op.get_operation().deref(ctx);
    let mut operands = 1;
    for index in &indices.0 {
        match *index {
            GepIndexAttr::Constant(index) => {
                require!(i32::try_from(index).is_ok(), "the constant index {index} does not fit an i32")
            }
            GepIndexAttr::OperandIdx(position) => {
                require!(position == operands, "`indices` must name operand {operands} next, found {position}");
                operands += 1;
            }
        }
    }
    let found = operation.get_num_operands();
    require!(operands == found, "`indices` needs {operands} operands, found {found}");
    let source = op.src_elem_type(ctx);
    require!(
        gep_pointee(ctx, source, indices.0.iter().map(|index| GepIndex::resolve(index, &operation))).is_some(),
        "the indices do not lead to an element of {}; a struct's index is an i32 constant",
        source.disp(ctx)
    );
    Ok(())
}

pub(crate) fn alloca(op: AllocaOp, ctx: &Context) -> Result<()> {
    if !op.swifterror(ctx) {
        return Ok(());
    }
    let holds_pointer = matches!(TypeKind::of(ctx, op.element_type(ctx)), TypeKind::Pointer(_));
    require!(
        holds_pointer && uniform_integer(ctx, op.array_size(ctx)) == Some(1),
        "a swifterror slot holds one pointer"
    );
    swift_error_uses(ctx, op.res(ctx))
}

pub(super) fn swift_error_uses(ctx: &Context, slot: Value) -> Result<()> {
    let mut symbols = SymbolTableCollection::new();
    for usage in slot.uses(ctx) {
        let user = usage.user_op();
        // The user may come later in the walk, and its accessors need a sound shape.
        ods::verify_op_alone(user, ctx)?;
        let allowed = if let Some(store) = Operation::get_op::<StoreOp>(user, ctx) {
            store.value(ctx) != slot
        } else if let Some(call) = pliron::op::op_cast::<dyn CallSite>(Operation::get_op_dyn(user, ctx).as_ref()) {
            let details = call.call_details(ctx);
            let mut is_marked = |index| {
                details.param_attrs.param(index).is_set("swifterror")
                    || callee_attrs(ctx, call, &mut symbols)
                        .is_some_and(|attrs| attrs.param(index).is_set("swifterror"))
            };
            details.args.iter().enumerate().all(|(index, &arg)| arg != slot || is_marked(index))
        } else {
            Operation::is_op::<LoadOp>(user, ctx) || !super::is_instruction(ctx, user)
        };
        require!(at user, ctx, allowed, "a swifterror slot can only be loaded from, stored to, or passed as a swifterror argument");
    }
    Ok(())
}

/// The attributes that the function which `call` names gives its own parameters.
fn callee_attrs(ctx: &Context, call: &dyn CallSite, symbols: &mut SymbolTableCollection) -> Option<ParamAttrsAttr> {
    let CallTarget::Function(CallOpCallable::Direct(name), _) = call.call_target(ctx) else { return None };
    let callee: FuncOp = ods::resolve(ctx, call, &name, symbols)?;
    callee.get_attr_llvm_func_param_attrs(ctx).map(|attrs| attrs.clone())
}

fn yields(ctx: &Context, terminator: Ptr<Operation>, first_edge_only: bool, result: Value) -> Result<bool> {
    let Some(value) = TerminatorValue::of(ctx, terminator).filter(|value| value.first_edge_only == first_edge_only)
    else {
        return Ok(false);
    };
    let Some(expected) = value.value_type(ctx, terminator) else { return Ok(false) };
    let found = result.get_type(ctx);
    require!(expected == found, "the terminator gives {}, found {}", expected.disp(ctx), found.disp(ctx));
    Ok(true)
}

pub(crate) fn invoke_result(op: InvokeResultOp, ctx: &Context) -> Result<()> {
    let Some(block) = op.get_operation().deref(ctx).get_parent_block() else { return Ok(()) };
    let follows_invoke = match only_edge_into(ctx, block) {
        Some(source) => source.deref(ctx).get_successor(0) == block && yields(ctx, source, true, op.res(ctx))?,
        None => false,
    };
    require!(follows_invoke, "its block must be entered only by the normal edge of an invoke");
    Ok(())
}

/// The terminator that enters `block`, if there is just one edge.
fn only_edge_into(ctx: &Context, block: Ptr<BasicBlock>) -> Option<Ptr<Operation>> {
    (block.num_preds(ctx) == 1).then(|| block.uses(ctx)[0].user_op())
}

pub(crate) fn terminator_result(op: TerminatorResultOp, ctx: &Context) -> Result<()> {
    let operation = op.get_operation().deref(ctx);
    let Some(block) = operation.get_parent_block() else { return Ok(()) };
    let next = instruction_from(ctx, operation.get_next()).filter(|&next| Some(next) == block.deref(ctx).get_tail());
    let precedes_terminator = next.map_or(Ok(false), |next| yields(ctx, next, false, op.res(ctx)))?;
    require!(precedes_terminator, "it must come just before a callbr or a catchswitch");
    Ok(())
}

pub(crate) fn struct_of_results(op: StructOfResultsOp, ctx: &Context) -> Result<()> {
    let values = op.values(ctx);
    let source = values.first().and_then(Value::defining_op).filter(|_| values.len() > 1);
    require!(
        source.is_some_and(|source| source.deref(ctx).results().eq(values)),
        "it must take all the results of an op that has several, in order"
    );
    Ok(())
}
