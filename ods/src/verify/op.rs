//! Holds one op against its declaration.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use pliron::context::{Context, Ptr};
use pliron::linked_list::ContainsLinkedList;
use pliron::location::Location;
use pliron::op::Op;
use pliron::operation::Operation;
use pliron::printable::Printable;
use pliron::result::{Error, Result, StringError};
use pliron::r#type::{TypeHandle, Typed};
use pliron::verify_error;

use crate::constraint::{Expected, Fields, Violation};
use crate::ir::view::View;
use crate::registry::REGISTRY;
use crate::{Arity, AttrField, BlockTest, Constraint, Kind, OpDef, OpRef, RegionDef, Trait, type_of};

type Checked = core::result::Result<(), String>;

/// A type as messages show it: as in pliron text, with integers as plain `i32`.
pub fn show_type(ctx: &Context, ty: TypeHandle) -> String {
    ty.disp(ctx).to_string().replace("builtin.integer ", "").trim_end().into()
}

fn show_types(ctx: &Context, types: &[TypeHandle]) -> String {
    types.iter().map(|ty| show_type(ctx, *ty)).collect::<Vec<_>>().join(", ")
}

pub(crate) fn any_of_ops(kinds: &[OpRef]) -> String {
    kinds.iter().map(|kind| format!("a `{}`", kind.id())).collect::<Vec<_>>().join(" or ")
}

#[cold]
pub(crate) fn located(def: &OpDef, op: &Operation, problem: String) -> Error {
    verify_error!(op.loc(), StringError(format!("`{}`: {problem}", def.name)))
}

/// Gives `location` to an error that has none.
#[cold]
pub fn locate_error(mut error: Error, location: &Location) -> Error {
    if error.loc.is_unknown() {
        error.loc = location.clone();
    }
    error
}

/// Verifies `op` without what is nested in it, and without regard to dominance.
pub fn verify_op_alone(op: Ptr<Operation>, ctx: &Context) -> Result<()> {
    let op = Operation::get_op_dyn(op, ctx);
    op.verify_interfaces(ctx)?;
    op.verify(ctx)
}

/// A declared op's `Op::verify_interfaces`: its shape comes before any interface's check.
pub fn verify_declared(op: &dyn Op, def: &'static OpDef, ctx: &Context) -> Result<()> {
    verify_shape(ctx, def, &op.get_operation().deref(ctx))?;
    let verifiers = REGISTRY.ops.get(&def.concrete.1).map(|entry| entry.interface_verifiers());
    verifiers.unwrap_or_default().iter().try_for_each(|verify| verify(op, ctx))
}

/// A declared op's `Verify::verify`.
#[inline]
pub fn verify_custom(ctx: &Context, def: &OpDef, op: Ptr<Operation>) -> Result<()> {
    def.verifiers
        .iter()
        .try_for_each(|verify| verify(op, ctx))
        .map_err(|error| locate_error(error, op.deref(ctx).loc()))
}

#[inline]
pub(super) fn verify_shape(ctx: &Context, def: &'static OpDef, op: &Operation) -> Result<()> {
    let checked = match &View::new(ctx, def, op) {
        Ok(view) => check(view),
        Err(problem) => Err(problem.clone()),
    };
    checked.map_err(|problem| located(def, op, problem))
}

fn check(view: &View) -> Checked {
    // Constraints read attributes and regions, so those come first.
    for (index, field) in view.def.indexed() {
        match field.kind {
            Kind::Attribute(attr) => check_attr(view, index, attr)?,
            Kind::Region(region) => check_region(view, index, region)?,
            Kind::Successor(forwarded, tests) => check_successors(view, index, forwarded, tests)?,
            Kind::Argument(..) | Kind::Yield(..) => drop(view.region_values(index)?),
            Kind::Operand(_) | Kind::Result(_) => {}
        }
    }
    for (index, field) in view.def.indexed() {
        match field.constraint() {
            None | Some(Constraint::Any) => {}
            Some(constraint) if field.arity == Arity::One => {
                // A field of one value has none only while its region has no block.
                if let Some(ty) = view.ty(index).filter(|&ty| !plainly_holds(view, constraint, ty)) {
                    check_types(view, index, constraint, &[ty])?;
                }
            }
            Some(constraint) => {
                if let Some(types) = view.types(index) {
                    check_types(view, index, constraint, &types)?;
                }
            }
        }
    }
    view.def.traits.iter().try_for_each(|declared| check_trait(view, declared))
}

