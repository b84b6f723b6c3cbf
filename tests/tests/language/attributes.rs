//! The attribute fields of ops.

use ods::{AttrDef, AttrKind, def_attr, def_enum, def_op};
use pliron::attribute::AttrObj;
use pliron::builtin::attributes::{BoolAttr, StringAttr};
use pliron::builtin::types::IntegerType;
use pliron::context::Context;
use pliron::derive::pliron_attr;
use pliron::op::Op;

use crate::host::*;
use crate::support::{assert_refused, integer};

#[def_enum(name = "attrs.speed")]
enum Speed {
    Slow,
    Fast,
}

#[def_attr(name = "attrs.sizes", format("[" $0 "]"))]
struct SizesAttr(Vec<i64>);

#[pliron_attr(name = "attrs.by_hand", format = "`#` $0", verifier = "succ")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct ByHandAttr(u32);

#[def_op(
    name = "attrs.options",
    ins(
        count: Attr<I32Attr>,
        #[key = "my_note"]
        note: Optional<Attr<StringAttr>>,
        speed: Attr<Speed> = Speed::Slow,
        label: Attr<StringAttr> = "none",
        unit: Attr<TypeAttr> = |ctx| integer(ctx, 8),
        strict: Flag,
    ),
)]
struct OptionsOp;

impl OptionsOp {
    /// A derived attribute is a method.
    fn total_bits(&self, ctx: &Context) -> usize {
        self.count(ctx) as usize * ods::bit_width(ctx, self.unit(ctx)).unwrap()
    }
}

#[def_op(
    name = "attrs.kinds",
    ins(
        sizes: Attr<SizesAttr>,
        ty: Attr<TypeAttrOf<IntegerType>>,
        name: Attr<IdentifierAttr>,
        big: Attr<U64Attr>,
        any: Optional<AnyAttr>,
        by_hand: Optional<Attr<Foreign<ByHandAttr>>>,
        dict: Optional<Attr<DictAttr>>,
        float: Optional<Attr<FPSingleAttr>>,
        unit: Optional<Attr<UnitAttr>>,
    ),
)]
struct KindsOp;

#[def_op(name = "attrs.other", ins(count: Attr<StringAttr>, #[accessor(none)] hidden: Flag), format())]
struct OtherOp;

#[test]
fn getters_give_plain_values_and_defaults() {
    let ctx = &mut Context::new();
    let op = OptionsOp::new(ctx, 3);
    assert_eq!((op.count(ctx), op.note(ctx), op.speed(ctx), op.strict(ctx)), (3, None, Speed::Slow, false));
    assert_eq!((op.label(ctx), op.total_bits(ctx)), ("none".into(), 24));
    let op = op.with_note(ctx, "hi".into()).with_speed(ctx, Speed::Fast).with_strict(ctx, true);
    assert_eq!((op.note(ctx), op.speed(ctx), op.strict(ctx)), (Some("hi".into()), Speed::Fast, true));
    assert_verifies(ctx, op);
}

