//! Constraints on types and on plain values, and relations between fields.

use ods::{def_attr, def_constraint, def_op};
use pliron::builtin::type_interfaces::FloatTypeInterface;
use pliron::context::Context;
use pliron::r#type::TypeHandle;

use crate::dialects::arith::VectorType;
use crate::host::*;

#[def_op(name = "constraints.make", outs(res: AnyType), format(type($res)))]
struct MakeOp;

#[def_constraint("a vector of two lanes")]
fn two_lanes(ctx: &Context, ty: TypeHandle) -> bool {
    ty.deref(ctx).downcast_ref::<VectorType>().is_some_and(|vector| vector.lanes() == 2)
}

#[def_constraint("of the size of {parts} together")]
fn packs(ctx: &Context, ty: TypeHandle, parts: &[TypeHandle]) -> bool {
    ods::bit_width(ctx, ty) == parts.iter().map(|part| ods::bit_width(ctx, *part)).sum()
}

/// For each row: an op whose operand has that constraint, types that it takes, one that it refuses, and its words.
macro_rules! type_constraints {
    ($($test:ident $name:literal [$($constraint:tt)*] $takes:expr, $refuses:literal, $words:literal;)*) => {$(
        #[test]
        fn $test() {
            #[def_op(name = $name, ins(other: AnyType, arg: $($constraint)*), format($other "," $arg))]
            struct Constrained;

            let other = "arith.vector <4 x i16>";
            let body = |ty| format!("v = constraints.make {other}; x = constraints.make {ty}; {} v, x", $name);
            for ty in $takes {
                valid::<Constrained>(&mut Context::new(), &body(ty));
            }
            assert_invalid(&[(&body($refuses), $words)]);
        }
    )*};
}

type_constraints! {
    signless "constraints.signless" [AnySignlessInteger] ["i1", "i99"], "si8", "must be a signless integer, found si8";
    signed "constraints.signed" [AnyOf<SI<8>, UI<16>, I<7>>] ["si8", "ui16", "i7"], "i8", "must be si8 or ui16 or i7";
    widths "constraints.widths" [IntegerOfWidth<8, 16>] ["i8", "ui16"], "i17", "must be an integer of 8 to 16 bits";
    floats "constraints.floats" [AnyOf<F16, BF16, F64>] ["f16", "builtin.bf16", "f64"], "f32", "fp16 or bf16 or fp64";
    all_and_not "constraints.all" [AllOf<AnyInteger, Not<I1>, Not<I8>>] ["i2"], "i8", "must be anything but i8";
    interface "constraints.interface" [Implements<dyn FloatTypeInterface>] ["f32"], "i8",
        "implements `FloatTypeInterface`";
    container "constraints.container" [ContainerOf<VectorType, AnyFloat>] ["arith.vector <2 x f32>"], "f32",
        "must be a `arith.vector` whose element is a float";
    scalar_or "constraints.scalar_or" [ScalarOr<VectorType, I8>] ["i8", "arith.vector <2 x i8>"],
        "arith.vector <2 x i9>", "must be i8 or a `arith.vector` whose element is i8";
    refinement "constraints.refined" [VectorType where TwoLanes] ["arith.vector <2 x i8>"], "arith.vector <3 x i8>",
        "must be a vector of two lanes";
    element "constraints.element" [ElementOf<VectorType, other>] ["i16"], "i8",
        "must have the element type of `other` (i16), found i8";
    same_element "constraints.same_element" [ContainerOf<VectorType, ElementOf<VectorType, other>>]
        ["arith.vector <1 x i16>"], "arith.vector <4 x i8>", "whose element is the element type of `other`";
    not_the_same "constraints.different" [Not<TypeOf<other>>] ["i16"], "arith.vector <4 x i16>",
        "must be anything but the type of `other`";
}

#[def_op(
    name = "constraints.resize",
    ins(arg: AnyType),
    outs(wide: AnyType where WiderThan<arg>, narrow: AnyType where NarrowerThan<arg>),
)]
struct ResizeOp;

