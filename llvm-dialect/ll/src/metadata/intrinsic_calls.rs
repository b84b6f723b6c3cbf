//! Calls of `llvm.dbg.*`, which are how LLVM spelled debug records before version 19.

use llvm_dialect::{metadata::*, names, ops::*};
use pliron::{
    context::{Context, Ptr},
    input_err,
    op::Op,
    operation::Operation,
    result::Result,
    utils::table::ISet,
    value::Value,
};

/// What a `metadata` argument wraps.
type Wrapped = (Vec<Value>, MdValueAttr);

/// A call that says all that its record needs.
struct Call {
    op: Ptr<Operation>,
    kind: Kind,
    /// The arguments that are values, and those that are nodes.
    values: Vec<Wrapped>,
    nodes: Vec<MdNodeId>,
    location: MdNodeId,
}

#[derive(Clone, Copy)]
enum Kind {
    Value,
    Declare,
    Assign,
    Label,
}

/// Replaces the calls that `arguments` are passed to by records. LLVM refuses a module that has both,
/// so if one call cannot be replaced, none is.
pub(super) fn into_records(ctx: &mut Context, arguments: &[Ptr<Operation>], has_records: bool) -> Result<()> {
    let users = arguments.iter().flat_map(|argument| argument.deref(ctx).get_result(0).uses(ctx));
    let users: ISet<_> = users.map(|used| used.user_op()).collect();
    if has_records && let Some(&call) = users.iter().find(|&&op| debug_intrinsic(ctx, op).is_some()) {
        return input_err!(call.deref(ctx).loc().clone(), "a module with `#dbg_` records cannot call `llvm.dbg.*`");
    }
    let calls = users.into_iter().filter_map(|op| Some(Call::new(ctx, op, &debug_intrinsic(ctx, op)?)));
    for call in calls.collect::<Option<Vec<_>>>().unwrap_or_default() {
        call.replace(ctx);
    }
    Ok(())
}

/// The rest of the callee's name, if `op` calls `llvm.dbg.*`.
fn debug_intrinsic(ctx: &Context, op: Ptr<Operation>) -> Option<Vec<u8>> {
    let name = match Operation::get_op::<CallOp>(op, ctx) {
        Some(call) => names::decode(&call.callee_name(ctx)?).into_owned(),
        None => Operation::get_op::<CallIntrinsicOp>(op, ctx)?.intrinsic(ctx).into_bytes(),
    };
    name.strip_prefix(b"llvm.dbg.").map(<[u8]>::to_vec)
}

impl Call {
    fn new(ctx: &Context, op: Ptr<Operation>, intrinsic: &[u8]) -> Option<Self> {
        let (kind, is_value): (_, &[bool]) = match intrinsic {
            b"value" => (Kind::Value, &[true, false, false]),
            b"declare" => (Kind::Declare, &[true, false, false]),
            b"assign" => (Kind::Assign, &[true, false, false, false, true, false]),
            b"label" => (Kind::Label, &[false]),
            _ => return None,
        };
        let location =
            get_attachments(ctx, op)?.get("dbg").filter(|_| op.deref(ctx).get_num_operands() == is_value.len())?;
        let mut call = Self { op, kind, values: Vec::new(), nodes: Vec::new(), location };
        for (argument, is_value) in op.deref(ctx).operands().zip(is_value) {
            let argument = Operation::get_op::<MetadataAsValueOp>(argument.defining_op()?, ctx)?;
            match argument.form(ctx) {
                form if *is_value => call.values.push((argument.values(ctx), form)),
                MdValueAttr::Metadata(node) => call.nodes.push(node.as_node()?),
                _ => return None,
            }
        }
        Some(call)
    }

    fn replace(self, ctx: &mut Context) {
        let Self { op, kind, values, nodes, location } = self;
        let mut wrapped = values.into_iter();
        let mut next = || wrapped.next().unwrap_or((Vec::new(), MdValueAttr::Value));
        let ((values, form), (address, address_form)) = (next(), next());
        let record = match kind {
            Kind::Value => {
                DbgValueOp::new(ctx, values, nodes[0], nodes[1], location).with_form(ctx, form).get_operation()
            }
            Kind::Declare => {
                DbgDeclareOp::new(ctx, values, nodes[0], nodes[1], location).with_form(ctx, form).get_operation()
            }
            Kind::Assign => DbgAssignOp::new(ctx, values, nodes[0], nodes[1], nodes[2], address, nodes[3], location)
                .with_form(ctx, form)
                .with_address_form(ctx, address_form)
                .get_operation(),
            Kind::Label => DbgLabelOp::new(ctx, nodes[0], location).get_operation(),
        };
        record.deref_mut(ctx).set_loc(op.deref(ctx).loc().clone());
        record.insert_before(ctx, op);
        let arguments: Vec<_> = op.deref(ctx).operands().filter_map(|argument| argument.defining_op()).collect();
        for old in std::iter::once(op).chain(arguments) {
            Operation::erase(old, ctx);
        }
    }
}
