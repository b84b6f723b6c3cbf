use pliron::context::Context;
use pliron::printable::Printable;

use crate::parse;

/// The ops of `body` after parsing, verifying and printing, without the suffixes of names.
fn reprint(body: &str) -> String {
    let ctx = &mut Context::new();
    let module = parse(ctx, body).unwrap();
    ods::verify(module, ctx).map_err(|error| error.disp(ctx).to_string()).unwrap();
    pliron::operation::verify_operation(module, ctx).unwrap();
    let text = module.disp(ctx).to_string();
    let text = regex::Regex::new(r"_v\d+|_block\d+v\d+| !\d+").unwrap().replace_all(&text, "");
    let lines = text.lines().map(str::trim).skip_while(|line| !line.starts_with("^entry")).skip(1);
    lines.filter(|line| !line.is_empty()).take_while(|line| *line != "}").collect::<Vec<_>>().join(" ")
}

#[test]
fn formats_print_what_they_read() {
    for body in [
        "x = t.add a, b : builtin.integer i32; t.return x",
        "x = t.add a, b nsw : builtin.integer i32; t.return x, a",
        "x = t.constant builtin.integer <7: i32>; t.return x",
        "t.call @f(a, b); t.return a",
        "t.switch a, ^one(b) [^two(), ^one(a)] ^one(x: builtin.integer i32): t.return x ^two(): t.return a",
    ] {
        assert_eq!(reprint(body), body);
    }
}

#[test]
fn the_default_format_tells_lists_apart() {
    for body in [
        "x = t.mix ([], a, []) : builtin.integer i1; t.return x",
        "x, y = t.mix ([a, b], a, [w]) width(4) note(\"hi\") : builtin.integer i1, builtin.integer i64; t.return y",
    ] {
        assert_eq!(reprint(body), body);
    }
}

#[test]
fn undeclared_attributes_survive() {
    let body = "x = t.add a, b : builtin.integer i32 #[mine: builtin.string \"kept\"]; t.return x";
    assert_eq!(reprint(body), body);
}
