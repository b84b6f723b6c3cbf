//! Constructors, and the result types that they infer.

use ods::{DeclaredOp, Draft, Slot, def_constraint, def_op};
use pliron::basic_block::BasicBlock;
use pliron::builtin::attributes::{BoolAttr, IntegerAttr};
use pliron::builtin::types::{FunctionType, IntegerType, Signedness};
use pliron::context::Context;
use pliron::irbuild::inserter::{IRInserter, Inserter};
use pliron::irbuild::listener::DummyListener;
use pliron::linked_list::ContainsLinkedList;
use pliron::op::Op;
use pliron::r#type::{TypeHandle, Typed};
use pliron::utils::apint::{APInt, bw};
use pliron::value::Value;

use crate::dialects::arith::{Index, index};
use crate::host::*;
use crate::support::{assert_refused, integer};

#[def_constraint("as wide as {a} and {b} together, if {wide}")]
fn joined(ctx: &Context, a: TypeHandle, b: TypeHandle, wide: &BoolAttr) -> Option<TypeHandle> {
    let bits = ods::bit_width(ctx, a)? + if bool::from(wide.clone()) { ods::bit_width(ctx, b)? } else { 0 };
    Some(integer(ctx, bits as u32))
}

#[def_op(
    name = "builders.infer",
    ins(lhs: AnyInteger, rhs: AnyInteger, value: AnyTypedAttr, wide: Flag),
    outs(same: TypeOf<lhs>, fixed: I1, of_attr: TypeOf<value>, computed: Joined<lhs, rhs, wide>),
)]
struct InferOp;

#[def_op(
    name = "builders.apply",
    ins(function: FunctionType, args: Variadic<InputsOf<function>>),
    outs(results: Variadic<ResultsOf<function>>),
    format($function "(" $args ")" ":" type($function)),
)]
struct ApplyOp;

#[def_op(
    name = "builders.custom",
    ins(base: AnyInteger, offset: Optional<TypeOf<base>>, scale: Attr<U32Attr> where AtLeast<1> = 1),
    outs(res: AnyInteger),
    builders(
        pub(crate) build,
        /// Takes everything.
        full(res, scale, base, offset),
        try checked(base, res, scale),
        #[deprecated = "use `full`"]
        old(base, res),
    ),
)]
struct CustomOp;

impl CustomOp {
    fn new(ctx: &mut Context, base: Value) -> Self {
        Self::build(ctx, base, base.get_type(ctx))
    }
}

#[def_op(name = "builders.old", ins(#[deprecated] unused: Flag))]
#[deprecated = "an example of a deprecated op"]
struct OldOp;

fn result_types(ctx: &Context, op: impl Op) -> Vec<TypeHandle> {
    op.get_operation().deref(ctx).result_types().collect()
}

#[test]
fn new_infers_every_type_that_follows_from_its_arguments() {
    let ctx = &mut Context::new();
    let Arguments { a, w, .. } = arguments(ctx);
    let value = IntegerAttr::new(IntegerType::get(ctx, 8, Signedness::Signless), APInt::from_u8(1, bw(8)));
    let op = InferOp::new(ctx, a, w, Box::new(value));
    assert_eq!(result_types(ctx, op), [32, 1, 8, 32].map(|width| integer(ctx, width)));
    assert_eq!(op.with_wide(ctx, true).computed(ctx).get_type(ctx), integer(ctx, 96), "`with_` infers again");
    assert_verifies(ctx, op);
}

#[test]
fn builders_and_parsers_infer_lists_alike() {
    let ctx = &mut Context::new();
    let Arguments { a, w, c, .. } = arguments(ctx);
    let results = vec![w.get_type(ctx), c.get_type(ctx)];
    let ty = FunctionType::get(ctx, vec![a.get_type(ctx)], results.clone());
    let function = BasicBlock::new(ctx, None, vec![ty.into()]).deref(ctx).get_argument(0);
    let built = ApplyOp::new(ctx, function, vec![a]);
    let text = "host.end ^b(h: builtin.function <(i32) -> (i64, i1)>): \
                x, y = builders.apply h(v) : builtin.function <(i32) -> (i64, i1)>; host.end ^c(v: i32):";
    let module = parse_with(ctx, "", text).unwrap();
    assert_eq!(
        [result_types(ctx, built), result_types(ctx, find::<ApplyOp>(ctx, module).unwrap())],
        [results.clone(), results]
    );
}

#[test]
fn a_declaration_chooses_its_constructors() {
    let ctx = &mut Context::new();
    let (Arguments { a, b, f, .. }, byte) = (arguments(ctx), integer(ctx, 8));
    let own = CustomOp::new(ctx, a);
    assert_eq!((own.res(ctx).get_type(ctx), own.offset(ctx), own.scale(ctx)), (a.get_type(ctx), None, 1));
    let full = CustomOp::full(ctx, byte, 4, a, Some(b));
    assert_eq!((full.res(ctx).get_type(ctx), full.offset(ctx), full.scale(ctx)), (byte, Some(b), 4));
    assert!(CustomOp::checked(ctx, a, byte, 2).is_ok());
    assert_refused(CustomOp::checked(ctx, a, byte, 0), "attribute `scale` must be at least 1");
    assert_refused(CustomOp::checked(ctx, f, byte, 1), "operand `base` must be an integer");
    assert!(!f.is_used(ctx), "a refused op is erased");
}

#[test]
fn deprecation_warns_at_each_use() {
    let ctx = &mut Context::new();
    let (Arguments { a, .. }, byte) = (arguments(ctx), integer(ctx, 8));
    #[expect(deprecated)]
    let custom = CustomOp::old(ctx, a, byte);
    #[expect(deprecated)]
    let old = OldOp::new(ctx);
    #[expect(deprecated)]
    let unused = old.unused(ctx);
    assert_eq!((custom.base(ctx), unused), (a, false));
}

#[test]
fn a_draft_builds_any_op_from_its_description() {
    let ctx = &mut Context::new();
    let (Arguments { a, b, .. }, byte) = (arguments(ctx), integer(ctx, 8));
    let def = ods::op_named("builders.custom").unwrap();
    let mut draft = Draft::new(def);
    for (field, slot) in [("base", Slot::from(a)), ("offset", b.into()), ("res", byte.into())] {
        *draft.slot(def.field(field).unwrap()) = slot;
    }
    let op = CustomOp::from_operation(draft.build(ctx));
    assert_eq!((op.offset(ctx), def.name), (Some(b), CustomOp::DEF.name));
    assert_verifies(ctx, op);
}

#[test]
fn plirons_inserter_places_a_new_op() {
    let ctx = &mut Context::new();
    let a = arguments(ctx).a;
    let block = a.defining_block().unwrap();
    let op = CustomOp::new(ctx, a);
    IRInserter::<DummyListener>::new_at_block_end(block).append_op(ctx, &op);
    assert_eq!(block.deref(ctx).get_tail(), Some(op.get_operation()));
}

#[def_op(name = "builders.size", outs(size: Exactly<Index>), format())]
struct SizeOp;

#[test]
fn a_buildable_type_of_ones_own_is_inferred() {
    let ctx = &mut Context::new();
    let (built, parsed) = (SizeOp::new(ctx), valid::<SizeOp>(ctx, "x = builders.size"));
    assert_eq!([result_types(ctx, built), result_types(ctx, parsed)], [[index(ctx)]; 2]);
}
