//! Which calls of intrinsics are refused, and whether LLVM agrees.

use crate::support::{as_llvm_prints, refusal, round_trip};

const PARAMS: &str =
    "i32 %i, i64 %n, float %f, ptr %p, <4 x i32> %v, <4 x float> %w, <4 x i1> %m, <vscale x 2 x i32> %s";

/// A result type, a name, the arguments, what follows them, and a part of the error or `""`.
#[rustfmt::skip]
const CALLS: &[(&str, &str, &str, &str, &str)] = &[
    ("i32", "sadd.sat.i32", "i32 %i, i32 %i", "", ""),
    ("float", "sadd.sat.f32", "float %f, float %f", "", "cannot have the type"),
    ("i32", "sadd.sat.i32", "i32 %i, i64 %n", "", "cannot have the type"),
    ("{ i32, i1 }", "sadd.with.overflow.i32", "i32 %i, i32 %i", "", ""),
    ("{ i32, i8 }", "sadd.with.overflow.i32", "i32 %i, i32 %i", "", "cannot have the type"),
    ("i32", "experimental.vector.extract.last.active.v4i32", "<4 x i32> %v, <4 x i1> %m, i32 %i", "", ""),
    ("void", "coro.end", "ptr %p, i1 false", "", ""),
    ("i64", "get.dynamic.area.offset.i64", "", "", ""),
    ("i32", "get.dynamic.area.offset.i32", "", "", "as wide"),
    ("i32", "trap", "", "", "cannot have the type"),
    ("i32", "trap.of.mine", "", "", ""),
    ("i32", "ctlz.i32", "i32 %i", "", ""),
    ("void", "lifetime.start.p0", "i64 4, ptr %p", "", ""),
    ("void", "lifetime.start.p0", "ptr %p", "", "`alloca`"),
    ("i32", "smul.fix.i32", "i32 %i, i32 %i, i32 %i", "", "constant number"),
    ("i32", "smul.fix.i32", "i32 %i, i32 %i, i32 32", "", "scale"),
    ("i32", "umul.fix.i32", "i32 %i, i32 %i, i32 32", "", ""),
    ("i8", "bswap.i8", "i8 1", "", "even"),
    ("i1", "scmp.i1.i32", "i32 %i, i32 %i", "", "2 bits"),
    ("i32", "lround.i32.v4f32", "<4 x float> %w", "", "lanes"),
    ("i1", "is.fpclass.f32", "float %f, i32 1024", "", "10 bits"),
    ("half", "fptrunc.round.f16.f32", "float %f, metadata !\"round.upward\"", "", ""),
    ("half", "fptrunc.round.f16.f32", "float %f, metadata !\"round.dynamic\"", "", "rounding mode"),
    ("ptr", "ptrmask.p0.i32", "ptr %p, i32 %i", "", "as wide"),
    ("float", "experimental.constrained.trunc.f32", "float %f, metadata !\"fpexcept.strict\"", "strictfp", ""),
    ("float", "experimental.constrained.sqrt.f32", "float %f, metadata !\"round.up\", metadata !\"fpexcept.strict\"", "strictfp", "rounding"),
    ("half", "experimental.constrained.fpext.f16.f32", "float %f, metadata !\"fpexcept.strict\"", "strictfp", "cast"),
    ("<4 x i64>", "vp.zext.v4i64.v4i32", "<4 x i32> %v, <4 x i1> %m, i32 %i", "", ""),
    ("<4 x i64>", "vp.trunc.v4i64.v4i32", "<4 x i32> %v, <4 x i1> %m, i32 %i", "", "cast"),
    ("<4 x i1>", "vp.icmp.v4i32", "<4 x i32> %v, <4 x i32> %v, metadata !\"oeq\", <4 x i1> %m, i32 %i", "", "predicate"),
    ("float", "vector.reduce.add.v4f32", "<4 x float> %w", "", "integers"),
    ("<4 x i32>", "get.active.lane.mask.v4i32.i32", "i32 %i, i32 %i", "", "`i1`"),
    ("<4 x i1>", "experimental.stepvector.v4i1", "", "", "8 bits"),
    ("<2 x i32>", "vector.extract.v2i32.v4i32", "<4 x i32> %v, i64 2", "", ""),
    ("<2 x i32>", "vector.extract.v2i32.v4i32", "<4 x i32> %v, i64 1", "", "multiple"),
    ("<2 x i32>", "vector.extract.v2i32.v4i32", "<4 x i32> %v, i64 4", "", "within"),
    ("<vscale x 2 x i32>", "vector.insert.nxv2i32.v4i32", "<vscale x 2 x i32> %s, <4 x i32> %v, i64 8", "", ""),
    ("<4 x i32>", "vector.insert.v4i32.v4f32", "<4 x i32> %v, <4 x float> %w, i64 0", "", "element type"),
    ("<4 x i32>", "experimental.vector.splice.v4i32", "<4 x i32> %v, <4 x i32> %v, i32 -4", "", ""),
    ("<4 x i32>", "experimental.vector.splice.v4i32", "<4 x i32> %v, <4 x i32> %v, i32 4", "", "offset"),
    ("<4 x i32>", "vector.splice.right.v4i32", "<4 x i32> %v, <4 x i32> %v, i32 5", "", "offset"),
    ("<8 x i32>", "vector.interleave2.v8i32", "<4 x i32> %v, <4 x i32> %v", "", ""),
    ("<4 x i32>", "masked.load.v4i32.p0", "ptr %p, <2 x i1> poison, <4 x i32> %v", "", "cannot have the type"),
    ("<4 x i32>", "masked.load.v4i32.p0", "ptr %p, i32 4, <4 x i1> %m, <4 x i32> %v", "", ""),
    ("<4 x i32>", "masked.load.v4i32.p0", "ptr %p, i32 4, <2 x i1> poison, <4 x i32> %v", "", "cannot have the type"),
    ("void", "masked.scatter.v4i32.v4p0", "<4 x i32> %v, <4 x ptr> poison, i32 4, <4 x i1> %m", "", ""),
    ("void", "memset.p0.i64", "ptr %p, i8 0, i64 %n, i32 1, i1 false", "", ""),
    ("i64", "objectsize.i64.p0", "ptr %p, i1 false", "", ""),
    ("i1", "coro.end", "ptr %p, i1 false", "", ""),
    ("i1", "coro.end", "ptr %p, i1 false, token none", "", "cannot have the type"),
    ("void", "var.annotation", "ptr %p, ptr %p, ptr %p, i32 1", "", ""),
    ("<4 x float>", "matrix.transpose.v4f32", "<4 x float> %w, i32 2, i32 2", "", ""),
    ("<4 x float>", "matrix.transpose.v4f32", "<4 x float> %w, i32 2, i32 3", "", "rows and columns"),
    ("<4 x float>", "matrix.column.major.load.v4f32.i64", "ptr %p, i64 1, i1 false, i32 2, i32 2", "", "stride"),
    ("void", "prefetch.p0", "ptr %p, i32 0, i32 4, i32 0", "", "locality"),
    ("void", "va_start.p0", "ptr %p", "", "variadic"),
    ("ptr", "gcread", "ptr %p, ptr %p", "", "`gc`"),
    ("void", "memset.element.unordered.atomic.p0.i64", "ptr align 2 %p, i8 0, i64 %n, i32 4", "", "`align`"),
    ("i64", "aarch64.ldxr.p0", "ptr elementtype(i8) %p", "", ""),
    ("i64", "aarch64.ldxr.p0", "ptr %p", "", "`elementtype`"),
    ("void", "x86.tilestored64.internal", "i16 1, i16 1, ptr %p, i64 1, x86_amx undef", "", "tile"),
    ("void", "experimental.noalias.scope.decl", "metadata !{}", "", "one scope"),
    ("void", "assume", "i1 true", "[ \"align\"(ptr %p, i64 %n), \"nonnull\"(ptr %p), \"cold\"(), \"ignore\"(i8 1) ]", ""),
    ("void", "assume", "i1 true", "[ \"mine\"() ]", "named after"),
    ("void", "assume", "i1 true", "[ \"nonnull\"() ]", "operands"),
    ("void", "assume", "i1 false", "[ \"cold\"() ]", "`true`"),
];

