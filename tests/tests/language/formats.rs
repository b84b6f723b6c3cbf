//! The elements of an op's format.

use ods::{Directive, Param, ReadResult, Reader, Start, Writer, def_attr, def_enum, def_op};
use pliron::context::Context;
use pliron::op::Op;
use pliron::printable::Printable;
use pliron::r#type::TypeHandle;
use pliron::value::Value;

use crate::host::*;
use crate::support::integer;

#[def_enum(name = "formats.mode")]
enum Mode {
    #[format("up")]
    Up,
    #[format("down")]
    Down,
}

#[def_attr(name = "formats.names", format("[" $0 "]"))]
struct NamesAttr(Vec<String>);

#[def_op(
    name = "formats.spacing",
    ins(x: AnyType, y: AnyType, n: Attr<U32Attr>),
    format("at" "(" $x "," $y ")" "" "->" "" $n " [" "end" "]" indent(newline "next") newline "last"),
)]
struct SpacingOp;

#[test]
fn spacing_is_automatic_unless_the_format_says_otherwise() {
    let ctx = &mut Context::new();
    let Arguments { a, b, .. } = arguments(ctx);
    a.set_name(ctx, Some(pliron::ident!("a")));
    b.set_name(ctx, Some(pliron::ident!("b")));
    let text = SpacingOp::new(ctx, a, b, 3).disp(ctx).to_string();
    let lines: Vec<_> = text.lines().map(|line| (line.len() - line.trim_start().len(), shortened(line))).collect();
    assert_eq!(lines, [(0, "formats.spacing at(a, b)->3 [end]".into()), (2, "next".into()), (0, "last".into())]);
    assert_prints_as("formats.spacing at ( a,b ) -> 3[ end\t]next last", "formats.spacing at(a, b)->3 [end] next last");
    assert_unreadable(&[
        ("formats.spacing at(a b)", "expected `,`, found `b`"),
        ("formats.spacing atom(a, b)", "expected `at`"),
    ]);
}

#[def_op(
    name = "formats.all",
    ins(head: AnyType, tail: Variadic<AnyType>),
    outs(first: AnyType, rest: Variadic<AnyType>),
    regions(left: Region, right: Region),
    successors(yes: Successor, no: Successor),
    format(operands "[" successors "]" regions ":" functional-type(operands, results)),
)]
struct AllOp;

#[def_op(
    name = "formats.types",
    ins(x: AnyType, ys: Variadic<AnyType>),
    outs(res: AnyType),
    format(typed($x) " (" $ys ":" type($ys) ")" "->" type(results)),
)]
struct TypesOp;

#[test]
fn whole_lists_and_their_types() {
    assert_stable(&[
        "x, y = formats.all a, w, c[^x, ^x] { }, { } : (i32, i64, i1) -> (i8, i16) ^x():",
        "x = formats.types a: i32 (w, c : i64, i1) -> i8",
    ]);
    assert_unreadable(&[
        ("x = formats.types a: i64 (:) -> i8", "operand `x` is written with type i64, but has type i32"),
        ("x = formats.types a: i32 (w, c : i64) -> i8", "`ys` has 2 value(s), but 1 type(s)"),
    ]);
}

#[def_op(
    name = "formats.groups",
    ins(
        base: Optional<AnyType>,
        offset: Optional<AnyType>,
        mode: Attr<Mode> = Mode::Up,
        exact: Flag,
        quiet: Flag,
        shown: Flag,
    ),
    format(("from" $base^ "+" $offset):("nowhere")? ("round" $mode^)?
        $exact ("hush" $quiet^)? "shown" "=" value($shown)),
)]
struct GroupsOp;

#[test]
fn optional_groups_follow_their_anchors() {
    assert_stable(&[
        "formats.groups nowhere shown = false",
        "formats.groups from a + b round down exact hush shown = true",
    ]);
    assert_prints_as("formats.groups nowhere round up shown = false", "formats.groups nowhere shown = false");
    let ctx = &mut Context::new();
    let a = arguments(ctx).a;
    let op = GroupsOp::new(ctx).with_offset(ctx, a);
    let refused = ods::verify_op_alone(op.get_operation(), ctx);
    crate::support::assert_refused(refused, "`base` must be present when `offset` is present");
}

#[def_op(
    name = "formats.clauses",
    ins(
        limit: Optional<AnyInteger>,
        shared: Variadic<AnyType>,
        nowait: Flag,
        mode: Optional<Attr<Mode>>,
        step: Attr<I32Attr> = 1,
    ),
    format(oilist("limit" "(" $limit ")" | "shared" "(" typed($shared) ")" | "nowait" $nowait)
        " <" struct($mode, $step) ">"),
)]
struct ClausesOp;

#[test]
fn clauses_and_keys_come_in_any_order() {
    let ordered = "formats.clauses limit(a) shared(b: i32, w: i64) nowait <mode = up, step = 2>";
    assert_prints_as("formats.clauses nowait shared(b: i32, w: i64) limit(a) <step = 2, mode = up>", ordered);
    assert_unreadable(&[("formats.clauses nowait nowait <>", "the clause that starts with `nowait` is given twice")]);
}

