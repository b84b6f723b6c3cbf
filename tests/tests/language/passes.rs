//! Folds and adaptors, with pliron's own passes.

use ods::def_op;
use pliron::attribute::AttrObj;
use pliron::builtin::attributes::{BoolAttr, IntegerAttr};
use pliron::context::{Context, Ptr};
use pliron::irbuild::dialect_conversion::{
    DialectConversion, DialectConversionRewriter, OperandsInfo, apply_dialect_conversion,
};
use pliron::irbuild::inserter::Inserter;
use pliron::irbuild::rewriter::Rewriter;
use pliron::op::Op;
use pliron::operation::Operation;
use pliron::opts::constants::ConstFoldInterface;
use pliron::result::Result;
use pliron::r#type::TypeHandle;

use crate::dialects::arith::{AddIOp, SelectOp, SubIOp};
use crate::host::*;
use crate::support::parse_attr;

#[def_op(
    name = "passes.count",
    ins(values: Variadic<AnyType>, bias: Optional<I32>, rows: Variadic<Variadic<AnyType>>, negate: Flag),
    outs(known: I1, bias_out: I32),
    fold = count(self, values, bias, negate, type(known)),
    adaptor,
)]
struct CountOp;

fn count(
    ctx: &Context,
    op: CountOp,
    values: &[Option<AttrObj>],
    bias: Option<&IntegerAttr>,
    negate: bool,
    known: TypeHandle,
) -> Vec<Option<AttrObj>> {
    assert_eq!((op.values(ctx).len(), ods::bit_width(ctx, known)), (values.len(), Some(1)));
    vec![Some(BoolAttr::new(values.iter().all(Option::is_some) != negate).into()), bias.map(|bias| bias.clone().into())]
}

fn constant(ctx: &mut Context, value: i32) -> Option<AttrObj> {
    Some(parse_attr(ctx, &format!("builtin.integer <{value}: i32>")).unwrap())
}

#[test]
fn a_fold_hook_sees_operands_by_name() {
    let ctx = &mut Context::new();
    let [two, five, seven] = [2, 5, 7].map(|value| constant(ctx, value));
    let add: AddIOp = valid(ctx, "x = arith.addi a, b : i32");
    assert_eq!(add.check_fold(ctx, &[two.clone(), five.clone()]), [seven]);
    assert_eq!(add.check_fold(ctx, &[two.clone(), None]), [None], "a reference skips the fold");
    let select: SelectOp = valid(ctx, "x = arith.select c, a, b : i32");
    assert_eq!(
        select.check_fold(ctx, &[two.clone(), five.clone(), None]),
        std::slice::from_ref(&five),
        "an `Option` does not"
    );
    let count: CountOp = valid(ctx, "x, y = passes.count ([a, b], [a], [(b)]) negate : i1, i32");
    assert_eq!(count.check_fold(ctx, &[two, None, five.clone(), None]), [Some(BoolAttr::new(true).into()), five]);
}

#[test]
fn plirons_passes_fold_and_remove_declared_ops() {
    let ctx = &mut Context::new();
    let body = "x = arith.constant builtin.integer <6: i32>; y = arith.muli x, x : i32; \
                unused = arith.addi a, b : i32; traits.watch (y)";
    let module = valid_with(ctx, "", body);
    let function = find::<FuncOp>(ctx, module).unwrap().get_operation();
    pliron::opts::constants::sccp::sccp(function, ctx).unwrap();
    pliron::opts::dce::dce(function, ctx).unwrap();
    let text = body_text(ctx, module);
    assert!(text.contains("builtin.constant <builtin.integer <36: i32>>") && !text.contains("arith."), "{text}");
}

#[test]
fn an_adaptor_splits_any_list_by_field() {
    let ctx = &mut Context::new();
    let count: CountOp = valid(ctx, "x, y = passes.count ([a, b], [], [(b), (), (w, w)]) : i1, i32");
    let split = count.adapt(ctx, &[0, 1, 2, 3, 4]);
    assert_eq!((split.values, split.bias, split.rows), (vec![0, 1], None, vec![vec![2], vec![], vec![3, 4]]));
}

/// Turns `a + b` into `b - a`.
struct Swap;

impl DialectConversion for Swap {
    fn can_convert_op(&self, ctx: &Context, op: Ptr<Operation>) -> bool {
        Operation::is_op::<AddIOp>(op, ctx)
    }

    fn rewrite(
        &mut self,
        ctx: &mut Context,
        rewriter: &mut DialectConversionRewriter,
        op: Ptr<Operation>,
        _operands: &OperandsInfo,
    ) -> Result<()> {
        // pliron has put the replacements in place, so the getters give them.
        let add = AddIOp::from_operation(op);
        let sub = SubIOp::new(ctx, add.rhs(ctx), add.lhs(ctx));
        rewriter.insert_op(ctx, &sub);
        rewriter.replace_operation(ctx, op, sub.get_operation());
        Ok(())
    }
}

#[test]
fn getters_give_replacement_operands_during_conversion() {
    let ctx = &mut Context::new();
    let module = valid_with(ctx, "", "x = arith.addi a, b : i32; y = arith.addi x, a : i32");
    apply_dialect_conversion(ctx, &mut Swap, module).unwrap();
    let first: SubIOp = find(ctx, module).unwrap();
    let second = SubIOp::from_operation(first.result(ctx).uses(ctx)[0].user_op());
    assert_eq!((second.lhs(ctx), second.rhs(ctx)), (first.rhs(ctx), first.result(ctx)));
    ods::verify(module, ctx).unwrap();
}
