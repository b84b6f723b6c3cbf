//! Classes, and declarations inside `macro_rules!`.

use ods::{DeclaredOp, OpDef, Trait, def_class, def_op};
use ods_tests::families::{self, Bytewise};

use crate::host::*;

#[derive(Debug, PartialEq)]
struct Latency(u32);

struct FirstInput(u8);

#[def_class(
    params(sign, operand = AnyInteger, latency = 1),
    ins(lhs: #operand, rhs: TypeOf<lhs>),
    outs(res: TypeOf<lhs>),
    traits(Pure),
    format($lhs #sign $rhs ":" type($res)),
    data(Latency(#latency), FirstInput($lhs), const { assert!(#latency > 0, "an op takes time") }),
)]
struct Binary;

#[def_class(ins(saturate: Flag))]
struct Saturating;

#[def_class(params(sign), class(Binary(sign = #sign, operand = AnyFloat, latency = 4)), traits(Elementwise))]
struct FloatBinary;

/// Adds.
#[def_op(name = "classes.add", class(Binary(sign = "+"), Saturating), traits(Commutative))]
struct AddOp;

#[def_op(name = "classes.fmul", class(FloatBinary(sign = "by")))]
struct FMulOp;

#[def_op(
    name = "classes.shift",
    class(Binary(sign = "<<")),
    ins(rhs: I64, extra: Optional<I1>),
    format($lhs "by" $rhs ("if" $extra^)? ":" type($res)),
    data(Latency(2)),
)]
struct ShiftOp;

#[def_op(name = "classes.count", class(Bytewise))]
struct CountOp;

#[def_op(name = "classes.swap", class(families::Reversal))]
struct SwapOp;

macro_rules! family {
    ($($(#[$doc:meta])* $op:ident $name:literal $field:ident: $ty:ty;)*) => {$(
        $(#[$doc])*
        #[def_op(
            name = $name,
            class(Saturating),
            ins($field: $ty),
            outs(res: TypeOf<$field>),
            format(typed(operands) $saturate),
        )]
        struct $op;
    )*};
}

family! {
    /// Takes the root.
    RootOp "classes.root" radicand: AnyFloat;
    SignOp "classes.sign" number: AnyOf<I32, I64>;
}

fn field_names(def: &OpDef) -> Vec<&str> {
    def.fields.iter().map(|field| field.name).collect()
}

#[test]
fn a_member_has_what_its_classes_have_and_its_own() {
    assert_eq!(field_names(AddOp::DEF), ["lhs", "rhs", "saturate", "res"]);
    assert!(AddOp::DEF.has(Trait::Speculatable) && AddOp::DEF.has(Trait::Commutative));
    assert_eq!((AddOp::DEF.doc, AddOp::DEF.data()), ("Adds.", Some(&Latency(1))));
    assert_eq!(AddOp::DEF.data::<FirstInput>().map(|input| input.0), AddOp::DEF.field("lhs"));
    assert_stable(&["x = classes.add a + b : i32"]);
}

#[test]
fn parameters_pass_through_inheritance() {
    assert!(FMulOp::DEF.has(Trait::Elementwise) && FMulOp::DEF.has(Trait::NoMemoryEffect));
    assert_eq!(FMulOp::DEF.data(), Some(&Latency(4)));
    assert_stable(&["x = classes.fmul f by f : f32"]);
    assert_invalid(&[("x = classes.fmul a by a : i32", "operand `lhs` must be a float")]);
}

#[test]
fn a_member_overrides_fields_in_place_and_other_keys_whole() {
    assert_eq!(
        (field_names(ShiftOp::DEF), ShiftOp::DEF.data()),
        (vec!["lhs", "rhs", "extra", "res"], Some(&Latency(2)))
    );
    assert_stable(&["x = classes.shift a by w if c : i32"]);
}

#[test]
fn a_class_of_another_crate_brings_its_own_paths() {
    assert!(SwapOp::DEF.has(Trait::Involution));
    assert_stable(&["x = classes.count of a : i32", "x = classes.swap in w : i64"]);
    assert_invalid(&[("x = classes.swap in c : i1", "must be a whole number of bytes")]);
}

#[test]
fn a_macro_declares_ops_in_a_loop() {
    assert_eq!((RootOp::DEF.doc, field_names(RootOp::DEF)), ("Takes the root.", vec!["saturate", "radicand", "res"]));
    assert_stable(&["x = classes.root f: f32 saturate", "x = classes.sign w: i64"]);
    assert_invalid(&[("x = classes.sign c: i1", "operand `number` must be i32 or i64")]);
}
