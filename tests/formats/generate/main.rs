//! Generates declarations with random formats, and expands those that the macros accept.
//!
//! The proof that a format is unambiguous ends in constants that the compiler asserts. Here they become
//! constants that the test reads, so that one build gives the verdict on every declaration.

mod declaration;
// A link to `ods-expansion`, since `cargo package` refuses a dependency that is not published.
#[allow(dead_code)]
#[path = "expansion/lib.rs"]
mod expansion;
mod formats;

use expansion::derive::*;
use expansion::{Declaration, Expander, has_error, rewrite};
use fastrand::Rng;
use proc_macro2::{TokenStream, TokenTree};
use quote::{format_ident, quote};

fn setting(name: &str, default: u64) -> u64 {
    println!("cargo::rerun-if-env-changed={name}");
    std::env::var(name).map_or(default, |value| value.parse().expect("a number"))
}

/// Replaces each `const _: () = if !(condition) { panic };` by an impl of `Check`, numbered from `next`.
fn defer_checks(expansion: TokenStream, next: &mut usize) -> TokenStream {
    rewrite(expansion, &mut |rest| match rest {
        [TokenTree::Ident(start), _, _, _, _, TokenTree::Ident(branch), _, condition, _, _, ..]
            if start == "const" && branch == "if" =>
        {
            let number = std::mem::replace(next, *next + 1);
            Some((10, quote!(impl crate::Check<#number> for () { const HOLDS: bool = #condition; })))
        }
        _ => None,
    })
}

fn main() {
    let (seed, count) = (setting("SEED", 0), setting("ROUNDS", 300));
    let (rng, mut checks) = (&mut Rng::with_seed(seed), 0);
    let (mut modules, mut cases) = (String::new(), Vec::new());
    for number in 0..count {
        let dialect = format!("g{number}");
        let source = declaration::random(&dialect, rng);
        let declarations = Declaration::all_in(source.parse().expect("tokens"));
        let expansion: TokenStream = declarations.iter().map(|it| Expander::default().expand(it)).collect();
        if has_error(&expansion) {
            cases.push(quote!(Case { dialect: #dialect, source: #source, is_accepted: false }));
            continue;
        }
        let (first, module) = (checks, format_ident!("{dialect}"));
        let expansion = defer_checks(expansion, &mut checks);
        modules += &format!("{}\n", quote!(mod #module { use crate::parts::*; #expansion }));
        let numbers = first..checks;
        cases.push(quote!(Case { dialect: #dialect, source: #source, is_accepted: true #(&& <() as Check<#numbers>>::HOLDS)* }));
    }
    let table = quote!(pub const SEED: u64 = #seed; pub const CASES: &[Case] = &[#(#cases),*];);
    let path = std::path::Path::new(&std::env::var_os("OUT_DIR").expect("cargo sets it")).join("cases.rs");
    std::fs::write(path, format!("{modules}{table}")).expect("the build folder is writable");
}
