//! Any bytes of pliron text give a module or an error.

use ods::limits::{MAX_BRACKET_NESTING, MAX_LOCATION_NESTING, MAX_NESTING, MAX_REGION_NESTING};
use pliron::{context::Context, location::Source, op::Op, printable::Printable};

/// The module as it prints, or the error.
fn reprint(text: impl AsRef<[u8]>) -> Result<String, String> {
    let ctx = &mut Context::new();
    let module = ods::read_module(ctx, text.as_ref(), Source::InMemory).map_err(|error| error.disp(ctx).to_string())?;
    // Not every module has a form in `.ll`, but the writer must say so without a panic.
    _ = llvm_dialect_ll::write(ctx, module);
    Ok(module.get_operation().disp(ctx).to_string())
}

fn around(depth: usize, open: &str, inner: &str, close: &str) -> String {
    open.repeat(depth) + inner + &close.repeat(depth)
}

fn with_attribute(attribute: &str) -> String {
    format!("builtin.module @m [a: {attribute}] {{ ^b(): }}")
}

fn with_outlined(entry: &str) -> String {
    let function = "builtin.func @f: builtin.function <() -> ()> { ^e(): llvm.return }";
    format!("builtin.module @m {{ ^b(): {function} !0 }}\noutlined_attributes:\n!0 = {entry}")
}

/// Each way to nest, `extra` levels past its limit.
fn nested(extra: usize) -> [String; 5] {
    let function = around(MAX_BRACKET_NESTING / 2 - 1 + extra, "builtin.function <(", "builtin.unit", ") -> ()>");
    let array = around(MAX_NESTING + extra, "llvm.array [1 x ", "builtin.integer i8", "]");
    [
        around(MAX_REGION_NESTING + extra, "builtin.module @m { ^b(): ", "", "}"),
        with_attribute(&around(MAX_BRACKET_NESTING - 1 + extra, "builtin.vec [", "", "]")),
        with_attribute(&format!("builtin.type {function}")),
        with_attribute(&format!("builtin.type {array}")),
        with_outlined(&format!("@[{}], []", around(MAX_LOCATION_NESTING + extra, "name: \"a\", loc: (", "?", ")"))),
    ]
}

#[test]
fn nesting_is_read_up_to_its_limit_and_refused_past_it() {
    let check = || {
        for (within, past) in nested(0).iter().zip(nested(2)) {
            reprint(within).unwrap();
            assert!(reprint(past).unwrap_err().contains("may nest at most"));
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn what_pliron_takes_on_trust_is_checked() {
    for (text, message) in [
        ("builtin.module @m { }".into(), "needs a block"),
        ("builtin.module @m { ^b(x: builtin.unit) [builtin_given_names: builtin.unit]: }".into(), "must hold a"),
        (with_outlined("[builtin_func_type = builtin.unit]"), "must hold a `builtin.type`"),
        (with_outlined("[builtin_sym_name = builtin.unit]"), "must hold a `builtin.identifier`"),
    ] {
        let error = reprint(text).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn damaged_modules_are_refused_or_read_again() {
    let modules =
        [include_str!("modules/constants.ll"), include_str!("modules/symbols.ll"), include_str!("metadata/records.ll")];
    let modules = modules.map(|text| {
        let ctx = &mut Context::new();
        crate::support::read(ctx, text).get_operation().disp(ctx).to_string()
    });
    let (mut random, mut read) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..400 {
        let mut words: Vec<&str> =
            modules[random.usize(..modules.len())].split_inclusive([' ', '(', '[', '<']).collect();
        let (at, from) = (random.usize(..words.len()), random.usize(..words.len()));
        let piece = words[from..words.len().min(from + random.usize(..3))].to_vec();
        words.splice(at..words.len().min(at + random.usize(..3)), piece);
        if let Ok(printed) = reprint(words.concat()) {
            reprint(&printed).unwrap_or_else(|error| panic!("{error}\nin:\n{printed}"));
            read += 1;
        }
    }
    assert!((1..400).contains(&read), "{read} damaged modules were read");
}

#[test]
fn the_limits_hold_behind_any_kind_of_blank() {
    for blank in ['\u{A0}', '\u{B}', '\u{2003}'] {
        let regions = around(MAX_REGION_NESTING + 1, &format!("builtin.module @m {{{blank}^b(): "), "", "}");
        assert!(reprint(regions).unwrap_err().contains("may nest at most"));
        let wide = with_attribute(&format!("builtin.integer <0:{blank}i4294967295>"));
        assert!(reprint(wide).unwrap_err().contains("an integer type must have"));
    }
}

#[test]
fn a_mistaken_operand_is_reported_on_its_line() {
    let module = |op: &str| {
        let ty = "builtin.integer i8";
        format!(
            "builtin.module @m {{\n^top():\nllvm.func @b: llvm.func <{ty}({ty}) variadic = false> [] {{\n^e(bb: {ty}):\n{op}\n}}\n}}"
        )
    };
    reprint(module("llvm.return bb")).unwrap();
    for (op, message) in [("llvm.return b", "`b` is not defined"), ("llvm.br ^b()", "`b` is not defined")] {
        let error = reprint(module(op)).unwrap_err();
        assert!(error.contains(message) && error.contains("line: 5"), "{error}");
    }
}
