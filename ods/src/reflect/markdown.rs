//! A reference as Markdown.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{FieldInfo, Item, Reference};
use crate::{Arity, PLIRON};

impl Reference {
    /// The reference as a page of Markdown.
    pub fn markdown(&self) -> String {
        let mut blocks = Vec::new();
        for items in self.items.chunk_by(|a, b| a.dialect == b.dialect) {
            let dialect = self.dialects.iter().find(|dialect| dialect.name == items[0].dialect);
            if let Some(dialect) = dialect {
                blocks.extend([format!("# The `{}` dialect", dialect.name), nested_doc(&dialect.doc, 1)]);
            }
            for items in items.chunk_by(|a, b| a.kind == b.kind) {
                if dialect.is_some() {
                    let (initial, rest) = items[0].kind.split_at(1);
                    blocks.push(format!("## {}{rest}s", initial.to_uppercase()));
                }
                blocks.extend(items.iter().flat_map(section));
            }
        }
        blocks.retain(|block| !block.is_empty());
        blocks.join("\n\n") + "\n"
    }
}

fn section(item: &Item) -> Vec<String> {
    let list = |title: &str, entries: Vec<String>| match entries.is_empty() {
        true => String::new(),
        false => format!("{title}: {}.", entries.join(", ")),
    };
    let form = |(syntax, source): &(&str, &str)| match *syntax {
        _ if *syntax == PLIRON.name => format!("{} {source}", item.name).trim_end().into(),
        further => format!("{further}: {source}"),
    };
    let case = |case: &Item| {
        let forms = case.syntaxes.iter().map(|(syntax, source)| match *syntax {
            _ if *syntax == PLIRON.name => code(source),
            further => format!("{further}: {}", code(source)),
        });
        let fields = case.fields.iter().map(|field| format!("`{}`: {}", field.name, field.accepts));
        [code(case.name), forms.collect::<Vec<_>>().join("; "), fields.collect::<Vec<_>>().join("; "), case.doc.clone()]
    };
    let field = |field: &FieldInfo| [code(field.name), kind(field), field.accepts.clone(), field.doc.into()];
    alloc::vec![
        format!("### `{}`", item.name),
        nested_doc(&item.doc, 3),
        fenced(&item.syntaxes.iter().map(form).collect::<Vec<String>>().join("\n")),
        table(["Name", "Kind", "Accepts", "Description"], item.fields.iter().map(field)),
        table(["Case", "Written", "Holds", "Description"], item.cases.iter().map(case)),
        list("Rules", item.rules.clone()),
        list("Traits", item.traits.iter().map(|name| code(name)).collect()),
        list("Interfaces", item.interfaces.iter().map(|name| code(name)).collect()),
        format!("Rust: {}.", code(item.rust_name)),
        item.example.map_or(String::new(), |example| format!("Example:\n\n{}", fenced(example))),
    ]
}

fn kind(field: &FieldInfo) -> String {
    let kind = field.kind;
    match (field.arity, field.default.as_deref()) {
        (Arity::Defaulted, Some("")) => format!("{kind}, empty by default"),
        (Arity::Defaulted, Some(default)) => format!("{kind}, {} by default", code(default)),
        (Arity::Optional, _) => format!("optional {kind}"),
        (Arity::Variadic, _) => format!("variadic {kind}"),
        (Arity::Nested, _) => format!("variadic of variadic {kind}"),
        _ => kind.into(),
    }
}

fn table(titles: [&str; 4], rows: impl Iterator<Item = [String; 4]>) -> String {
    let cell = |text: String| without_links(&text).split_whitespace().collect::<Vec<_>>().join(" ").replace('|', "\\|");
    let rows: Vec<String> = rows.map(|row| format!("\n| {} |", row.map(cell).join(" | "))).collect();
    if rows.is_empty() {
        String::new()
    } else {
        format!("| {} |\n|---|---|---|---|{}", titles.join(" | "), rows.concat())
    }
}

/// More backticks than any run of them in `text`, and at least `fewest`.
fn backticks(text: &str, fewest: usize) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(fewest.max(longest + 1))
}

fn code(text: &str) -> String {
    let (ticks, pad) = (backticks(text, 1), if text.contains('`') { " " } else { "" });
    if text.is_empty() { "nothing".into() } else { format!("{ticks}{pad}{text}{pad}{ticks}") }
}

fn fenced(text: &str) -> String {
    let fence = backticks(text, 3);
    if text.is_empty() { String::new() } else { format!("{fence}text\n{}\n{fence}", text.trim()) }
}

/// A doc comment under a heading of this level.
fn nested_doc(doc: &str, level: usize) -> String {
    let mut is_code = false;
    let lines = doc.trim().lines().map(|line| {
        is_code ^= line.trim_start().starts_with("```");
        match line {
            _ if is_code => line.into(),
            _ if line.trim_start_matches('#').starts_with(' ') && line.starts_with('#') => "#".repeat(level) + line,
            _ => without_links(line),
        }
    });
    lines.collect::<Vec<String>>().join("\n")
}

/// Turns rustdoc's links to Rust items, which lead nowhere outside rustdoc, into plain code.
fn without_links(mut text: &str) -> String {
    let mut plain = String::new();
    while let Some((before, (name, after))) = text.split_once("[`").and_then(|(a, b)| Some((a, b.split_once("`]")?))) {
        let target = after.strip_prefix('(').and_then(|rest| rest.split_once(')'));
        let is_item = !name.contains('`') && target.is_none_or(|(target, _)| !target.contains(['/', '#', '.']));
        if is_item {
            plain += &format!("{before}`{name}`");
            text = target.map_or(after, |(_, rest)| rest);
        } else {
            plain += &format!("{before}[`");
            text = &text[before.len() + 2..];
        }
    }
    plain + text
}
