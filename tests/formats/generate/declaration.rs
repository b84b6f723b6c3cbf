//! Random ops, types and attributes, as source text.

use fastrand::Rng;

use crate::format::{self, Mention, Presence};
use Presence::{Defaulted, Flag, List, Optional, Required};

/// An op's fields: the key that declares one, its shape, and how it may be absent.
const FIELDS: [(&str, &str, Presence); 30] = [
    ("ins", "AnyType", Required),
    ("ins", "I32", Required),
    ("ins", "Optional<AnyType>", Optional),
    ("ins", "Optional<I32>", Optional),
    ("ins", "Variadic<AnyType>", List),
    ("ins", "Variadic<I32>", List),
    ("ins", "Variadic<Variadic<AnyType>>", List),
    ("ins", "Flag", Flag),
    ("ins", "Flag", Flag),
    ("ins", "Attr<I32Attr>", Required),
    ("ins", "Attr<U32Attr> = 1", Defaulted),
    ("ins", "Optional<Attr<StringAttr>>", Optional),
    ("ins", "Optional<Attr<TypeAttr>>", Optional),
    ("ins", "Optional<Attr<IdentifierAttr>>", Optional),
    ("ins", "AnyAttr", Required),
    ("ins", "Optional<SymbolName>", Optional),
    ("ins", "Attr<Mode> = Mode::Fast", Defaulted),
    ("ins", "Optional<Attr<Access>>", Optional),
    ("ins", "Attr<Sizes>", List),
    ("ins", "Attr<Sizes> = Vec::new()", List),
    ("ins", "Optional<Attr<Mark>>", Optional),
    ("outs", "AnyType", Required),
    ("outs", "Optional<AnyType>", Optional),
    ("outs", "Variadic<AnyType>", List),
    ("regions", "Region", Required),
    ("regions", "Optional<Region>", Optional),
    ("regions", "Variadic<Region>", List),
    ("successors", "Successor(@)", Required),
    ("successors", "Optional<Successor>", Optional),
    ("successors", "Variadic<Successor(@)>", List),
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

fn op(dialect: &str, rng: &mut Rng) -> String {
    let fields: Vec<_> = NAMES[..rng.usize(1..=4)].iter().map(|name| (name, rng.choice(FIELDS).unwrap())).collect();
    let (mut keys, mut mentions) = (format!("name = \"{dialect}.op\""), Vec::new());
    for key in ["ins", "outs", "regions", "successors"] {
        let mut declared = Vec::new();
        for &(name, (_, shape, presence)) in fields.iter().filter(|field| field.1.0 == key) {
            declared.push(format!("{name}: {}", shape.replace('@', &format!("{name}_operands"))));
            let is_operand =
                key == "ins" && (shape.contains("AnyType") || shape.ends_with("I32") || shape.contains("I32>"));
            let is_attr = key == "ins" && !is_operand;
            let shown: &[&str] = match rng.u8(..6) {
                _ if key == "outs" => &["type(@)"],
                0 if is_operand => &["typed(@)"],
                1 if is_operand => &["@", "type(@)"],
                0 if presence == Flag => &["value(@)"],
                0 if is_attr && presence != List => &["qualified(@)"],
                1 if is_attr => &[],
                _ => &["@"],
            };
            let mention =
                |shown: &&str| Mention { text: shown.replace('@', &format!("${name}")), presence, has_key: is_attr };
            mentions.extend(shown.iter().map(mention));
        }
        if !declared.is_empty() {
            keys += &format!(", {key}({})", declared.join(", "));
        }
    }
    if rng.u8(..8) > 0 {
        let dictionary = ["attr-dict", "attr-dict(\"to\")", "attr-dict(always)"].get(rng.usize(..12));
        mentions.extend(dictionary.map(|text| Mention { text: text.to_string(), presence: Required, has_key: false }));
        keys += &format!(", format({})", format::random(mentions, rng));
    }
    format!("#[def_op({keys})] pub struct Op;")
}

/// The fields of a struct or case, and a format for them.
fn variant(choices: &[(&str, &str, Presence)], rng: &mut Rng) -> (String, String) {
    let params: Vec<_> = NAMES[..rng.usize(1..=3)].iter().map(|name| (name, rng.choice(choices).unwrap())).collect();
    let fields: String = params.iter().map(|(name, (helper, ty, _))| format!("{helper} {name}: {ty}, ")).collect();
    let mentions =
        params.iter().map(|(name, param)| Mention { text: format!("${name}"), presence: param.2, has_key: true });
    (fields, format::random(mentions.collect(), rng))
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
