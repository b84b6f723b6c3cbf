//! Any bytes give a module or a located error.

use llvm_dialect_ll::limits::{MAX_HEX_DIGITS, MAX_LITERAL_LENGTH, MAX_NESTING};
use pliron::{context::Context, location::Source};

use crate::support::{refusal, round_trip};

fn nested_array(depth: usize) -> String {
    (0..depth).fold("i8 0".into(), |inner, level| {
        format!("{}i8{} [{inner}]", "[1 x ".repeat(level + 1), "]".repeat(level + 1))
    })
}

#[test]
fn nesting_up_to_the_limit_is_read() {
    let around = |open: &str, inner: &str, close: &str| open.repeat(MAX_NESTING) + inner + &close.repeat(MAX_NESTING);
    let check = move || {
        for text in [
            format!("@g = global {}\n", nested_array(MAX_NESTING)),
            format!("@g = external global {}\n", around("{ ", "i8", " }")),
            format!("@g = global {}\n", around("i8 xor (i8 1, ", "i8 1", ")")),
        ] {
            assert_eq!(round_trip(&text), text);
        }
        let nodes = round_trip(format!("!0 = !{{{}}}", around("!DISubrange(stride: ", "1", ")")));
        assert_eq!(nodes.lines().count(), MAX_NESTING + 1);
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn input_past_a_limit_is_refused() {
    let aliases: String = (0..40).map(|n| format!("%t{} = type [1 x {{ %t{n}, %t{n} }}]\n", n + 1)).collect();
    for text in [
        format!("@g = global {}", nested_array(MAX_NESTING + 1)),
        format!("@g = external global {}", "{".repeat(1 << 20)),
        format!("@g = global {}", "i8 xor (".repeat(1 << 20)),
        format!("@g = global i8 {}", "9".repeat(MAX_LITERAL_LENGTH + 1)),
        format!("@g = global [99 x i8388608] [{}", "i8388608 1, ".repeat(99)),
        format!("@g = global i80000 u0x{}", "7".repeat(MAX_HEX_DIGITS + 1)),
        format!(
            "define void @f(<2 x i8> %a) {{{}}}",
            "shufflevector <2 x i8> %a, <2 x i8> %a, <65536 x i32> poison\n".repeat(300)
        ),
        format!("%t0 = type i8\n{aliases}"),
    ] {
        assert!(refusal(&text).contains("the limit of"), "{}", &text[..40]);
    }
}

#[test]
fn bitcode_is_sent_to_llvm_dis() {
    assert!(refusal(b"BC\xC0\xDE\x35\x14").contains("`llvm-dis`"));
}

#[test]
fn damaged_modules_are_refused_or_written() {
    let modules = [
        include_str!("modules/types.ll"),
        include_str!("modules/constants.ll"),
        include_str!("modules/symbols.ll"),
        include_str!("modules/attributes.ll"),
        include_str!("metadata/nodes.ll"),
        include_str!("metadata/records.ll"),
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..1000 {
        let mut text = modules[random.usize(..modules.len())].as_bytes().to_vec();
        let (at, from) = (random.usize(..text.len()), random.usize(..text.len()));
        let piece = text[from..text.len().min(from + random.usize(..12))].to_vec();
        text.splice(at..text.len().min(at + random.usize(..12)), piece);
        let mut ctx = Context::new();
        match llvm_dialect_ll::read(&mut ctx, &text, Source::InMemory) {
            Ok(module) => _ = crate::support::write(&ctx, module),
            Err(error) => assert!(!error.loc.is_unknown() && ctx.is_ir_empty(), "{}", error.err),
        }
    }
}
