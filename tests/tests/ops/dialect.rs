use ods::{def_class, def_op};
use pliron::builtin::attributes::IntegerAttr;
use pliron::builtin::types::IntegerType;
use pliron::context::Context;
use pliron::verify_err_noloc;

#[def_op(name = "t.func", regions(body: Region(blocks = 1..)), traits(Symbol, IsolatedFromAbove))]
pub struct FuncOp;

#[def_op(name = "t.return", ins(values: Variadic<AnyType>), traits(ReturnLike, HasParent<FuncOp>), format($values))]
pub struct ReturnOp;

#[def_class(
    params(sign),
    ins(lhs: AnyInteger, rhs: TypeOf<lhs>, nsw: Flag),
    outs(res: TypeOf<lhs>),
    traits(Pure),
    format($lhs #sign $rhs $nsw ":" type($res)),
)]
struct Binary;

#[def_op(name = "t.add", class(Binary(sign = ",")), traits(Commutative), fold = add(lhs, rhs), adaptor)]
pub struct AddOp;

fn add(_ctx: &Context, lhs: &IntegerAttr, rhs: &IntegerAttr) -> Option<IntegerAttr> {
    Some(IntegerAttr::new(lhs.get_type(), lhs.value().add(&rhs.value())))
}

#[def_op(name = "t.constant", ins(value: AnyTypedAttr), outs(res: TypeOf<value>), traits(ConstantLike), format($value))]
pub struct ConstantOp;

#[def_op(
    name = "t.mix",
    ins(
        first: Variadic<AnyType>,
        middle: IntegerType,
        last: Optional<I64>,
        width: Attr<U32Attr> where PowerOfTwo = 8,
        #[key = "t_note"]
        note: Optional<Attr<StringAttr>>,
    ),
    outs(ok: I1, rest: Variadic<AnyType>),
    verify = |op, ctx| if op.note(ctx).as_deref() == Some("bad") { verify_err_noloc!("a bad note") } else { Ok(()) },
)]
pub struct MixOp;

#[def_op(
    name = "t.switch",
    ins(on: AnyInteger),
    successors(default: Successor(default_operands), cases: Variadic<Successor(case_operands)>),
    format($on "," $default " [" $cases "]"),
)]
pub struct SwitchOp;

#[def_op(
    name = "t.call",
    ins(callee: SymbolRef<FuncOp>, ctx: Variadic<AnyType>),
    builders(new, try checked(ctx, callee)),
    format($callee "(" $ctx ")"),
)]
pub struct CallOp;
