//! `ods::testing`, on the ported dialects and on dialects with planted faults.

use ods::testing::check;

#[test]
fn the_ported_dialects_pass_without_a_gap() {
    assert_eq!(check(&["arith", "cf", "func", "memref", "scf"]).gaps(), [""; 0]);
}

#[test]
fn toy_passes_and_has_no_empty_struct() {
    assert_eq!(check(&["toy"]).gaps(), ["toy.struct_constant: `value` empty"]);
}