#[test]
fn neither_a_default_nor_an_absent_value_is_stored() {
    let ctx = &mut Context::new();
    let op: OptionsOp = valid(ctx, r#"attrs.options count(1) note("x") speed(Fast) label("y") unit(i1) strict"#);
    op.set_note(ctx, None);
    op.set_speed(ctx, Speed::Slow);
    op.set_label(ctx, "none".into());
    op.set_unit(ctx, integer(ctx, 8));
    op.set_strict(ctx, false);
    assert_eq!(op.get_operation().deref(ctx).attributes.0.len(), 1);
    assert_prints_as("attrs.options count(1) speed(Slow) unit(i8)", "attrs.options count(1)");
}

#[test]
fn keys_follow_plirons_convention() {
    let ctx = &mut Context::new();
    assert_eq!(options_op_attr_names::ATTR_KEY_ATTRS_OPTIONS_COUNT.to_string(), "attrs_options_count");
    assert_eq!(other_op_attr_names::ATTR_KEY_ATTRS_OTHER_COUNT.to_string(), "attrs_other_count");
    assert_eq!(options_op_attr_names::ATTR_KEY_MY_NOTE.to_string(), "my_note");
    let op = OptionsOp::new(ctx, 0);
    assert!(op.get_attr_my_note(ctx).is_none());
    op.set_attr_my_note(ctx, StringAttr::new("raw".into()));
    assert_eq!((op.get_attr_my_note(ctx).unwrap().as_str(), op.note(ctx).as_deref()), ("raw", Some("raw")));
}

#[test]
fn every_kind_has_its_text_and_its_plain_value() {
    let text = "attrs.kinds sizes([1, -2]) ty(i8) name(x) big(18446744073709551615) any(builtin.bool true) \
                by_hand(#7) dict([k: attrs.speed Fast]) float(1.5) unit()";
    assert_stable(&[text]);
    let ctx = &mut Context::new();
    let op: KindsOp = valid(ctx, text);
    assert_eq!((op.sizes(ctx), op.ty(ctx).deref(ctx).width(), op.big(ctx)), (vec![1, -2], 8, u64::MAX));
    assert_eq!((op.any(ctx), op.by_hand(ctx)), (Some(AttrObj::from(BoolAttr::new(true))), Some(ByHandAttr(7))));
}

#[test]
fn attributes_outside_the_format_go_in_the_dictionary() {
    assert_stable(&[
        r#"attrs.other #[attrs_other_count: builtin.string "n", attrs_other_hidden: builtin.bool true]"#,
        r#"attrs.other #[attrs_other_count: builtin.string "\"\\\n\té\0"]"#,
        r#"attrs.options count(1) #[mine: builtin.string "kept"]"#,
    ]);
    assert_unreadable(&[("attrs.options count(1) #[attrs_options_count: builtin.bool true]", "given twice")]);
}

#[test]
fn presence_and_kind_are_verified() {
    assert_invalid(&[
        ("attrs.other", "attribute `count` is missing"),
        (
            "attrs.other #[attrs_other_count: builtin.bool true]",
            "attribute `count` must be a string, found builtin.bool",
        ),
    ]);
    assert_unreadable(&[
        ("attrs.options count(2147483648)", "out of range"),
        ("attrs.kinds sizes([]) ty(f32) name(x) big(0)", "expected a `builtin.integer` type"),
    ]);
    let ctx = &mut Context::new();
    let op: KindsOp = valid(ctx, "attrs.kinds sizes([]) ty(i8) name(x) big(0)");
    let attributes = || op.get_operation().deref_mut(ctx);
    attributes().attributes.set(kinds_op_attr_names::ATTR_KEY_ATTRS_KINDS_BY_HAND.clone(), Speed::Fast);
    assert_refused(ods::verify_op_alone(op.get_operation(), ctx), "`by_hand` must be a `attrs.by_hand`");
    attributes().attributes.set(kinds_op_attr_names::ATTR_KEY_ATTRS_KINDS_TY.clone(), Speed::Fast);
    assert_refused(ods::verify_op_alone(op.get_operation(), ctx), "`ty` must be a `builtin.integer` type");
}

/// A kind of one's own: stored as a string, and seen as one character.
struct Letter;

impl AttrKind for Letter {
    type Stored = StringAttr;
    type Plain = char;
    const DEF: AttrDef = AttrDef {
        words: "one letter",
        accepts: |ctx, attr| attr.downcast_ref().and_then(|stored| Self::plain(ctx, stored)).is_some(),
        ..StringAttr::DEF
    };

    fn plain(_ctx: &Context, stored: &StringAttr) -> Option<char> {
        stored.as_str().parse().ok()
    }

    fn store(ctx: &Context, plain: char) -> AttrObj {
        StringAttr::store(ctx, plain.into())
    }
}

#[def_op(name = "by_hand.letter", ins(letter: Attr<Letter>), format($letter))]
struct LetterOp;

#[test]
fn a_kind_converts_to_and_from_its_storage() {
    let ctx = &mut Context::new();
    assert_eq!(LetterOp::new(ctx, 'é').get_attr_by_hand_letter_letter(ctx).unwrap().as_str(), "é");
    assert_eq!(valid::<LetterOp>(ctx, r#"by_hand.letter "x""#).letter(ctx), 'x');
    assert_invalid(&[(r#"by_hand.letter "xy""#, "attribute `letter` must be one letter")]);
}
