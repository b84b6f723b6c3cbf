//! Regions and successors.

use ods::{def_constraint, def_op};
use pliron::basic_block::BasicBlock;
use pliron::builtin::op_interfaces::*;
use pliron::context::{Context, Ptr};
use pliron::linked_list::ContainsLinkedList;
use pliron::op::{Op, op_cast, op_impls};
use pliron::r#type::Typed;

use crate::host::*;
use crate::support::integer;

#[def_op(name = "regions.done", ins(values: Variadic<AnyType>), traits(Terminator), format($values))]
struct DoneOp;

#[def_op(
    name = "regions.many",
    regions(
        first: Optional<Region(blocks = 1, args(index: I64), implicit_terminator = DoneOp)>,
        second: Region(blocks = 0..=2),
        rest: Variadic<Region(blocks = 1..)>,
    ),
)]
struct ManyOp;

#[def_op(
    name = "regions.map",
    ins(input: AnyType),
    outs(res: AnyType),
    regions(body: Region(blocks = 1.., args(item: TypeOf<input>), terminator = DoneOp, yields(mapped: TypeOf<res>))),
)]
struct MapOp;

#[def_op(name = "regions.closed", regions(body: Region(args(), yields())))]
struct ClosedOp;

#[def_op(name = "regions.graph", regions(body: Region), traits(GraphRegion, NoTerminator))]
struct GraphOp;

#[def_op(name = "regions.copy", ins(arg: AnyType), outs(res: TypeOf<arg>), format($arg ":" type($res)))]
struct CopyOp;

#[def_constraint("a block with one predecessor")]
fn private(ctx: &Context, block: Ptr<BasicBlock>) -> bool {
    block.num_preds(ctx) == 1
}

#[def_op(
    name = "regions.branch",
    ins(on: AnyInteger),
    successors(
        default: Successor(default_operands),
        cases: Variadic<Successor(case_operands)>,
        cleanup: Optional<Successor> where Private,
    ),
)]
struct BranchOp;

#[test]
fn builders_create_regions_with_their_entry_blocks() {
    let ctx = &mut Context::new();
    let (a, byte) = (arguments(ctx).a, integer(ctx, 8));
    let map = MapOp::new(ctx, a, byte);
    assert_eq!(map.item(ctx).get_type(ctx), a.get_type(ctx));
    let done = DoneOp::new(ctx, vec![map.item(ctx)]);
    done.get_operation().insert_at_back(map.body(ctx).deref(ctx).get_head().unwrap(), ctx);
    assert_eq!(map.mapped(ctx), map.item(ctx));
    assert!(op_impls::<dyn OneRegionInterface>(&map));

    let many = ManyOp::new(ctx, 2);
    let (second, rest) = (many.second(ctx), many.rest(ctx));
    assert_eq!((many.first(ctx), second.deref(ctx).get_head(), rest.len()), (None, None, 2));
    let many = many.with_first(ctx);
    assert_eq!((many.second(ctx), many.rest(ctx)), (second, rest), "later regions keep their fields");
    assert_eq!(many.index(ctx).get_type(ctx), integer(ctx, 64));
    assert_verifies(ctx, many);
}

#[test]
fn regions_have_their_text() {
    assert_stable(&[
        "regions.many { } rest()",
        "regions.many first { ^x(i: i64): regions.done } { ^y(): host.end } \
         rest( { ^z(): host.end }, { ^u(): host.end })",
        "x = regions.map (a) { ^x(i: i32): regions.done w } : i64",
    ]);
}

#[test]
fn an_implicit_terminator_may_be_left_out() {
    assert_prints_as(
        "regions.many first { ^x(i: i64): } { } rest()",
        "regions.many first { ^x(i: i64): regions.done } { } rest()",
    );
}

#[test]
fn blocks_arguments_and_terminators_are_verified() {
    assert_invalid(&[
        ("regions.many { } rest({ })", "region `rest` must have at least 1 block(s), found 0"),
        ("regions.many { ^x(): host.end ^y(): host.end ^z(): host.end } rest()", "must have 0 to 2 block(s), found 3"),
        ("x = regions.map (a) { ^x(): regions.done w } : i64", "region `body`: expected 1 entry argument, found 0"),
        (
            "x = regions.map (a) { ^x(i: i8): regions.done w } : i64",
            "argument `item` must have the type of `input` (i32)",
        ),
        ("x = regions.map (a) { ^x(i: i32): host.end w } : i64", "must end in `regions.done`, found `host.end`"),
        ("x = regions.map (a) { ^x(i: i32): regions.done i } : i64", "`mapped` must have the type of `res` (i64)"),
        ("regions.closed { ^x(i: i8): host.end }", "must have no entry arguments, found 1"),
        ("regions.closed { ^x(): host.end a }", "must have no yielded values, found 1"),
    ]);
}

#[test]
fn only_a_graph_region_allows_a_use_before_its_definition() {
    let ops = "x = regions.copy y : i32; y = regions.copy x : i32";
    assert_stable(&[&format!("regions.graph {{ ^x(): {ops} }}")]);
    assert_invalid(&[(ops, "dominate")]);
}

#[test]
fn successors_carry_their_operands() {
    let ctx = &mut Context::new();
    let Arguments { a, b, w, .. } = arguments(ctx);
    let [one, two, three] = [(); 3].map(|()| BasicBlock::new(ctx, None, vec![]));
    let op = BranchOp::new(ctx, a, one, vec![b], vec![two, one], vec![vec![], vec![a]]).with_cleanup(ctx, three);
    assert!(op_impls::<dyn IsTerminatorInterface>(&op));
    let branch = op_cast::<dyn BranchOpInterface>(&op).unwrap();
    assert_eq!(branch.add_successor_operand(ctx, 1, w), 0);
    assert_eq!(branch.remove_successor_operand(ctx, 2, 0), a);
    let passed: Vec<_> = (0..4).map(|successor| branch.successor_operands(ctx, successor)).collect();
    assert_eq!(passed, [vec![b], vec![w], vec![], vec![]]);
    op.set_cases(ctx, vec![one]);
    assert_eq!((op.cases(ctx), op.case_operands(ctx), op.cleanup(ctx)), (vec![one], vec![vec![w]], Some(three)));
}

#[test]
fn successors_have_their_text_and_their_checks() {
    assert_stable(&["regions.branch (a) [^x(b), [^y(), ^x(a)], [^z]] ^x(i: i32): host.end ^y(): host.end ^z():"]);
    assert_invalid(&[
        ("regions.branch (a) [^x(w), [], []] ^x(i: i32):", "successor `default` takes (i32), but is passed (i64)"),
        ("regions.branch (a) [^x(), [^x(a)], []] ^x():", "successor `cases` takes (), but is passed (i32)"),
        ("regions.branch (a) [^x(), [], [^x]] ^x():", "successor `cleanup` must be a block with one predecessor"),
    ]);
}