/// The commonest constraints, without the cost of explaining a failure.
#[inline]
fn plainly_holds(view: &View, constraint: &Constraint, ty: TypeHandle) -> bool {
    match *constraint {
        Constraint::Test(_, test) | Constraint::Kind(_, test) => test(view.ctx, ty),
        Constraint::Same(twin) => !view.is_list(twin) && view.ty(twin) == Some(ty),
        _ => false,
    }
}

#[inline]
fn check_attr(view: &View, index: u8, attr: &AttrField) -> Checked {
    let field = view.def.at(index);
    let Some(stored) = view.stored(index) else {
        return if field.arity == Arity::One { Err(format!("attribute `{}` is missing", field.name)) } else { Ok(()) };
    };
    let wanted = match (attr.def.accepts)(view.ctx, &**stored) {
        false => attr.def.describe(),
        true => match attr.checks.iter().find(|check| !(check.holds)(view.ctx, stored)) {
            Some(check) => (check.describe)(),
            None => return Ok(()),
        },
    };
    Err(format!("attribute `{}` must be {wanted}, found {}", field.name, stored.disp(view.ctx)))
}

#[inline]
fn check_types(view: &View, index: u8, constraint: &'static Constraint, types: &[TypeHandle]) -> Checked {
    constraint.check(view, types).map_err(|violation| explain(view, index, violation, types))
}

#[cold]
fn explain(view: &View, index: u8, Violation { constraint, item }: Violation, types: &[TypeHandle]) -> String {
    let (ctx, field) = (view.ctx, view.def.at(index));
    let words = constraint.describe(view.def.fields);
    let subject = format!("{} `{}`", field.kind.noun(), field.name);
    let expected = constraint.expected(view);
    let Some(item) = item else {
        return match expected {
            Expected::List(list, _) => {
                format!("{subject} must have {words} ({}), found ({})", show_types(ctx, &list), show_types(ctx, types))
            }
            _ => format!("{subject} must have {words}, but there is no such type"),
        };
    };
    let subject = if matches!(field.arity, Arity::Variadic | Arity::Nested) {
        format!("item {item} of {subject}")
    } else {
        subject
    };
    let found = show_type(ctx, types[item]);
    match (constraint, expected.item(item)) {
        (Constraint::Integer(..) | Constraint::Fixed(..), _) | (_, None) => {
            format!("{subject} must be {words}, found {found}")
        }
        (_, Some(expected)) => format!("{subject} must have {words} ({}), found {found}", show_type(ctx, expected)),
    }
}

fn check_region(view: &View, index: u8, declared: &RegionDef) -> Checked {
    let (ctx, name) = (view.ctx, view.def.at(index).name);
    let (min, max) = declared.blocks;
    for region in view.range(index).map(|region| view.op.get_region(region)) {
        let blocks = || region.deref(ctx).iter(ctx);
        let enough_to_tell = if max == u32::MAX { min } else { max + 1 };
        if !(min..=max).contains(&(blocks().take(enough_to_tell as usize).count() as u32)) {
            let wanted = match max {
                u32::MAX => format!("at least {min}"),
                _ if min == max => format!("{min}"),
                _ => format!("{min} to {max}"),
            };
            return Err(format!("region `{name}` must have {wanted} block(s), found {}", blocks().count()));
        }
    }
    let Some((_, last)) = view.end_blocks(index) else { return Ok(()) };
    if let Some(terminator) = declared.terminator {
        let found = last.deref(ctx).get_tail();
        if !found.is_some_and(|found| terminator.matches(ctx, found)) {
            let found = found.map_or("an empty block".into(), |found| format!("`{}`", Operation::get_opid(found, ctx)));
            return Err(format!("region `{name}` must end in `{}`, found {found}", terminator.id()));
        }
    }
    // `args()` and `yields()` have no field whose check would count the values.
    for (is_declared, arguments, noun) in
        [(declared.has_args, true, "entry arguments"), (declared.has_yields, false, "yielded values")]
    {
        let has_field = view.def.fields.iter().any(|field| match field.kind {
            Kind::Argument(region, _) => arguments && region == index,
            Kind::Yield(region, _) => !arguments && region == index,
            _ => false,
        });
        if is_declared
            && !has_field
            && let Some(values @ [_, ..]) = view.boundary_values(index, arguments).as_deref()
        {
            return Err(format!("region `{name}` must have no {noun}, found {}", values.len()));
        }
    }
    Ok(())
}

