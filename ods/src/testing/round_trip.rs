//! Checks that what is printed reads back as the same thing.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use pliron::attribute::{AttrObj, verify_attr};
use pliron::builtin::attributes::BoolAttr;
use pliron::builtin::ops::ModuleOp;
use pliron::combine::{Parser, eof};
use pliron::context::{Context, Ptr};
use pliron::irbuild::cloning::IrMapping;
use pliron::irbuild::equivalence::{EqResult, IGNORE_LOC_NAMES, operation_eq};
use pliron::irfmt::parsers::{attr_parser, spaced, type_parser};
use pliron::op::Op;
use pliron::operation::Operation;
use pliron::parsable::parse_from_str;
use pliron::printable::Printable;
use pliron::result::Result;
use pliron::r#type::{TypeHandle, verify_type};

use super::random::Random;
use super::{Tried, occurrences, shown, unwinding, verified};
use crate::constraint::Fields;
use crate::ir::view::View;
use crate::{Field, OpDef, RecordDef, RecordKind, Syntax};

/// A syntax besides pliron text that instances must survive.
///
/// What it writes must read back, with the same attributes and types on each instance that has a form
/// in it, and must then be stable. The ops around an instance may change.
pub trait FurtherSyntax {
    /// The syntax that declarations name.
    fn syntax(&self) -> &'static Syntax;

    /// Writes a module that verifies. An error says that this instance has no form in the syntax, so
    /// another is tried; it is a failure only if no instance has one.
    fn write(&self, ctx: &Context, module: ModuleOp) -> Result<String>;

    /// Reads a module.
    fn read(&self, ctx: &mut Context, text: &str) -> Result<ModuleOp>;

    /// Whether the field may read back otherwise than it was written, as a default that the reader fills in does.
    fn may_change(&self, _op: &OpDef, _field: &Field) -> bool {
        false
    }

    /// Modules in this syntax that may use the op. Each one that does is tested as an instance.
    fn examples(&self, _op: &OpDef) -> Vec<&str> {
        Vec::new()
    }
}

pub fn parse_type(ctx: &mut Context, text: &str) -> Tried<TypeHandle> {
    let parsed = parse_from_str(spaced(type_parser()).skip(eof()), ctx, text);
    shown(ctx, parsed)
}

pub fn parse_attr(ctx: &mut Context, text: &str) -> Tried<AttrObj> {
    let parsed = parse_from_str(spaced(attr_parser()).skip(eof()), ctx, text);
    shown(ctx, parsed)
}

pub fn parse_module(ctx: &mut Context, text: &str) -> Tried<ModuleOp> {
    let parsed = parse_from_str(spaced(Operation::top_level_parser()).skip(eof()), ctx, text);
    Operation::get_op(shown(ctx, parsed)?, ctx).ok_or_else(|| "expected a `builtin.module`".into())
}

/// Tests one value of a type or attribute, and says whether the attempt gave a valid one.
pub fn random_record(random: &mut Random, def: &RecordDef) -> Tried<bool> {
    match def.kind {
        RecordKind::Type { read, .. } => {
            let valid = |ctx: &Context, ty: TypeHandle| shown(ctx, verify_type(&*ty.deref(ctx), ctx)).map(|()| ty);
            let ty = random.draw(|random| random.read(read).and_then(|ty| valid(&random.ctx, ty)));
            ty.map_or(Ok(false), |ty| reads_back(&mut random.ctx, &ty, parse_type).map(|()| true))
        }
        RecordKind::Attribute { read, .. } => {
            let valid = |ctx: &Context, attr: AttrObj| shown(ctx, verify_attr(&*attr, ctx)).map(|()| attr);
            let attr = random.draw(|random| random.read(read).and_then(|attr| valid(&random.ctx, attr)));
            attr.map_or(Ok(false), |attr| reads_back(&mut random.ctx, &attr, parse_attr).map(|()| true))
        }
        RecordKind::Param => Ok(false),
    }
}

