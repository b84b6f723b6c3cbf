//! The tables that follow an op's own doc comment.

use super::field::{Arity, Field, Holds};
use super::model::Op;
use super::syntax::Syntaxes;
use crate::{format, names};

fn shape(field: &Field) -> String {
    let item = match &field.holds {
        Holds::Values(constraint) => constraint.to_string(),
        Holds::Attr(attr) if attr.is_flag => return "Flag".into(),
        Holds::Attr(attr) => attr.kind.to_string(),
        Holds::Regions(_) => "Region".into(),
        Holds::Blocks => "Successor".into(),
    };
    let shape = match field.arity {
        Arity::One => item,
        Arity::Defaulted => format!("{item} = .."),
        Arity::Optional => format!("Optional<{item}>"),
        Arity::Variadic => format!("Variadic<{item}>"),
        Arity::Nested => format!("Variadic<Variadic<{item}>>"),
    };
    let checks: Vec<String> = field.checks.iter().map(ToString::to_string).collect();
    if checks.is_empty() { shape } else { format!("{shape} where {}", checks.join(" + ")) }
}

pub fn tables(op: &Op, syntaxes: &Syntaxes) -> String {
    let mut text = String::from("\n");
    let headings = [
        ("operand", "Operands"),
        ("result", "Results"),
        ("attribute", "Attributes"),
        ("region", "Regions"),
        ("region argument", "Region arguments"),
        ("yielded value", "Yielded values"),
        ("successor", "Successors"),
    ];
    for (noun, heading) in headings {
        for (row, field) in op.fields.iter().filter(|field| field.noun() == noun).enumerate() {
            let key = field
                .attr()
                .map(|_| format!(" [`{}`]({}::{}) |", op.key(field), op.key_module(), op.key_static(field)));
            if row == 0 {
                let (title, rule) = if key.is_some() { (" Key |", "---|") } else { ("", "") };
                text += &format!("\n # {heading}\n\n | Name |{title} Type | Description |\n |---|{rule}---|---|\n");
            }
            let description = names::doc_text(&field.attrs).replace('\n', " ").replace('|', "\\|");
            text += &format!(" | `{}` |{} `{}` | {description} |\n", field.text, key.unwrap_or_default(), shape(field));
        }
    }
    text += "\n # Syntax\n\n ```text\n";
    for declared in &syntaxes.declared {
        let head = declared.syntax.as_ref().map_or_else(|| op.name.full(), |module| format!("{module}:"));
        text += &format!(" {head} {}\n", format::render(&declared.tokens));
    }
    text + " ```"
}
