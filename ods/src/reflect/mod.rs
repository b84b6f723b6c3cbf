//! The reference of every declared op, type and attribute of the program, in words.
//!
//! ```
//! /// Negates a float.
//! #[ods::def_op(name = "demo.neg", ins(arg: AnyFloat), outs(res: TypeOf<arg>), format($arg ":" type($res)))]
//! struct NegOp;
//!
//! let reference = ods::reflect::describe(Some("demo.neg"))?;
//! assert_eq!(reference.items[0].fields[1].accepts, "the type of `arg`");
//! assert!(reference.markdown().contains("| `arg` | operand | a float |"));
//! # Ok::<(), ods::reflect::UnknownName>(())
//! ```

#[cfg(feature = "json")]
mod json;
mod markdown;
mod ops;

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt;

use pliron::context::Context;

use crate::registry::REGISTRY;
use crate::{Arity, DiscardableDef, Format, ParamDef, RecordDef, Variant};

/// Describes one op, type or attribute by its `dialect.name`, one dialect by its name, or else everything.
///
/// # Errors
/// If nothing has that name.
pub fn describe(name: Option<&str>) -> Result<Reference, UnknownName> {
    let ctx = &Context::new();
    let ops = crate::ops().into_iter().map(|def| ops::item(ctx, def));
    let types = crate::types().into_iter().map(|def| record("type", def));
    let attributes = crate::attributes().into_iter().map(|def| record("attribute", def));
    let mut discardable: Vec<Item> = REGISTRY.discardable.iter().map(|def| discardable(def)).collect();
    discardable.sort_by_key(|item| item.name);
    let mut items: Vec<Item> = ops.chain(types).chain(attributes).chain(discardable).collect();
    items.sort_by_key(|item| item.dialect);
    if let Some(name) = name {
        let is_named = |item: &Item| item.name == name || item.dialect == name;
        if !items.iter().any(is_named) {
            let own = name.rsplit('.').next().unwrap_or(name);
            let similar = items.iter().map(|item| item.name).filter(|known| !own.is_empty() && known.contains(own));
            return Err(UnknownName { name: name.into(), similar: similar.take(5).collect() });
        }
        items.retain(is_named);
    }
    let mut names: Vec<&'static str> = items.iter().map(|item| item.dialect).collect();
    names.dedup();
    names.retain(|dialect| name.is_none_or(|name| name == *dialect));
    let doc = |name| REGISTRY.dialects.get(name).map_or(String::new(), |doc| unindented(doc));
    Ok(Reference { dialects: names.into_iter().map(|name| Dialect { name, doc: doc(name) }).collect(), items })
}

/// The error of [`describe`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName {
    name: String,
    similar: Vec<&'static str>,
}

impl fmt::Display for UnknownName {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "no dialect, op, type or attribute is named `{}`", self.name)?;
        if self.similar.is_empty() { Ok(()) } else { write!(out, "; did you mean `{}`?", self.similar.join("`, `")) }
    }
}

impl core::error::Error for UnknownName {}

/// What [`describe`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reference {
    /// The dialects that are described whole, in order of name.
    pub dialects: Vec<Dialect>,
    /// The items, in order of dialect, kind and name.
    pub items: Vec<Item>,
}

/// A dialect.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Dialect {
    /// Its name.
    pub name: &'static str,
    /// The doc comment in its [`def_dialect`](crate::def_dialect).
    pub doc: String,
}

/// An op, type or attribute, or one case of an attribute.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Item {
    /// `op`, `type`, `attribute`, `discardable attribute` or `case`.
    pub kind: &'static str,
    /// The dialect's name.
    pub dialect: &'static str,
    /// `dialect.name`, a discardable attribute's key, or a case's Rust name.
    pub name: &'static str,
    /// The path of its Rust item.
    pub rust_name: &'static str,
    /// Its doc comment.
    pub doc: String,
    /// Its fields or parameters.
    pub fields: Vec<FieldInfo>,
    /// Its traits, as they are declared.
    pub traits: Vec<String>,
    /// What its traits and formats require of its fields together, in words.
    pub rules: Vec<String>,
    /// The pliron interfaces that it lists or derives.
    pub interfaces: Vec<&'static str>,
    /// The name of each syntax, with the format in it.
    pub syntaxes: Vec<(&'static str, &'static str)>,
    /// The cases of an enum.
    pub cases: Vec<Item>,
    /// pliron text that uses it.
    pub example: Option<&'static str>,
}

/// A field of an op, or a parameter of a type or attribute.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FieldInfo {
    /// Its name.
    pub name: &'static str,
    /// `operand`, `result`, `attribute`, `region`, `region argument`, `yielded value`, `successor` or `parameter`.
    pub kind: &'static str,
    /// How many items it holds.
    pub arity: Arity,
    /// Its constraints, in words.
    pub accepts: String,
    /// An attribute's key.
    pub key: Option<&'static str>,
    /// Its default: in pliron text for an op, and in Rust for a parameter.
    pub default: Option<String>,
    /// Its doc comment.
    pub doc: &'static str,
}

/// A doc comment that a `macro_rules!` gathered keeps the blank after each `///`.
fn unindented(doc: &str) -> String {
    doc.lines().map(|line| line.strip_prefix(' ').unwrap_or(line)).collect::<Vec<_>>().join("\n")
}

fn named(kind: &'static str, name: &'static str, rust_name: &'static str, doc: &str) -> Item {
    Item { kind, dialect: crate::registry::dialect_of(name), name, rust_name, doc: doc.into(), ..Item::default() }
}

fn syntaxes(formats: &[Format]) -> Vec<(&'static str, &'static str)> {
    formats.iter().map(|format| (format.syntax, format.source)).collect()
}

fn record(kind: &'static str, def: &RecordDef) -> Item {
    let item = named(kind, def.name, def.rust_name, def.doc);
    let with = |item: Item, variant: &Variant| Item {
        fields: variant.params.iter().map(parameter).collect(),
        syntaxes: syntaxes(variant.formats),
        ..item
    };
    let case = |variant: &Variant| {
        with(Item { dialect: item.dialect, ..named("case", variant.name, def.rust_name, variant.doc) }, variant)
    };
    match def.variants {
        [only] if def.rust_name.rsplit("::").next() == Some(only.name) => with(item, only),
        cases => Item { cases: cases.iter().map(case).collect(), ..item },
    }
}

fn parameter(param: &ParamDef) -> FieldInfo {
    let check = param.check.map(|describe| format!(", {}", describe())).unwrap_or_default();
    FieldInfo {
        name: param.name,
        kind: "parameter",
        arity: param.arity,
        accepts: format!("`{}`{check}", param.ty),
        key: None,
        default: param.default.map(Into::into),
        doc: param.doc,
    }
}

fn discardable(def: &'static DiscardableDef) -> Item {
    let (key, accepts) = (def.key.as_ref(), def.attr.describe());
    let value = FieldInfo {
        name: "value",
        kind: "attribute",
        arity: Arity::One,
        accepts,
        key: Some(key),
        default: None,
        doc: "",
    };
    let item = named("discardable attribute", key, def.rust_name, &unindented(def.doc));
    Item { dialect: def.dialect, fields: vec![value], ..item }
}
