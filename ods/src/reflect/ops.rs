//! An op's description in words.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use pliron::context::Context;

use super::{FieldInfo, Item, named, syntaxes};
use crate::syntax::pliron_text::show;
use crate::verify::any_of_ops;
use crate::{AttrField, Field, Kind, OpDef, RegionDef, Trait};

pub fn item(ctx: &Context, def: &'static OpDef) -> Item {
    Item {
        fields: def.fields.iter().map(|field| field_info(ctx, def, field)).collect(),
        traits: def.traits.iter().filter_map(|listed| spelling(def, *listed)).collect(),
        rules: def.traits.iter().filter_map(|listed| rule(def, *listed)).collect(),
        interfaces: def.interfaces.to_vec(),
        syntaxes: syntaxes(def.formats),
        example: def.example,
        ..named("op", def.name, def.rust_name, def.doc)
    }
}

fn field_info(ctx: &Context, def: &OpDef, field: &'static Field) -> FieldInfo {
    let accepts = match field.kind {
        Kind::Operand(constraint) | Kind::Result(constraint) => constraint.describe(def.fields),
        Kind::Argument(region, constraint) | Kind::Yield(region, constraint) => {
            format!("{}, in `{}`", constraint.describe(def.fields), def.at(region).name)
        }
        Kind::Attribute(attr) => attribute(attr),
        Kind::Region(declared) => region(declared),
        Kind::Successor(forwarded, tests) => {
            let passed = forwarded.map(|operands| format!("passed `{}`", def.at(operands).name));
            let parts = tests.iter().map(|test| test.words.into()).chain(passed);
            ["a block".into()].into_iter().chain(parts).collect::<Vec<String>>().join(", ")
        }
    };
    let default = field.attr().and_then(|attr| {
        let default = attr.default?(ctx);
        Some(show(ctx, &|writer| (attr.def.write)(&*default, writer)).trim().into())
    });
    let key = field.attr().map(|attr| attr.key.as_ref());
    FieldInfo { name: field.name, kind: field.kind.noun(), arity: field.arity, accepts, key, default, doc: field.doc }
}

fn attribute(attr: &AttrField) -> String {
    let kind = match attr.symbol_of {
        Some([]) => "the name of any symbol".into(),
        Some(kinds) => format!("the name of {}", any_of_ops(kinds)),
        None => attr.def.describe(),
    };
    [kind].into_iter().chain(attr.checks.iter().map(|check| (check.describe)())).collect::<Vec<_>>().join(", ")
}

fn region(declared: &RegionDef) -> String {
    let blocks = match declared.blocks {
        (0, u32::MAX) => "any number of blocks".into(),
        (1, 1) => "one block".into(),
        (min, u32::MAX) => format!("{min} or more blocks"),
        (min, max) if min == max => format!("{min} blocks"),
        (min, max) => format!("{min} to {max} blocks"),
    };
    let implied = if declared.is_terminator_implicit { ", which is implied" } else { "" };
    let terminator = declared.terminator.map(|kind| format!(", ending in `{}`{implied}", kind.id()));
    blocks + &terminator.unwrap_or_default()
}

fn spelling(def: &OpDef, listed: Trait) -> Option<String> {
    let on =
        |name: &str, field: Option<u8>| field.map_or(name.into(), |field| format!("{name}<{}>", def.at(field).name));
    Some(match listed {
        Trait::SameLength(..) | Trait::Implies(..) => return None,
        Trait::HasParent(kinds) => {
            format!("HasParent<{}>", kinds.iter().map(|kind| format!("{}", kind.id())).collect::<Vec<_>>().join(", "))
        }
        Trait::Reads(field) => on("Reads", field),
        Trait::Writes(field) => on("Writes", field),
        Trait::Allocates(field) => on("Allocates", field),
        Trait::Frees(field) => on("Frees", field),
        Trait::SideEffectsIf(field) => on("SideEffectsIf", Some(field)),
        plain => format!("{plain:?}"),
    })
}

fn rule(def: &OpDef, listed: Trait) -> Option<String> {
    let name = |field: u8| def.at(field).name;
    let state = |is_present| if is_present { "present" } else { "absent" };
    match listed {
        Trait::SameLength(a, b) => Some(format!("`{}` has as many items as `{}`", name(b), name(a))),
        Trait::Implies((a, when), (b, then)) => {
            Some(format!("`{}` is {} when `{}` is {}", name(b), state(then), name(a), state(when)))
        }
        _ => None,
    }
}