#[def_op(name = "constraints.pack", ins(parts: Variadic<AnyType>), outs(res: AnyInteger where Packs<parts>))]
struct PackOp;

#[def_op(
    name = "constraints.lists",
    ins(model: Variadic<AnyType>, copy: Variadic<TypeOf<model>>, one: AnyType, each: Variadic<TypeOf<one>>),
)]
struct ListsOp;

#[def_op(name = "constraints.same", ins(first: AnyType, rest: Variadic<AnyType>), traits(SameTypeOperands))]
struct SameOp;

#[test]
fn relations_compare_fields() {
    assert_stable(&[
        "x, y = constraints.resize (a) : f64, i31",
        "x = constraints.pack (a, c, f) : i65",
        "constraints.lists ([a, w], [b, w], c, [c, c])",
        "constraints.same (a, b, a)",
    ]);
    assert_invalid(&[
        ("x, y = constraints.resize (a) : f32, i8", "result `wide` must be wider than `arg`"),
        ("x, y = constraints.resize (a) : i64, i32", "result `narrow` must be narrower than `arg`"),
        ("x = constraints.pack (a, c) : i32", "must be of the size of `parts` together"),
        ("constraints.lists ([a, w], [b], c, [])", "`copy` must have the type of `model` (i32, i64), found (i32)"),
        ("constraints.lists ([a, w], [b, b], c, [])", "item 1 of operand `copy` must have the type of `model` (i64)"),
        ("constraints.lists ([], [], c, [c, a])", "item 1 of operand `each` must have the type of `one` (i1)"),
        ("constraints.same (a, b, w)", "item 1 of operand `rest` must have the type of `first` (i32)"),
    ]);
}

#[def_attr(name = "constraints.numbers", format("[" $0 "]"))]
struct NumbersAttr(Vec<i32>);

#[def_constraint("in lower case")]
fn lower_case(_: &Context, text: &str) -> bool {
    !text.contains(char::is_uppercase)
}

macro_rules! value_constraints {
    ($($test:ident $name:literal [$($field:tt)*] $takes:expr, $refuses:literal, $words:literal;)*) => {$(
        #[test]
        fn $test() {
            #[def_op(name = $name, ins(value: $($field)*), format($value))]
            struct Constrained;

            for value in $takes {
                valid::<Constrained>(&mut Context::new(), &format!("{} {value}", $name));
            }
            assert_invalid(&[(concat!($name, " ", $refuses), concat!("attribute `value` must be ", $words))]);
        }
    )*};
}

value_constraints! {
    range "constraints.range" [Attr<I32Attr> where InRange<-2, 2>] ["-2", "2"], "3", "from -2 to 2";
    not_zero "constraints.not_zero" [Attr<I64Attr> where Not<Equals<0>>] ["-1"], "0", "anything but 0";
    one_of "constraints.one_of" [Attr<U32Attr> where AnyOf<Equals<1>, Equals<3>>] ["1", "3"], "2", "1 or 3";
    alignment "constraints.alignment" [Attr<U64Attr> where PowerOfTwo + AtLeast<4>] ["4", "64"], "6", "a power of two";
    length "constraints.length" [Attr<NumbersAttr> where Length<1, 2>] ["[5]", "[5, 1]"], "[]",
        "a list of 1 to 2 items";
    sorted "constraints.sorted" [Attr<NumbersAttr> where Sorted] ["[]", "[1, 1, 2]"], "[2, 1]", "in ascending order";
    each "constraints.each" [Attr<NumbersAttr> where Each<AtLeast<0>>] ["[0, 9]"], "[0, -9]",
        "a list whose every item is at least 0";
    nth "constraints.nth" [Attr<NumbersAttr> where Nth<1, Equals<2>>] ["[0, 2]"], "[2]", "a list whose item 1 is 2";
    of_type "constraints.of_type" [Attr<TypeAttr> where Of<AnyFloat>] ["f32"], "i8", "a float";
    own "constraints.own" [Attr<StringAttr> where LowerCase] [r#""a b""#], r#""aB""#, "in lower case";
}