fn check_successors(view: &View, index: u8, forwarded: Option<u8>, tests: &[BlockTest]) -> Checked {
    let (ctx, field) = (view.ctx, view.def.at(index));
    let (name, count) = (field.name, view.count(index));
    if let Some(operands) = forwarded
        && !view.forwards_evenly(index, operands)
    {
        return Err(format!("successor `{name}` has {count} block(s), but operands for {}", view.count(operands)));
    }
    for (item, block) in view.range(index).map(|successor| view.op.get_successor(successor)).enumerate() {
        if let Some(test) = tests.iter().find(|test| !(test.holds)(ctx, block)) {
            return Err(format!("successor `{name}` must be {}", test.words));
        }
        let block = block.deref(ctx);
        let passed = || view.forwarded(index, item).map(|operand| type_of(ctx, view.op.get_operand(operand)));
        let taken = || block.arguments().map(|argument| argument.get_type(ctx));
        if !passed().eq(taken()) {
            let (taken, passed) =
                (show_types(ctx, &taken().collect::<Vec<_>>()), show_types(ctx, &passed().collect::<Vec<_>>()));
            return Err(format!("successor `{name}` takes ({taken}), but is passed ({passed})"));
        }
    }
    Ok(())
}

#[inline]
fn check_trait(view: &View, declared: &Trait) -> Checked {
    match *declared {
        Trait::HasParent(kinds) => match view.op.get_parent_op(view.ctx) {
            Some(parent) if !kinds.iter().any(|kind| kind.matches(view.ctx, parent)) => Err(format!(
                "must be directly inside {}, found `{}`",
                any_of_ops(kinds),
                Operation::get_opid(parent, view.ctx)
            )),
            _ => Ok(()),
        },
        _ => view.check_rule(declared),
    }
}

/// What a format relies on, so the printer asks too.
impl View<'_> {
    #[inline]
    pub(crate) fn check_rule(&self, rule: &Trait) -> Checked {
        if !matches!(rule, Trait::SameLength(..) | Trait::Implies(..)) {
            return Ok(());
        }
        check_rule(rule, &|field| self.def.at(field).name, &|field| self.count(field), &|field| self.is_present(field))
    }

    /// Whether every forwarded operand has a block to go to.
    pub(crate) fn forwards_evenly(&self, successor: u8, operands: u8) -> bool {
        let count = self.count(successor);
        (self.def.at(successor).arity != Arity::Variadic && count > 0) || self.count(operands) == count
    }
}

/// Checks a rule between two fields of an op, or two parameters.
pub(crate) fn check_rule(
    rule: &Trait,
    name: &dyn Fn(u8) -> &'static str,
    count: &dyn Fn(u8) -> usize,
    is_present: &dyn Fn(u8) -> bool,
) -> Checked {
    match *rule {
        Trait::SameLength(a, b) if count(a) != count(b) => {
            Err(format!("`{}` must have as many items as `{}` ({}), found {}", name(b), name(a), count(a), count(b)))
        }
        Trait::Implies((a, a_present), (b, b_present)) if is_present(a) == a_present && is_present(b) != b_present => {
            let state = |present| if present { "present" } else { "absent" };
            Err(format!("`{}` must be {} when `{}` is {}", name(b), state(b_present), name(a), state(a_present)))
        }
        _ => Ok(()),
    }
}