fn cases() -> impl Iterator<Item = (String, &'static str)> {
    CALLS.iter().map(|&(result, name, args, tail, error)| {
        let types = args.split(", ").filter(|arg| !arg.is_empty()).map(|arg| match arg.find('>') {
            Some(end) => &arg[..=end],
            None => arg.split(' ').next().expect("it has a type"),
        });
        let declaration = format!("declare {result} @llvm.{name}({})", types.collect::<Vec<_>>().join(", "));
        let call = format!("call {result} @llvm.{name}({args}) {tail}");
        (format!("define void @f({PARAMS}) {{\n  {call}\n  ret void\n}}\n{declaration}\n"), error)
    })
}

#[test]
fn each_rule_refuses_at_the_call() {
    for (text, wanted) in cases() {
        if wanted.is_empty() {
            assert!(round_trip(&text).contains("@llvm."), "{text}");
        } else {
            let error = refusal(&text);
            assert!(error.starts_with("2:") && error.contains(wanted), "{text}gave {error}");
        }
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn llvm_gives_the_same_verdicts() {
    for (text, wanted) in cases() {
        let verdict = as_llvm_prints(&text);
        assert_eq!(verdict.is_ok(), wanted.is_empty(), "{text}{verdict:?}");
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn the_table_of_signatures_is_llvms() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let printed = std::process::Command::new(root.join("scripts/intrinsic-signatures")).output().expect("it runs");
    let table = std::fs::read(root.join("llvm-dialect/src/rules/intrinsics/table.rs")).expect("it is there");
    assert!(printed.stdout == table, "run the script again\n{}", String::from_utf8_lossy(&printed.stderr));
}
