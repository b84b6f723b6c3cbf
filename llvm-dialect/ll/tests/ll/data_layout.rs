//! Sizes, alignments and offsets, and whether LLVM computes the same.

use std::fmt::Write as _;

use llvm_dialect::{data_layout::DataLayout, ops::FuncOp};
use pliron::{context::Context, result::ExpectOk, r#type::TypeHandle};

use crate::support::*;

const X86_64: &str = "e-m:e-p270:32:32-i64:64-i128:128-f80:128-n8:16:32:64-S128";

const LAYOUTS: [&str; 7] = [
    "",
    X86_64,
    "e-m:e-p:32:32-i128:128-f64:32:64-f80:32-n8:16:32-S128",
    "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64",
    "E-p:16:8-i16:8-i32:8-i64:8-f32:8-f64:8-a:8",
    "e-p1:32:32-p270:160:256:256:32-i1:8:16-i64:64-v16:16-v24:32-v96:128-ni:270-G1",
    "e-pe1(cap):128:128:128:64-i24:32:64-a:64:128",
];

const MALFORMED: [&str; 14] = [
    "e-",
    "x",
    "i8:16",
    "i64:64:32",
    "i32:24",
    "i32",
    "p:0:8",
    "p:32:32:32:64",
    "a1:8",
    "S12",
    "m:q",
    "ni:0",
    "pu:64:64",
    "A16777216",
];

/// Parses `types`, after the `definitions` of the named ones.
fn parse_types(ctx: &mut Context, definitions: &str, types: &[String]) -> Vec<TypeHandle> {
    let module = read(ctx, format!("{definitions}\ndeclare void @f({})", types.join(", ")));
    find::<FuncOp>(ctx, module).get_type(ctx).deref(ctx).params().to_vec()
}

fn parse_type(ctx: &mut Context, definitions: &str, ty: &str) -> TypeHandle {
    parse_types(ctx, definitions, &[ty.into()])[0]
}

#[test]
fn sizes_and_alignments() {
    let ctx = &mut Context::new();
    let layout = DataLayout::new(X86_64).expect_ok(ctx);
    for (text, wanted) in [
        ("i36", (36, 5, 8, 8)),
        ("i256", (256, 32, 32, 16)),
        ("x86_fp80", (80, 10, 16, 16)),
        ("ptr addrspace(270)", (32, 4, 4, 4)),
        ("<3 x float>", (96, 12, 16, 16)),
        ("<9 x i1>", (9, 2, 2, 2)),
        ("[3 x i24]", (96, 12, 12, 4)),
        ("{ i64, i8 }", (128, 16, 16, 8)),
        ("<{ i8, i24 }>", (40, 5, 5, 1)),
        ("{}", (0, 0, 0, 1)),
    ] {
        let ty = parse_type(ctx, "", text);
        let found = (
            layout.type_size_in_bits(ctx, ty).expect_ok(ctx),
            layout.type_store_size(ctx, ty).expect_ok(ctx),
            layout.type_alloc_size(ctx, ty).expect_ok(ctx),
            layout.abi_type_align(ctx, ty).expect_ok(ctx),
        );
        assert_eq!(found, wanted, "{text}");
    }
}

#[test]
fn types_without_a_size_are_errors() {
    let ctx = &mut Context::new();
    for (ty, wanted) in [("{ %opaque }", "no size"), ("[4611686018427387904 x i64]", "too large")] {
        let ty = parse_type(ctx, "%opaque = type opaque", ty);
        assert!(DataLayout::default().type_alloc_size(ctx, ty).unwrap_err().err.to_string().contains(wanted));
    }
}

#[test]
fn a_long_chain_of_structs_needs_no_stack() {
    let mut definitions = String::from("%s0 = type { i8 }\n");
    (1..=20_000).for_each(|n| writeln!(definitions, "%s{n} = type {{ i8, %s{} }}", n - 1).unwrap());
    let ctx = &mut Context::new();
    let ty = parse_type(ctx, &definitions, "%s20000");
    assert_eq!(DataLayout::default().type_alloc_size(ctx, ty).expect_ok(ctx), 20_001);
}

#[test]
fn malformed_strings_are_refused() {
    assert!(LAYOUTS.iter().all(|layout| DataLayout::new(layout).is_ok()));
    for layout in MALFORMED {
        assert!(DataLayout::new(layout).is_err(), "{layout}");
    }
}

fn random_type(rng: &mut fastrand::Rng, depth: u32) -> String {
    const SCALARS: [&str; 16] = [
        "i1",
        "i8",
        "i16",
        "i24",
        "i32",
        "i36",
        "i64",
        "i128",
        "i200",
        "half",
        "float",
        "double",
        "x86_fp80",
        "fp128",
        "ptr addrspace(1)",
        "ptr addrspace(270)",
    ];
    let scalar = rng.choice(SCALARS).unwrap();
    let fields = |rng: &mut fastrand::Rng| {
        (0..rng.usize(0..4)).map(|_| random_type(rng, depth - 1)).collect::<Vec<_>>().join(", ")
    };
    match rng.u8(0..if depth == 0 { 3 } else { 7 }) {
        0 | 1 => scalar.into(),
        2 => format!("<{} x {scalar}>", rng.u8(1..6)),
        3 => format!("[{} x {}]", rng.u8(0..4), random_type(rng, depth - 1)),
        4 => format!("<{{ {} }}>", fields(rng)),
        _ => format!("{{ {} }}", fields(rng)),
    }
}

/// LLVM shows a size and an offset when it folds an address, and alignments on a load and an alloca.
#[test]
#[ignore = "needs LLVM 22"]
fn llvm_lays_types_out_the_same() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut texts: Vec<_> = (0..200).map(|_| random_type(&mut rng, 2)).collect();
    texts.extend(["ptr", "target(\"spirv.Event\")", "target(\"spirv.Type\", 1, 96, 32)"].map(String::from));
    for string in LAYOUTS {
        let ctx = &mut Context::new();
        let layout = DataLayout::new(string).expect_ok(ctx);
        let mut module = format!("target datalayout = \"{string}\"\ndefine void @f(ptr %p) {{\n");
        let mut wanted = Vec::new();
        for (index, (text, ty)) in texts.iter().zip(parse_types(ctx, "", &texts)).enumerate() {
            writeln!(module, "%slot{index} = alloca {text}\n%value{index} = load volatile {text}, ptr %slot{index}")
                .unwrap();
            for align in [layout.preferred_type_align(ctx, ty), layout.abi_type_align(ctx, ty)] {
                wanted.push((text, u64::from(align.expect_ok(ctx))));
            }
            let offsets = layout.field_offsets(ctx, ty).unwrap_or_default().into_iter().enumerate();
            let fields = offsets.map(|(field, offset)| (format!("i32 0, i32 {field}"), offset));
            for (indices, bytes) in fields.chain([("i32 1".into(), layout.type_alloc_size(ctx, ty).expect_ok(ctx))]) {
                let (n, address) = (wanted.len(), format!("getelementptr ({text}, ptr null, {indices})"));
                writeln!(module, "%n{n} = ptrtoint ptr {address} to i64\ncall void @show(i64 %n{n})").unwrap();
                wanted.push((text, bytes));
            }
        }
        module.push_str("ret void\n}\ndeclare void @show(i64)\n");
        let text = String::from_utf8(llvm_tool("opt", &["-S", "-passes=instsimplify"], module.as_bytes())).unwrap();
        let number = |line: &str| line.trim_end_matches(')').rsplit(' ').next()?.parse::<u64>().ok();
        let found: Vec<_> = text.lines().filter(|line| line.starts_with("  ")).filter_map(number).collect();
        assert_eq!(found.len(), wanted.len(), "{text}");
        for (found, (ty, wanted)) in found.into_iter().zip(wanted) {
            assert_eq!(found, wanted, "{ty} in {string:?}");
        }
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn llvm_refuses_the_same_strings() {
    for layout in MALFORMED {
        let module = format!("target datalayout = \"{layout}\"");
        assert!(!llvm("llvm-as", &["-disable-output"], module.as_bytes()).status.success(), "{layout}");
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn the_hosts_layout_is_clangs() {
    let output = llvm("clang", &["-xc", "-S", "-emit-llvm", "-o", "-", "-"], b"");
    let host = DataLayout::host().unwrap().string_representation();
    assert!(String::from_utf8(output.stdout).unwrap().contains(&format!("datalayout = \"{host}\"")));
}

#[test]
fn byte_order_and_pointers_that_are_no_integers() {
    let (plain, other) = (DataLayout::new(X86_64).unwrap(), DataLayout::new("E-ni:2").unwrap());
    assert_eq!([plain.is_big_endian(), plain.is_non_integral(2)], [false; 2]);
    assert_eq!([other.is_big_endian(), other.is_non_integral(2), other.is_non_integral(1)], [true, true, false]);
}
