//! A reference as JSON.

use alloc::format;
use alloc::string::String;

use serde_json::{Value, json};

use super::{FieldInfo, Item, Reference};

impl Reference {
    /// The reference as a JSON object. Its members are named like the fields of this module's structs.
    pub fn json(&self) -> String {
        let dialects: Value = self.dialects.iter().map(|it| json!({ "name": it.name, "doc": it.doc })).collect();
        format!("{:#}\n", json!({ "dialects": dialects, "items": self.items.iter().map(item).collect::<Value>() }))
    }
}

fn item(it: &Item) -> Value {
    json!({
        "kind": it.kind,
        "dialect": it.dialect,
        "name": it.name,
        "rust_name": it.rust_name,
        "doc": it.doc,
        "fields": it.fields.iter().map(field).collect::<Value>(),
        "traits": it.traits,
        "rules": it.rules,
        "interfaces": it.interfaces,
        "syntaxes": it.syntaxes.iter().copied().collect::<Value>(),
        "cases": it.cases.iter().map(item).collect::<Value>(),
        "example": it.example,
    })
}

fn field(it: &FieldInfo) -> Value {
    json!({
        "name": it.name,
        "kind": it.kind,
        "arity": format!("{:?}", it.arity).to_lowercase(),
        "accepts": it.accepts,
        "key": it.key,
        "default": it.default,
        "doc": it.doc,
    })
}
