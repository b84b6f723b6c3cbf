//! Random ops, types and attributes, as source text.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::formats::{self, Mention, Presence};
use Presence::{Defaulted, Flag, List, Optional, Required};

/// An op's fields: what one is, its shape, and how it may be absent.
const FIELDS: [(&str, &str, Presence); 30] = [
    ("operand", "AnyType", Required),
    ("operand", "I32", Required),
    ("operand", "Optional<AnyType>", Optional),
    ("operand", "Optional<I32>", Optional),
    ("operand", "Variadic<AnyType>", List),
    ("operand", "Variadic<I32>", List),
    ("operand", "Variadic<Variadic<AnyType>>", List),
    ("attribute", "Flag", Flag),
    ("attribute", "Flag", Flag),
    ("attribute", "Attr<I32Attr>", Required),
    ("attribute", "Attr<U32Attr> = 1", Defaulted),
    ("attribute", "Optional<Attr<StringAttr>>", Optional),
    ("attribute", "Optional<Attr<TypeAttr>>", Optional),
    ("attribute", "Optional<Attr<IdentifierAttr>>", Optional),
    ("attribute", "AnyAttr", Required),
    ("attribute", "Optional<SymbolName>", Optional),
    ("attribute", "Attr<Mode> = Mode::Fast", Defaulted),
    ("attribute", "Optional<Attr<Access>>", Optional),
    ("attribute", "Attr<Sizes>", List),
    ("attribute", "Attr<Sizes> = Vec::new()", List),
    ("attribute", "Optional<Attr<Mark>>", Optional),
    ("result", "AnyType", Required),
    ("result", "Optional<AnyType>", Optional),
    ("result", "Variadic<AnyType>", List),
    ("region", "Region", Required),
    ("region", "Optional<Region>", Optional),
    ("region", "Variadic<Region>", List),
    ("successor", "Successor(@)", Required),
    ("successor", "Optional<Successor>", Optional),
    ("successor", "Variadic<Successor(@)>", List),
];

/// The parameters of a type or attribute. `Inner` is a random `def_param`.
const PARAMS: [(&str, &str, Presence); 19] = [
    ("", "i32", Required),
    ("", "String", Required),
    ("", "Identifier", Required),
    ("", "TypeHandle", Required),
    ("", "Mode", Required),
    ("", "Bits", Required),
    ("", "bool", Flag),
    ("", "Option<u8>", Optional),
    ("", "Option<TypeHandle>", Optional),
    ("", "Option<Bits>", Optional),
    ("", "Vec<i32>", List),
    ("", "Vec<Mode>", List),
    ("#[param(default = 1)]", "u8", Defaulted),
    ("#[param(default = Bits::empty())]", "Bits", Defaulted),
    ("#[param(default = Bits::To)]", "Bits", Defaulted),
    ("", "Inner", Required),
    ("", "Option<Inner>", Optional),
    ("", "Vec<Inner>", List),
    ("", "Option<Vec<Inner>>", Optional),
];
const PLAIN_PARAMS: usize = 15;

/// Also keywords of the formats, so that flags and keys meet them.
const NAMES: [&str; 4] = ["a", "to", "c", "fast"];

pub fn random(dialect: &str, rng: &mut Rng) -> String {
    match rng.u8(..6) {
        0 => record("def_type", dialect, false, rng),
        1 => record("def_attr", dialect, rng.bool(), rng),
        _ => op(dialect, rng),
    }
}

/// The ways in which a format shows a field, with `@` for it.
fn showings(kind: &str, presence: Presence, rng: &mut Rng) -> &'static [&'static str] {
    match (kind, rng.u8(..6)) {
        ("result", _) => &["type(@)"],
        ("operand", 0 | 1) => &["typed(@)"],
        ("operand", 2 | 3) => &["@", "type(@)"],
        ("attribute", 0) if presence == Flag => &["value(@)"],
        ("attribute", 0) if presence != List => &["qualified(@)"],
        ("attribute", 1) => &[],
        _ => &["@"],
    }
}

fn op(dialect: &str, rng: &mut Rng) -> String {
    let fields: Vec<_> = NAMES[..rng.usize(1..=4)].iter().map(|name| (name, rng.choice(FIELDS).unwrap())).collect();
    let (mut declared, mut mentions) = (BTreeMap::<_, String>::new(), Vec::new());
    for (name, (kind, shape, presence)) in fields {
        let key = match kind {
            "operand" | "attribute" => "ins".into(),
            "result" => "outs".into(),
            _ => format!("{kind}s"),
        };
        *declared.entry(key).or_default() += &format!("{name}: {}, ", shape.replace('@', &format!("{name}_operands")));
        // A result whose type the format must give through the operand.
        if kind == "operand" && shape.matches('<').count() < 2 && rng.bool() {
            let same = format!("TypeOf<{name}>");
            let shape = shape.replace("AnyType", &same).replace("I32", &same);
            *declared.entry("outs".into()).or_default() += &format!("{name}_copy: {shape}, ");
        }
        mentions.extend(showings(kind, presence, rng).iter().map(|shown| Mention {
            text: shown.replace('@', &format!("${name}")),
            presence,
            has_key: kind == "attribute",
        }));
    }
    let mut keys = format!("name = \"{dialect}.op\"");
    keys.extend(declared.iter().map(|(key, fields)| format!(", {key}({fields})")));
    if rng.u8(..8) > 0 {
        let dictionary = ["attr-dict", "attr-dict(\"to\")", "attr-dict(always)"].get(rng.usize(..12));
        mentions.extend(dictionary.map(|text| Mention { text: text.to_string(), presence: Required, has_key: false }));
        keys += &format!(", format({})", formats::random(mentions, rng));
    }
    format!("#[def_op({keys})] pub struct Op;")
}

/// The fields of a struct or case, and a format for them.
fn variant(choices: &[(&str, &str, Presence)], rng: &mut Rng) -> (String, String) {
    let params: Vec<_> = NAMES[..rng.usize(1..=3)].iter().map(|name| (name, rng.choice(choices).unwrap())).collect();
    let fields: String = params.iter().map(|(name, (helper, ty, _))| format!("{helper} {name}: {ty}, ")).collect();
    let mentions =
        params.iter().map(|(name, param)| Mention { text: format!("${name}"), presence: param.2, has_key: true });
    (fields, formats::random(mentions.collect(), rng))
}

fn item(
    head: &str,
    name: &str,
    is_enum: bool,
    is_closed: bool,
    choices: &[(&str, &str, Presence)],
    rng: &mut Rng,
) -> String {
    let mut variant = || {
        let (fields, format) = variant(choices, rng);
        (fields, if is_closed { format!("format({format} \">\")") } else { format!("format({format})") })
    };
    let (fields, format) = variant();
    if !is_enum {
        return format!("#[{head}{format})] pub struct {name} {{ {fields} }}");
    }
    let (other_fields, other_format) = variant();
    format!(
        "#[{head})] pub enum {name} {{ #[{format}] One {{ {fields} }}, #[{other_format}] Two {{ {other_fields} }} }}"
    )
}

fn record(kind: &str, dialect: &str, is_enum: bool, rng: &mut Rng) -> String {
    let outer =
        item(&format!("{kind}(name = \"{dialect}.record\", "), "Record", is_enum, rng.u8(..4) > 0, &PARAMS, rng);
    if !outer.contains("Inner") {
        return outer;
    }
    format!("{} {outer}", item("def_param(", "Inner", rng.u8(..4) == 0, false, &PARAMS[..PLAIN_PARAMS], rng))
}
