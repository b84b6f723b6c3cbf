use crate::{Folder, LL, pipe};

#[test]
fn an_error_shows_its_place_and_its_line() {
    let folder = Folder::with(&[("a.ll", &LL.replace("ret i32 %y", "ret i32 %z").replace('\n', "\r\n"))]);
    let shown = "error: %z is not defined\n --> a.ll:6:11\n  |\n6 |   ret i32 %z\n  |           ^\n";
    assert_eq!(folder.run("a.ll").refusal(), shown);
}

#[test]
fn what_would_crash_plirons_parser_is_refused_at_its_place() {
    let module = |body: &str| format!("builtin.module @m {{ ^b():\n{body} }}");
    let constant = |ty: &str| module(&format!("x = builtin.constant <builtin.integer <1: {ty}>> : builtin.integer i8"));
    let cases = [
        (String::new(), "expected `builtin.module`", ":1:1"),
        ("llvm.return x".into(), "expected `builtin.module`", ":1:1"),
        (module("") + "\nrest", "Unexpected", ":3:1"),
        (module("é = llvm.zero : llvm.ptr (0)"), "ASCII", ":2:1"),
        (constant("i0"), "1 to 8388608 bits", ":2:43"),
        (constant("i4294967295"), "1 to 8388608 bits", ":2:43"),
        (module(&"builtin.module @m { ^b():\n".repeat(5000)), "regions may nest at most 128", ":129:19"),
        (module(&format!("x = llvm.zero : {}", "builtin.function <(".repeat(20_000))), "brackets may nest", ":2:"),
    ];
    for (text, message, place) in cases {
        let refusal = pipe("-", &text).refusal();
        assert!(refusal.contains(message) && refusal.contains(&format!("<stdin>{place}")), "{refusal}");
    }
    assert!(pipe("-", b"builtin.module \xFF").refusal().contains("UTF-8"));
}