#[def_op(
    name = "formats.parallel",
    ins(names: Attr<NamesAttr>, values: Variadic<AnyType>),
    format("{" ($names "=" $values ":" type($values)),* "}"),
)]
struct ParallelOp;

#[test]
fn a_repeat_group_walks_parallel_lists() {
    assert_stable(&["formats.parallel { }", r#"formats.parallel { "x" = a : i32, "y" = w : i64 }"#]);
    let ctx = &mut Context::new();
    let uneven = ParallelOp::new(ctx, vec!["x".into()], vec![]).get_operation();
    crate::support::assert_refused(ods::verify_op_alone(uneven, ctx), "`values` must have as many items as `names`");
}

#[def_op(
    name = "formats.keyword_dict",
    ins(mode: Attr<Mode>, spare: Flag),
    format(qualified($mode) attr-dict("attributes") "end"),
)]
struct KeywordDictOp;

#[def_op(name = "formats.always_dict", format(attr-dict(always)))]
struct AlwaysDictOp;

#[test]
fn dictionaries_and_qualified_attributes() {
    assert_stable(&[
        "formats.keyword_dict formats.mode up end",
        "formats.keyword_dict formats.mode up attributes [formats_keyword_dict_spare: builtin.bool true] end",
        "formats.always_dict []",
        "formats.always_dict [x: formats.mode down]",
    ]);
}

/// Writes an integer type as its bits beyond a base, which is read already.
struct ExtraBits;

impl Directive<u32> for ExtraBits {
    type Fields = TypeHandle;
    const START: Start = Start::Text("+");

    fn read(reader: &mut dyn Reader, base: u32) -> ReadResult<TypeHandle> {
        reader.expect("+")?;
        let width = base.saturating_add(u8::read(reader)?.into());
        Ok(integer(reader.ctx(), width))
    }

    fn write(writer: &mut dyn Writer, ty: TypeHandle, base: u32) {
        writer.text("+");
        writer.integer(ods::bit_width(writer.ctx(), ty).unwrap_or_default() as i128 - i128::from(base));
    }
}

/// An index that is either a value or a number.
struct Index;

impl Directive for Index {
    type Fields = (Option<Value>, Option<u32>);
    const START: Start = Start::OneOf(&[Start::Value, Start::Integer]);

    fn read(reader: &mut dyn Reader, (): ()) -> ReadResult<Self::Fields> {
        Ok(if reader.sees(&Start::Integer) {
            (None, Some(u32::read(reader)?))
        } else {
            (Some(reader.value(None)?), None)
        })
    }

    fn write(writer: &mut dyn Writer, (value, number): Self::Fields, (): ()) {
        value.into_iter().for_each(|value| writer.value(value));
        number.into_iter().for_each(|number| number.write(writer));
    }
}

#[def_op(
    name = "by_hand.pick",
    ins(dynamic: Optional<AnyInteger>, fixed: Optional<Attr<U32Attr>>, base: Attr<U32Attr>),
    outs(res: AnySignlessInteger),
    format("[" custom<Index>($dynamic, $fixed) "]" $base custom<ExtraBits>(type($res), ref($base))),
)]
struct PickOp;

#[test]
fn a_directive_replaces_one_piece() {
    assert_stable(&["x = by_hand.pick [a] 8 + 0", "x = by_hand.pick [2] 8 + 3"]);
    let ctx = &mut Context::new();
    let op: PickOp = valid(ctx, "x = by_hand.pick [2] 8 + 3");
    let res = pliron::r#type::Typed::get_type(&op.res(ctx), ctx);
    assert_eq!((op.dynamic(ctx), op.fixed(ctx), res), (None, Some(2), integer(ctx, 11)));
}

#[test]
fn any_op_has_a_generic_form() {
    let generic = r#"x = ods.generic "formats.types" (a, w) [] []: <(i32, i64) -> (i8)>"#;
    assert_prints_as(generic, "x = formats.types a: i32 (w : i64) -> i8");
    let ctx = &mut Context::new();
    let op: TypesOp = valid(ctx, generic);
    assert_eq!(shortened(&ods::generic_form(op.get_operation()).disp(ctx).to_string()), generic);
    assert_unreadable(&[(
        r#"ods.generic "formats.none" () [] []: <() -> ()>"#,
        r#"no op is declared as "formats.none""#,
    )]);
}

#[test]
fn an_op_that_its_format_cannot_show_is_printed_whole() {
    for broken in [
        r#"ods.generic "formats.types" () [^x] [k: builtin.bool true]: <() -> ()> { ^y(): host.end } ^x():"#,
        r#"ods.generic "formats.parallel" (a) [] [formats_parallel_names: formats.names ["x", "y"]]: <(i32) -> ()>"#,
    ] {
        let ctx = &mut Context::new();
        let module = parse_with(ctx, "", broken).unwrap();
        assert!(ods::verify(module, ctx).is_err());
        assert_eq!(body_text(ctx, module), broken);
    }
}

#[def_op(name = "formats.near", ins(x: AnyType, mode: Optional<Attr<Mode>>), format(("on" $mode^)? ":" typed($x)))]
struct NearOp;

#[test]
fn a_mistake_inside_an_optional_group_is_reported_there() {
    assert_unreadable(&[("formats.near on sideways : a", "expected one of `up`, `down`, found `sideways`")]);
}
