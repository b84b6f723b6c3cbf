//! Debug records, and metadata as the argument of a call.
//!
//! They name values without using them: an operand need not dominate the op, and a pass that removes
//! a value replaces the operand by poison.

use alloc::vec;

use ods::{def_class, def_op};
use pliron::{context::Context, op::Op, value::Value};

use crate::{
    constraints::Metadata,
    ll,
    metadata::{
        MdRefAttr, MdValueAttr,
        intrinsic_form::{self, DebugIntrinsic},
        values::{MdValues, RecordMarker, fit_values},
    },
};

/// Values, or what stands in their place.
#[def_class(
    ins(
        values: Variadic<AnyType>,
        /// What is made of `values`.
        #[key = "llvm_md_form"]
        form: Attr<MdValueAttr> = MdValueAttr::Value,
    ),
    traits(WeakUses),
    verify = |op, ctx| fit_values(ctx, &op.values(ctx), &op.form(ctx)),
)]
struct Wrapping;

/// A record, at a place in the source.
#[def_class(
    ins(
        /// The `DILocation`.
        #[key = "llvm_dbg_location"]
        location: Attr<MdRefAttr>,
    ),
    data(RecordMarker),
)]
struct Record;

/// A record about a variable.
#[def_class(
    params(keyword),
    class(Wrapping, Record),
    ins(
        /// The `DILocalVariable`.
        #[key = "llvm_dbg_variable"]
        variable: Attr<MdRefAttr>,
        /// The `DIExpression` that is applied to `values`.
        #[key = "llvm_dbg_expression"]
        expression: Attr<MdRefAttr>,
    ),
    format(($form^)? "(" $values ")" struct($variable, $expression, $location)),
    syntax(ll: #keyword "(" custom<MdValues>(typed($values), $form) "," $variable "," $expression "," $location ")"),
    builders(new(values, variable, expression, location)),
)]
struct VariableRecord;

/// The older spelling of a record about a variable.
#[def_class(
    params(name),
    syntax(intrinsic_form: "call void @" #name "(metadata" custom<MdValues>(typed($values), $form)
        ", metadata" $variable ", metadata" $expression "), !dbg" $location),
    data(DebugIntrinsic { name: #name, arguments: 3 }),
)]
struct VariableIntrinsic;

/// Gives a source variable a value from here on.
#[def_op(
    name = "llvm.dbg_value",
    class(VariableRecord(keyword = "#dbg_value"), VariableIntrinsic(name = "llvm.dbg.value"))
)]
pub struct DbgValueOp;

/// Says that a source variable lives at an address for as long as it is in scope.
#[def_op(
    name = "llvm.dbg_declare",
    class(VariableRecord(keyword = "#dbg_declare"), VariableIntrinsic(name = "llvm.dbg.declare"))
)]
pub struct DbgDeclareOp;

/// Gives a source variable one value for as long as it is in scope.
#[def_op(name = "llvm.dbg_declare_value", class(VariableRecord(keyword = "#dbg_declare_value")))]
pub struct DbgDeclareValueOp;

/// Gives a source variable a value, and names the store that puts it in memory.
#[def_op(
    name = "llvm.dbg_assign",
    class(VariableRecord(keyword = "#dbg_assign")),
    ins(
        /// The `DIAssignID` that is attached to the store.
        assign_id: Attr<MdRefAttr>,
        /// Where the store writes.
        address: Variadic<AnyType>,
        /// What is made of `address`.
        address_form: Attr<MdValueAttr> = MdValueAttr::Value,
        /// The `DIExpression` that is applied to `address`.
        address_expression: Attr<MdRefAttr>,
    ),
    format(($form^)? "(" $values ")" "to" ($address_form^)? " (" $address ")"
        struct($variable, $expression, $assign_id, $address_expression, $location)),
    syntax(ll: "#dbg_assign" "(" custom<MdValues>(typed($values), $form) "," $variable "," $expression "," $assign_id ","
        custom<MdValues>(typed($address), $address_form) "," $address_expression "," $location ")"),
    syntax(intrinsic_form: "call void @llvm.dbg.assign(metadata" custom<MdValues>(typed($values), $form)
        ", metadata" $variable ", metadata" $expression ", metadata" $assign_id
        ", metadata" custom<MdValues>(typed($address), $address_form) ", metadata" $address_expression "), !dbg" $location),
    data(DebugIntrinsic { name: "llvm.dbg.assign", arguments: 6 }),
    builders(new(values, variable, expression, assign_id, address, address_expression, location)),
    verify = |op, ctx| fit_values(ctx, &op.address(ctx), &op.address_form(ctx)),
)]
pub struct DbgAssignOp;

/// Marks where a source label is.
#[def_op(
    name = "llvm.dbg_label",
    class(Record),
    ins(
        /// The `DILabel`.
        label: Attr<MdRefAttr>,
    ),
    traits(WeakUses),
    format(struct($label, $location)),
    syntax(ll: "#dbg_label" "(" $label "," $location ")"),
    syntax(intrinsic_form: "call void @llvm.dbg.label(metadata" $label "), !dbg" $location),
    data(DebugIntrinsic { name: "llvm.dbg.label", arguments: 1 }),
    builders(new(label, location)),
)]
pub struct DbgLabelOp;

/// Makes a node, a string or a value an argument of type `metadata`, which intrinsics take.
/// Like a constant, it is written at its uses in `.ll`.
#[def_op(
    name = "llvm.metadata_as_value",
    class(Wrapping),
    outs(res: Exactly<Metadata>),
    traits(Pure),
    format(($form^)? "(" $values ")"),
    syntax(ll: custom<MdValues>(typed($values), $form)),
    builders(new(values, form)),
)]
pub struct MetadataAsValueOp;

impl DbgDeclareOp {
    /// An unlinked record which says that the variable now holds `value`, for when it leaves memory.
    pub fn to_value(&self, ctx: &mut Context, value: Value) -> DbgValueOp {
        let record = DbgValueOp::new(ctx, vec![value], self.variable(ctx), self.expression(ctx), self.location(ctx));
        let location = self.get_operation().deref(ctx).loc().clone();
        record.get_operation().deref_mut(ctx).set_loc(location);
        record
    }
}
