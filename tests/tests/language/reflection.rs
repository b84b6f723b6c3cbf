//! The reference of declarations, as Markdown and as JSON.

use ods::reflect::describe;
use ods::{def_enum, def_op, def_type};

#[def_enum(name = "shown.side")]
enum Side {
    /// Port.
    #[format("left")]
    Left,
    Right,
}

/// A row of cells.
#[def_type(name = "shown.row", format("<" $cells ">"))]
struct RowType {
    /// How many.
    #[param(check = AtLeast<1>, default = 4)]
    cells: u32,
}

/// Says "go" to a [`RowType`], as [`Self::new`](GoOp::new) or [`elsewhere`](https://example.org/).
///
/// # Notes
/// ```text
/// # kept
/// ```
#[def_op(
    name = "shown.go",
    ins(
        /// Either | or,
        /// on two lines.
        rows: Variadic<RowType>,
        side: Attr<Side> = Side::Left,
        callee: Optional<SymbolRef<crate::host::FuncOp>>,
    ),
    regions(body: Region(blocks = 1, args(cell: I8), terminator = crate::host::EndOp)),
    successors(next: Variadic<Successor>),
    traits(Reads<rows>, HasParent<crate::host::FuncOp>),
    format("`" ($rows $next),* "`" $side $callee $body),
)]
struct GoOp;

#[test]
fn a_dialect_as_markdown() {
    assert_eq!(describe(Some("shown")).unwrap().markdown(), include_str!("reflection.md"));
}

#[test]
fn one_op_as_json() {
    let json: serde_json::Value = serde_json::from_str(&describe(Some("shown.go")).unwrap().json()).unwrap();
    let [op] = &json["items"].as_array().unwrap()[..] else { panic!("{json}") };
    assert!(op["doc"].as_str().unwrap().starts_with(r#"Says "go" to"#));
    assert_eq!(op["traits"], serde_json::json!(["Terminator", "Reads<rows>", "HasParent<host.func>"]));
    assert_eq!(op["syntaxes"]["pliron"], r#""`" ($rows $next),* "`" $side $callee $body"#);
    let side = serde_json::json!({
        "name": "side", "kind": "attribute", "arity": "defaulted", "accepts": "a `shown.side`",
        "key": "shown_go_side", "default": "left", "doc": "",
    });
    assert_eq!(op["fields"][1], side);
}

#[test]
fn everything_is_listed_once() {
    let all = describe(None).unwrap();
    let count = |kind| all.items.iter().filter(|item| item.kind == kind).count();
    assert_eq!(
        [count("op"), count("type"), count("attribute")],
        [ods::ops().len(), ods::types().len(), ods::attributes().len()]
    );
    assert_eq!(all.dialects.iter().find(|dialect| dialect.name == "hints").unwrap().doc, "Hints for a scheduler.");
    assert!(all.markdown().contains("## Discardable attributes\n\n### `hints_cold`\n\nWhether it seldom runs."));
}

#[test]
fn an_unknown_name_gets_a_suggestion() {
    let message = describe(Some("transpose")).unwrap_err().to_string();
    assert_eq!(message, "no dialect, op, type or attribute is named `transpose`; did you mean `toy.transpose`?");
}
