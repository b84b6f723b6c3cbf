use pliron::context::Context;
use pliron::printable::Printable;

use crate::parse;

#[test]
fn errors_name_the_field_what_was_expected_and_the_place() {
    for (body, expected) in [
        ("x = t.add a, w : builtin.integer i32", "`t.add`: operand `rhs` must have the type of `lhs` (i32), found i64"),
        ("x = t.mix ([], a, [b]) : builtin.integer i1", "`t.mix`: operand `last` must be i64, found i32"),
        ("x = t.mix ([], a, []) width(3) : builtin.integer i1", "attribute `width` must be a power of two"),
        ("x = t.mix ([], a, []) note(\"bad\") : builtin.integer i1", "a bad note"),
        ("t.call @g()", "`callee` names @g, which is not defined"),
        (
            "t.switch a, ^one(w) [] ^one(x: builtin.integer i32): t.call @f()",
            "successor `default` takes (i32), but is passed (i64)",
        ),
    ] {
        let ctx = &mut Context::new();
        let module = parse(ctx, &format!("{body}; t.return")).unwrap();
        for error in [ods::verify(module, ctx), pliron::operation::verify_operation(module, ctx)] {
            let message = error.unwrap_err().disp(ctx).to_string();
            assert!(message.contains(expected) && message.contains("line: 3"), "{message}");
        }
    }
}
