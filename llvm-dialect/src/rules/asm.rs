//! The constraint string of inline assembly, against the call that runs it.

use pliron::{
    context::{Context, Ptr},
    operation::Operation,
    result::Result,
    r#type::{TypeHandle, Typed},
};

use super::require;
use crate::{
    op_interfaces::{CallDetails, TerminatorValue},
    types::{StructType, TypeKind},
};

/// What one constraint describes.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Output,
    Input,
    Label,
    Clobber,
}

/// The role of one constraint and whether it goes through memory, or `None` if it is malformed.
/// An input may be tied to one of the `outputs` before it.
fn parse(constraint: &str, outputs: usize) -> Option<(Role, bool)> {
    let (role, rest) = match constraint.split_at_checked(1).unwrap_or_default() {
        ("~", rest) => (Role::Clobber, rest.starts_with('{').then_some(rest)?),
        ("=", rest) => (Role::Output, rest),
        ("!", rest) => (Role::Label, rest),
        _ => (Role::Input, constraint),
    };
    let indirect = rest.starts_with('*');
    let rest = &rest[usize::from(indirect)..];
    let mut codes = rest.trim_start_matches(['&', '%']);
    if codes.is_empty() || codes.starts_with(['#', '*']) || (rest.starts_with('&') && role != Role::Output) {
        return None;
    }
    while let Some(first) = codes.chars().next() {
        let length = match first {
            '{' => codes.find('}')? + 1,
            '0'..='9' => {
                let digits = codes.find(|c: char| !c.is_ascii_digit()).unwrap_or(codes.len());
                (role == Role::Input && codes[..digits].parse::<usize>().ok()? < outputs).then_some(digits)?
            }
            '^' => 3,
            '@' => 2 + codes[1..].chars().next()?.to_digit(10).unwrap_or(0) as usize,
            _ => first.len_utf8(),
        };
        codes = codes.get(length..).unwrap_or_default();
    }
    Some((role, indirect))
}

pub(super) fn check(
    ctx: &Context,
    op: Ptr<Operation>,
    constraints: &str,
    result: TypeHandle,
    call: &CallDetails,
) -> Result<()> {
    let (mut outputs, mut results, mut args, mut labels) = (0, 0, 0, 0);
    let mut last = Role::Output;
    for constraint in constraints.split(',').filter(|_| !constraints.is_empty()) {
        let Some((role, indirect)) = parse(constraint, outputs) else {
            return pliron::verify_err_noloc!("the constraint `{}` is malformed", constraint);
        };
        let in_order = if role == Role::Output { last == Role::Output } else { last != Role::Clobber || role == last };
        require!(in_order, "constraints go outputs first and clobbers last, but `{constraint}` is late");
        last = role;
        outputs += usize::from(role == Role::Output);
        match role {
            Role::Output if !indirect => results += 1,
            Role::Label => labels += 1,
            Role::Clobber => {}
            Role::Output | Role::Input => {
                let is_pointer = call
                    .args
                    .get(args)
                    .is_none_or(|arg| matches!(TypeKind::of(ctx, arg.get_type(ctx)), TypeKind::Pointer(_)));
                require!(!indirect || is_pointer, "the indirect constraint `{constraint}` needs a pointer");
                require!(
                    indirect == call.param_attrs.param(args).is_set("elementtype"),
                    "argument {args} needs `elementtype` exactly if its constraint `{constraint}` is indirect"
                );
                args += 1;
            }
        }
    }
    require!(args == call.args.len(), "the constraints take {args} arguments, found {}", call.args.len());
    let fits = match (results, result.deref(ctx).downcast_ref::<StructType>()) {
        (0, _) => matches!(TypeKind::of(ctx, result), TypeKind::Void),
        (1, fields) => fields.is_none(),
        (_, fields) => fields.is_some_and(|fields| fields.field_types().len() == results),
    };
    require!(fits, "the result type does not fit the {results} outputs of the constraints");
    let jumps = TerminatorValue::of(ctx, op).is_some_and(|value| !value.first_edge_only);
    let dests = if jumps { op.deref(ctx).get_num_successors() - 1 } else { 0 };
    require!(labels == dests, "the constraints name {labels} labels, found {dests} indirect destinations");
    Ok(())
}
