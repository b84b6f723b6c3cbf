//! Function bodies against LLVM 22 itself.

use std::collections::BTreeSet;

use llvm_dialect::ll::SYNTAX;

use crate::{
    instructions::{EVERY_INSTRUCTION, mistakes},
    support::{as_llvm_prints, llvm_tool, round_trip},
};

/// Runs one of LLVM's tools, given with its arguments, and gives what it prints.
fn run(command: &str, input: &str) -> String {
    let words: Vec<_> = command.split(' ').collect();
    String::from_utf8(llvm_tool(words[0], &words[1..], input.as_bytes())).unwrap()
}

/// LLVM's own print of a module, without comments and with the entries of each phi sorted.
fn canonical(text: &str) -> Vec<String> {
    let printed = run("opt -S", text);
    let sorted = |line: &str| {
        let mut parts: Vec<_> = line.split("[ ").map(|part| part.trim_end_matches([',', ' '])).collect();
        parts[1..].sort_unstable();
        parts.join("|")
    };
    let lines = printed.lines().filter_map(|line| line.split("; ").next()).map(str::trim_end);
    lines.map(|line| if line.contains(" = phi ") { sorted(line) } else { line.to_owned() }).collect()
}

fn assert_round_trips(text: &str, what: &str) {
    let (expected, found) = (canonical(text), canonical(&round_trip(text)));
    for (expected, found) in expected.iter().zip(&found) {
        assert_eq!(expected, found, "{what}");
    }
    assert_eq!(expected.len(), found.len(), "{what}");
}

#[test]
#[ignore = "needs LLVM 22"]
fn the_declared_instructions_are_llvms() {
    let headers = run("llvm-config --includedir", "");
    let list = std::fs::read_to_string(format!("{}/llvm/IR/Instruction.def", headers.trim())).unwrap();
    let names = list.lines().filter(|line| line.starts_with("HANDLE_") && !line.starts_with("HANDLE_USER"));
    let keyword =
        |name: &str| name.trim().to_lowercase().replace("atomiccmpxchg", "cmpxchg").replace("vaarg", "va_arg");
    let mut expected: BTreeSet<_> = names.filter_map(|line| line.split(',').nth(1)).map(keyword).collect();
    assert!(expected.remove("phi"), "phis are block arguments");

    let is_instruction = |def: &&ods::OpDef| def.name.starts_with("llvm.") && !def.name.starts_with("llvm.dbg_");
    let forms = ods::ops().into_iter().filter(is_instruction).filter_map(|def| def.format(&SYNTAX));
    let first_word = |form: &ods::Format| form.source.split('"').nth(1)?.split(' ').next().map(str::to_owned);
    assert_eq!(forms.filter_map(first_word).collect::<BTreeSet<_>>(), expected);

    let used: BTreeSet<_> = EVERY_INSTRUCTION.split_whitespace().map(str::to_owned).collect();
    assert_eq!(expected.difference(&used).next(), None, "the sample must use every instruction");
}

#[test]
#[ignore = "needs LLVM 22"]
fn llvm_agrees_on_the_sample_and_the_mistakes() {
    assert_round_trips(EVERY_INSTRUCTION, "the sample");
    for (text, ..) in mistakes() {
        assert!(as_llvm_prints(&text).is_err(), "{text}");
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn llvm_stress_round_trips() {
    for seed in 0..20 {
        let command = format!("llvm-stress -size=300 -seed={seed}");
        assert_round_trips(&run(&command, ""), &command);
    }
}

const CPP: &str = r#"
typedef float Vec __attribute__((vector_size(16)));
struct Big { long fields[9]; };
struct Guard { Guard(); ~Guard(); };
int work(Big, int);
int counter;

int run(Big big, int n, Vec *v) {
    Guard guard;
    int total = __atomic_fetch_add(&counter, n, __ATOMIC_ACQ_REL);
    for (int i = 0; i < n; ++i) {
        switch (work(big, i)) { case 1: case 2: total += 3; break; case 7: continue; default: total /= n; }
        v[i] = __builtin_shufflevector(v[i], v[0] * 2.5f, 0, 5, 2, 7);
    }
    asm volatile("" : "+r"(total) :: "memory");
#ifdef __cpp_exceptions
    try { Guard inner; total += work(big, 0); } catch (int code) { return code; } catch (...) { throw; }
#endif
    return total;
}
"#;

#[test]
#[ignore = "needs LLVM 22"]
fn clang_output_for_other_targets_round_trips() {
    for target in [
        "x86_64-pc-windows-msvc",
        "i686-pc-windows-msvc",
        "aarch64-linux-gnu",
        "wasm32 -fwasm-exceptions",
        "nvptx64-nvidia-cuda -nogpulib -fno-exceptions",
        "amdgcn-amd-amdhsa -mcpu=gfx900 -nogpulib -fno-exceptions",
        "avr -mmcu=atmega328 -fno-exceptions",
    ] {
        for level in ["-O0", "-O2"] {
            let command =
                format!("clang --target={target} {level} -fno-discard-value-names -S -emit-llvm -x c++ - -o -");
            assert_round_trips(&run(&command, CPP), &command);
        }
    }
}