fn reads_back<T: Printable + PartialEq>(
    ctx: &mut Context,
    value: &T,
    parse: fn(&mut Context, &str) -> Tried<T>,
) -> Tried<()> {
    let text = value.disp(ctx).to_string();
    let again = parse(ctx, &text).map_err(|error| format!("`{text}` does not parse: {error}"))?;
    if again == *value { Ok(()) } else { Err(format!("`{text}` reads back as another value, `{}`", again.disp(ctx))) }
}

/// Runs `check` on `text`, and shows the text with any fault.
fn on_text(text: &str, check: impl FnOnce() -> Tried<()>) -> Tried<()> {
    unwinding(check).and_then(|checked| checked).map_err(|problem| format!("{problem}\nin this text:\n{text}"))
}

pub fn in_pliron_text(ctx: &mut Context, module: ModuleOp) -> Tried<()> {
    let text = module.get_operation().disp(ctx).to_string();
    on_text(&text, || {
        let again = parse_module(ctx, &text).map_err(|error| format!("it does not parse: {error}"))?;
        verified(ctx, again).map_err(|error| format!("it does not verify once it is read back: {error}"))?;
        match operation_eq(ctx, &mut IrMapping::new(), module.get_operation(), again.get_operation(), &IGNORE_LOC_NAMES)
        {
            EqResult::Eq => {
                Operation::erase(again.get_operation(), ctx);
                Ok(())
            }
            difference => Err(format!("it reads back as another op: {}", difference.disp(ctx))),
        }
    })
}

pub fn with_undeclared_attribute(ctx: &mut Context, module: ModuleOp, op: Ptr<Operation>) -> Tried<()> {
    let key = pliron::ident!("ods_testing_mark");
    op.deref_mut(ctx).attributes.set(key.clone(), BoolAttr::new(true));
    in_pliron_text(ctx, module)?;
    op.deref_mut(ctx).attributes.0.remove(&key);
    Ok(())
}

pub fn in_further_syntax(
    ctx: &mut Context,
    further: &dyn FurtherSyntax,
    module: ModuleOp,
    text: &str,
    def: &'static OpDef,
) -> Tried<()> {
    let trip = |ctx: &mut Context, text: &str| {
        let read = further.read(ctx, text);
        let read = shown(ctx, read).map_err(|error| format!("it does not parse: {error}"))?;
        verified(ctx, read).map_err(|error| format!("it does not verify once it is read back: {error}"))?;
        let written = shown(ctx, further.write(ctx, read));
        written.map(|text| (read, text)).map_err(|error| format!("it cannot be written once it is read back: {error}"))
    };
    on_text(text, || {
        let (again, settled) = trip(ctx, text)?;
        if def.format(further.syntax()).is_some() {
            let [before, after] = [module, again].map(|module| occurrences(ctx, module.get_operation(), def));
            if before.len() != after.len() {
                return Err(format!("it was written {} time(s), but read back {}", before.len(), after.len()));
            }
            before.into_iter().zip(after).try_for_each(|ops| same_fields(ctx, further, def, ops))?;
        }
        if settled != text && trip(ctx, &settled)?.1 != settled {
            return Err("its text changes on every trip".into());
        }
        Ok(())
    })
}

fn same_fields(
    ctx: &Context,
    further: &dyn FurtherSyntax,
    def: &'static OpDef,
    (before, after): (Ptr<Operation>, Ptr<Operation>),
) -> Tried<()> {
    let ops = [before.deref(ctx), after.deref(ctx)];
    let (old, new) = (View::new(ctx, def, &ops[0])?, View::new(ctx, def, &ops[1])?);
    for (index, field) in def.indexed().filter(|(_, field)| !further.may_change(def, field)) {
        let contents = |view: &View| match field.attr() {
            Some(_) => (0, None, view.with_attr(index, pliron::dyn_clone::clone_box)),
            None => (view.count(index), field.constraint().and_then(|_| view.types(index)), None),
        };
        if contents(&old) != contents(&new) {
            return Err(format!("`{}` changes: {} reads back as {}", field.name, before.disp(ctx), after.disp(ctx)));
        }
    }
    Ok(())
}
