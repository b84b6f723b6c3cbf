//! The ops of the feature `intrinsics`.

use std::{cell::RefCell, collections::HashSet};

use llvm_dialect::{
    intrinsics::*,
    ops::{AllocaOp, CallIntrinsicOp, ExtractValueOp},
};
use ods::{Trait, testing::Report};
use pliron::{builtin::ops::ModuleOp, context::Context, op::Op, operation::Operation};

use crate::{
    generated::{Ll, suite},
    passes::optimize,
    support::{all_ops, as_llvm_prints, find, read, round_trip, write},
};

const SAMPLE: &str = include_str!("intrinsics.ll");

fn has<T: Op>(ctx: &Context, module: ModuleOp) -> bool {
    all_ops(ctx, module).into_iter().any(|op| Operation::is_op::<T>(op, ctx))
}

/// Runs the generated tests, with `check` on each module that is written.
fn for_every_intrinsic(instances: usize, check: &dyn Fn(&Context, ModuleOp, &str)) {
    let suite = suite(&["llvm", "llvm_intr"], Ll(check)).instances(instances);
    let Report { outcomes, .. } = suite.only(|name| name.starts_with("llvm_intr.")).run().assert_passed();
    let unwritten: Vec<_> = outcomes.iter().filter(|op| op.further[0].1 == 0).map(|op| op.name).collect();
    assert_eq!((outcomes.len(), unwritten), (201, Vec::new()));
}

#[test]
fn every_intrinsic_survives_both_syntaxes() {
    for_every_intrinsic(2, &|ctx, module, text| {
        let is_typed = |ctx: &Context, op| Call::of(ctx, op).is_ok();
        let count = |ctx: &Context, module| all_ops(ctx, module).into_iter().filter(|&op| is_typed(ctx, op)).count();
        let again = &mut Context::new();
        let read = read(again, text);
        assert_eq!(count(again, read), count(ctx, module), "{text}");
    });
}

#[test]
fn the_sample_is_typed_and_loses_nothing() {
    let ctx = &mut Context::new();
    let module = read(ctx, SAMPLE);
    assert!(!has::<CallIntrinsicOp>(ctx, module));
    assert!(find::<CtlzOp>(ctx, module).zero_is_poison(ctx));
    assert_eq!(find::<ConstrainedSIToFPOp>(ctx, module).rounding(ctx), "round.dynamic");
    let written = round_trip(SAMPLE);
    for line in SAMPLE.lines().filter(|line| line.starts_with("  ")) {
        assert!(written.contains(line), "{line} is not in\n{written}");
    }
}

#[test]
fn a_result_that_is_used_by_itself_is_extracted() {
    let ctx = &mut Context::new();
    let module = read(ctx, SAMPLE);
    let overflow = find::<SAddWithOverflowOp>(ctx, module).overflow(ctx);
    let extract: ExtractValueOp = find(ctx, module);
    extract.res(ctx).replace_all_uses_with(ctx, &overflow);
    Operation::erase(extract.get_operation(), ctx);
    let text = write(ctx, module);
    assert!(text.contains(" = extractvalue { i32, i1 } %sum, 1\n  %likely = "), "{text}");
}

#[test]
fn passes_see_through_lifetime_markers_and_drop_only_pure_calls() {
    let text = "define i8 @f(i8 %x, ptr %p) {
        %slot = alloca i8
        call void @llvm.lifetime.start.p0(ptr %slot)
        store i8 %x, ptr %slot
        %y = load i8, ptr %slot
        call void @llvm.lifetime.end.p0(ptr %slot)
        %unused = call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 %y, i8 1)
        call void @llvm.memset.p0.i8(ptr %p, i8 0, i8 %y, i1 false)
        ret i8 %y
    }";
    let ctx = &mut Context::new();
    let module = read(ctx, optimize(text, "mem2reg,dce"));
    assert!(!has::<AllocaOp>(ctx, module) && !has::<LifetimeStartOp>(ctx, module));
    assert!(!has::<UAddWithOverflowOp>(ctx, module) && has::<MemsetOp>(ctx, module));
}

/// LLVM replaces the declaration of an intrinsic that it knows by its own, with its own spelling of the name.
#[test]
#[ignore = "needs LLVM 22"]
fn names_immediates_and_effects_are_llvms() {
    let seen = RefCell::new(HashSet::new());
    for_every_intrinsic(2, &|ctx, module, text| {
        let names = all_ops(ctx, module).into_iter().filter_map(|op| Call::of(ctx, op).ok()).map(|call| call.name);
        if !seen.borrow_mut().insert(names.collect::<Vec<_>>()) {
            return;
        }
        let printed = as_llvm_prints(text).unwrap_or_else(|complaint| panic!("{complaint}\n{text}"));
        let lines: Vec<_> = printed.lines().collect();
        for op in all_ops(ctx, module) {
            let (Ok(call), Some(def)) = (Call::of(ctx, op), ods::def_of(ctx, op)) else { continue };
            if !call.name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._".contains(&byte)) {
                continue;
            }
            let declares = |line: &&str| line.starts_with("declare ") && line.contains(&format!("@{}(", call.name));
            let at = lines.iter().position(declares).unwrap_or_else(|| panic!("{} in\n{printed}", call.name));
            let effects = lines[at - 1];
            assert!(!effects.contains("Unknown intrinsic"), "{printed}");

            let immediates = call.args.iter().filter(|arg| matches!(arg, Argument::Constant(_))).count();
            assert_eq!(lines[at].matches(" immarg").count(), immediates, "{printed}");
            let is_true =
                |declared, words: &str| !def.has(declared) || words.split(' ').all(|word| effects.contains(word));
            assert!(is_true(Trait::NoMemoryEffect, "memory(none) nounwind willreturn"), "{printed}");
            assert!(is_true(Trait::Speculatable, "speculatable"), "{printed}");
            let writes = def.traits.iter().any(|declared| matches!(declared, Trait::Writes(_)));
            assert!(writes || ods::effects(ctx, op).is_none() || !effects.contains("write"), "{printed}");
        }
    });
}

/// Types, and how LLVM spells them in a name.
const SPELLINGS: [(&str, &str); 7] = [
    ("%pair", "s_pairs"),
    ("<{ i8, [2 x { half }] }>", "sl_i8a2sl_f16ss"),
    ("<vscale x 2 x bfloat>", "nxv2bf16"),
    ("<3 x ptr addrspace(7)>", "v3p7"),
    ("x86_fp80", "f80"),
    ("ppc_fp128", "ppcf128"),
    ("target(\"spirv.Image\", float, 1, 2)", "tspirv.Image_f32_1_2t"),
];

fn copies() -> impl Iterator<Item = (String, String)> {
    SPELLINGS.into_iter().map(|(ty, spelling)| {
        let name = format!("llvm.ssa.copy.{spelling}");
        let body = format!("%y = call {ty} @{name}({ty} %x)\nret void");
        (format!("%pair = type {{ i8 }}\ndefine void @f({ty} %x) {{\n{body}\n}}"), name)
    })
}

#[test]
fn every_kind_of_type_is_spelled_in_a_name() {
    for (text, name) in copies() {
        let ctx = &mut Context::new();
        let module = read(ctx, text);
        assert_eq!(find::<SsaCopyOp>(ctx, module).as_call(ctx).name, name);
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn llvm_spells_them_alike() {
    for (text, name) in copies() {
        assert!(as_llvm_prints(&round_trip(text)).unwrap().contains(&format!("@{name}(")), "{name}");
    }
}
