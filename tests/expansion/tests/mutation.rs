//! Mutates the tokens of the workspace's own declarations. Expansion must never panic.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use ods_expansion::{Declaration, Expander, MACROS, has_error, rewrite};
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

/// Tokens that real declarations seldom hold.
const ODDITIES: &str = r##"_ __ _0 _1 r#fn r#_x self Self super crate größe 0 255 256 -1 1.5 1u128
    340282366920938463463374607431768211456 "" " " "\0" "a.b" "{0}" b"x" c"x" 'x' 'a () [] {} $ # ^ ? * | , ; .. ::"##;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().expect("a number"))
}

fn real_declarations() -> Vec<Declaration> {
    let folders = ["../../llvm-dialect/src", "../tests", "../ui"]
        .map(|folder| format!("{}/{folder}", env!("CARGO_MANIFEST_DIR")));
    let files = folders.iter().flat_map(|folder| walkdir::WalkDir::new(folder).sort_by_file_name()).map(Result::unwrap);
    let sources = files.filter(|file| file.path().extension().is_some_and(|extension| extension == "rs"));
    // The cases of an unclosed quote or bracket have no tokens.
    let tokens = sources.filter_map(|file| std::fs::read_to_string(file.path()).unwrap().parse().ok());
    tokens.flat_map(Declaration::all_in).collect()
}

/// Every token and group, at any depth.
fn pieces(tokens: &TokenStream) -> Vec<TokenTree> {
    let mut pieces = Vec::new();
    rewrite(tokens.clone(), &mut |rest| {
        pieces.push(rest[0].clone());
        None
    });
    pieces
}

/// Changes the tokens at one place. New ones come from `donors`.
fn mutate(tokens: &TokenStream, donors: &[TokenTree], rng: &mut Rng) -> TokenStream {
    let mut countdown = rng.usize(..pieces(tokens).len().max(1)) + 1;
    rewrite(tokens.clone(), &mut |rest| {
        countdown = countdown.wrapping_sub(1);
        if countdown != 0 {
            return None;
        }
        let (donor, run) = (donors[rng.usize(..donors.len())].clone(), &rest[..rng.usize(1..=rest.len().min(6))]);
        let (taken, given): (usize, Vec<TokenTree>) = match (rng.u8(..9), &rest[0]) {
            (0, _) => (1, Vec::new()),
            (1, _) => (run.len(), Vec::new()),
            (2, _) => (run.len(), [run, run].concat()),
            (3, _) => (run.len(), run.iter().rev().cloned().collect()),
            (4, first) => (1, vec![donor, first.clone()]),
            (5, TokenTree::Group(group)) => (1, group.stream().into_iter().collect()),
            (5, _) => (run.len(), vec![Group::new(Delimiter::Parenthesis, run.iter().cloned().collect()).into()]),
            (6, _) => (1, vec![donor]),
            // A token of the same kind keeps the grammar, so it reaches the later checks.
            (_, first) => {
                let alike =
                    donors.iter().filter(|donor| std::mem::discriminant(*donor) == std::mem::discriminant(first));
                (1, rng.choice(alike.collect::<Vec<_>>()).into_iter().cloned().collect())
            }
        };
        Some((taken, given.into_iter().collect()))
    })
}

/// What is in braces may be the user's own Rust, which the macros pass on unread.
fn holds_plain_rust(keys: &TokenStream) -> bool {
    pieces(keys).iter().any(|piece| matches!(piece, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace))
}

#[test]
fn expansion_never_panics() {
    let (seed, rounds) = (setting("SEED", 0), setting("ROUNDS", 2000));
    let (declarations, oddities) = (real_declarations(), pieces(&ODDITIES.parse().unwrap()));
    let classes: Vec<&Declaration> =
        declarations.iter().filter(|declaration| declaration.name == "def_class").collect();
    assert!(declarations.len() > 300 && classes.len() > 10, "the declarations have moved");
    let mut known = Expander::default();
    classes.iter().for_each(|class| _ = known.expand(class));

    let (rng, mut refused, mut faults) = (&mut Rng::with_seed(seed), 0, Vec::new());
    for round in 0..rounds {
        let mut mutant = rng.choice(&declarations).unwrap().clone();
        for _ in 0..rng.u8(1..=3) {
            let donors = match rng.u8(..3) {
                0 => oddities.clone(),
                1 => [pieces(&mutant.keys), pieces(&mutant.item), oddities[..1].to_vec()].concat(),
                _ => [pieces(&rng.choice(&declarations).unwrap().keys), oddities[..1].to_vec()].concat(),
            };
            match rng.u8(..20) {
                0 => mutant.name = rng.choice(MACROS).unwrap(),
                1..8 if !matches!(mutant.name, "def_op" | "def_class") => {
                    mutant.item = mutate(&mutant.item, &donors, rng)
                }
                1 => mutant.item = mutate(&mutant.item, &donors, rng),
                _ => mutant.keys = mutate(&mutant.keys, &donors, rng),
            }
        }
        let Declaration { name, keys, item } = &mutant;
        let fault = match catch_unwind(AssertUnwindSafe(|| known.clone().expand(&mutant))) {
            Err(_) => Some("expansion panicked".into()),
            Ok(expansion) => {
                refused += u64::from(has_error(&expansion));
                // Tokens that are no Rust would bury the macro's own error under the parser's.
                let is_judged = syn::parse2::<syn::Item>(item.clone()).is_ok() && !holds_plain_rust(keys);
                let error = is_judged.then(|| syn::parse2::<syn::File>(expansion).err()).flatten();
                error.map(|error| format!("the expansion is no Rust ({error})"))
            }
        };
        faults.extend(fault.map(|fault| format!("round {round}: {fault}: #[{name}({keys})] {item}")));
    }
    assert!(faults.is_empty(), "with seed {seed}:\n{}", faults.join("\n"));
    println!("{refused} of {rounds} mutants of {} declarations were refused", declarations.len());
    assert!(refused > rounds / 2 && refused < rounds, "the mutations are too mild or too wild");
}
