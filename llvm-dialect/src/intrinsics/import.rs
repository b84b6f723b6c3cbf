//! Turns calls of intrinsics into the typed ops that the program declares.

use alloc::{boxed::Box, vec::Vec};

use ods::{AttrField, DeclaredOp, Draft, Kind, OpDef, Slot};
use pliron::{
    attribute::AttrObj,
    builtin::{
        attributes::{BoolAttr, IntegerAttr, StringAttr},
        given_names::{get_operation_result_name, set_operation_result_name},
    },
    context::{Context, Ptr},
    graph::walkers::{IRNode, WALKCONFIG_PREORDER_FORWARD, uninterruptible::immutable::walk_op},
    op::Op,
    operation::Operation,
    std_deps::sync::LazyLock,
    utils::table::{HMap, ISet},
    value::Value,
};

use super::{CALL_FIELDS, Call, IntrinsicDef, call::argument_fields};
use crate::{
    attributes::CallingConvAttr,
    metadata::{MdOperandAttr, MdValueAttr, get_attachments, set_attachments},
    ops::{CallIntrinsicOp, MetadataAsValueOp, StructOfResultsOp, constant_value},
    types::StructType,
};

static BY_NAME: LazyLock<HMap<&'static str, &'static OpDef>> =
    LazyLock::new(|| ods::ops().into_iter().filter_map(|def| Some((def.data::<IntrinsicDef>()?.name, def))).collect());

/// Replaces each [`CallIntrinsicOp`] in `root` by the typed op that stands for exactly that call, if the
/// program has one. The `.ll` reader does this.
pub fn type_calls(ctx: &mut Context, root: Ptr<Operation>) {
    if BY_NAME.is_empty() {
        return;
    }
    let mut calls = Vec::new();
    walk_op(ctx, &mut calls, &WALKCONFIG_PREORDER_FORWARD, root, |ctx, calls, node| {
        if let IRNode::Operation(op) = node {
            calls.extend(Operation::get_op::<CallIntrinsicOp>(op, ctx));
        }
    });
    for call in calls {
        let name = call.intrinsic(ctx);
        let mut prefixes = core::iter::successors(Some(&name[..]), |name| Some(name.rsplit_once('.')?.0));
        if let Some(def) = prefixes.find_map(|name| BY_NAME.get(name))
            && let Some(typed) = typed_op(ctx, call, def)
        {
            replace(ctx, call, def, typed);
        }
    }
}

/// Builds the typed op for `call`, just before it.
fn typed_op(ctx: &mut Context, call: CallIntrinsicOp, def: &'static OpDef) -> Option<Ptr<Operation>> {
    let typed = draft(ctx, call, def)?.build(ctx);
    typed.insert_before(ctx, call.get_operation());
    let is_same = |same: Call| same.name == call.intrinsic(ctx) && same.ty == call.callee_type(ctx);
    if ods::verify_op_alone(typed, ctx).is_ok() && Call::of(ctx, typed).is_ok_and(is_same) {
        return Some(typed);
    }
    Operation::erase(typed, ctx);
    None
}

fn draft(ctx: &Context, call: CallIntrinsicOp, def: &'static OpDef) -> Option<Draft> {
    let args = call.arguments(ctx);
    if !call.bundles(ctx).is_empty()
        || call.calling_conv(ctx) != CallingConvAttr::C
        || args.len() != argument_fields(def).count()
    {
        return None;
    }
    let mut draft = Draft::new(def);
    let operation = call.get_operation().deref(ctx);
    for field in CallIntrinsicOp::DEF.fields.iter().filter(|field| CALL_FIELDS.contains(&field.name)) {
        *draft.slot(def.field(field.name)?) = operation.attributes.0.get(field.attr()?.key).cloned().into();
    }
    for ((index, field), arg) in argument_fields(def).zip(args) {
        *draft.slot(index) = match field.attr() {
            Some(attr) => Slot::Attr(immediate(ctx, arg, attr)?),
            None => arg.into(),
        };
    }
    let results: Vec<_> = def.indexed().filter(|(_, field)| matches!(field.kind, Kind::Result(_))).collect();
    let returned = operation.get_type(0);
    let types = match results.len() {
        0 | 1 => Vec::from([returned]),
        _ => returned.deref(ctx).downcast_ref::<StructType>()?.field_types().to_vec(),
    };
    for ((index, _), ty) in results.into_iter().zip(types) {
        *draft.slot(index) = ty.into();
    }
    Some(draft)
}

/// `arg` as the attribute of `field`.
fn immediate(ctx: &Context, arg: Value, field: &AttrField) -> Option<AttrObj> {
    let source = arg.defining_op()?;
    if let Some(metadata) = Operation::get_op::<MetadataAsValueOp>(source, ctx) {
        let MdValueAttr::Metadata(MdOperandAttr::String(text)) = metadata.form(ctx) else { return None };
        return Some(Box::new(StringAttr::new(text)));
    }
    let constant: AttrObj = constant_value(ctx, source)?;
    if (field.def.accepts)(ctx, &*constant) {
        return Some(constant);
    }
    Some(Box::new(BoolAttr::new(!constant.downcast_ref::<IntegerAttr>()?.value().is_zero())))
}

fn replace(ctx: &mut Context, call: CallIntrinsicOp, def: &OpDef, typed: Ptr<Operation>) {
    let fields = argument_fields(def).zip(call.arguments(ctx));
    let immediates: ISet<_> = fields.filter_map(|((_, field), arg)| field.attr().and(arg.defining_op())).collect();
    let call = call.get_operation();
    let location = call.deref(ctx).loc().clone();
    typed.deref_mut(ctx).set_loc(location.clone());
    if let Some(attachments) = get_attachments(ctx, call) {
        set_attachments(ctx, typed, attachments);
    }
    let results: Vec<_> = typed.deref(ctx).results().collect();
    if !results.is_empty() {
        let mut source = typed;
        if results.len() > 1 {
            source = StructOfResultsOp::new(ctx, results).get_operation();
            source.deref_mut(ctx).set_loc(location);
            source.insert_after(ctx, typed);
        }
        set_operation_result_name(ctx, source, 0, get_operation_result_name(ctx, call, 0));
        let (old, new) = (call.deref(ctx).get_result(0), source.deref(ctx).get_result(0));
        old.replace_all_uses_with(ctx, &new);
    }
    Operation::erase(call, ctx);
    for source in immediates {
        if !source.deref(ctx).has_use() {
            Operation::erase(source, ctx);
        }
    }
}
