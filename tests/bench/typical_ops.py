"""The same 200 ops by `#[def_op]` and by `#[pliron_op]`, each with a format and a `new`."""

from dataclasses import dataclass

COUNT: int = 200


@dataclass(frozen=True)
class Shape:
    """One kind of op. `KEY` stands for its attribute's key."""

    ours: str
    peer: str
    parameters: str
    results: str
    operands: str
    attribute: str = ""


SHAPES: list[Shape] = [
    Shape(
        'ins(lhs: AnyType, rhs: TypeOf<lhs>), outs(res: TypeOf<lhs>), format($lhs "," $rhs ":" type($res))',
        'format = "$0 `, ` $1 ` : ` type($0)", operands = (lhs, rhs), interfaces = [NOpdsInterface<2>,'
        " OneResultInterface, SameOperandsType, SameResultsType, SameOperandsAndResultType]",
        "lhs: Value, rhs: Value",
        "lhs.get_type(ctx)",
        "lhs, rhs",
    ),
    Shape(
        'ins(arg: IntegerType), outs(res: AnyType), format($arg "to" type($res))',
        'format = "$0 ` to ` type($0)", operands = (arg: IntegerType), interfaces = [OneOpdInterface, OneResultInterface]',
        "arg: Value, res: TypeHandle",
        "res",
        "arg",
    ),
    Shape(
        "ins(lhs: AnyType, rhs: TypeOf<lhs>, mode: Attr<StringAttr>), outs(res: AnyType),"
        ' format($lhs "<" $mode ">" $rhs ":" type($res))',
        'format = "$0 ` <` attr($KEY, $StringAttr) `> ` $1 ` : ` type($0)", operands = (lhs, rhs),'
        " attributes = (KEY: StringAttr), interfaces = [NOpdsInterface<2>, OneResultInterface, SameOperandsType]",
        "lhs: Value, rhs: Value, mode: String, res: TypeHandle",
        "res",
        "lhs, rhs",
        "op.set_attr_KEY(ctx, StringAttr::new(mode));",
    ),
    Shape(
        "ins(value: AnyType, address: AnyType, volatile: Optional<Attr<BoolAttr>>),"
        ' format($value "," $address ("[volatile : " $volatile^ "]")?)',
        'format = "$0 `, ` $1 ` ` opt_attr($KEY, $BoolAttr, label($volatile), delimiters(`[`, `]`))",'
        " operands = (value, address), attributes = (KEY: BoolAttr), interfaces = [NOpdsInterface<2>, NResultsInterface<0>]",
        "value: Value, address: Value",
        "",
        "value, address",
    ),
    Shape(
        "ins(a: AnyType, b: AnyType, c: AnyType), outs(res: TypeOf<b>), format($a \"?\" $b \":\" $c \":\" type($res))",
        'format = "$0 ` ? ` $1 ` : ` $2 ` : ` type($0)", operands = (a, b, c), interfaces = [NOpdsInterface<3>, OneResultInterface]',
        "a: Value, b: Value, c: Value",
        "b.get_type(ctx)",
        "a, b, c",
    ),
]

IMPORTS: str = """#![allow(unused_imports)]
use pliron::builtin::{attributes::*, op_interfaces::*, types::IntegerType};
use pliron::{context::Context, op::Op, operation::Operation, r#type::{TypeHandle, Typed}, value::Value};
"""


def ours() -> str:
    return IMPORTS + "".join(
        f'/// An op.\n#[ods::def_op(name = "typical.op{index}", {SHAPES[index % len(SHAPES)].ours})]\npub struct Op{index};\n'
        for index in range(COUNT)
    )


def peer_op(index: int, shape: Shape) -> str:
    text = f"""/// An op.
#[pliron::derive::pliron_op(name = "typical.op{index}", {shape.peer}, verifier = "succ")]
pub struct Op{index};
impl Op{index} {{
    pub fn new(ctx: &mut Context, {shape.parameters}) -> Self {{
        let results = vec![{shape.results}];
        let op = Self {{ op: Operation::new(ctx, Self::get_concrete_op_info(), results, vec![{shape.operands}], vec![], 0) }};
        {shape.attribute}
        op
    }}
}}
"""
    return text.replace("KEY", f"typical_op{index}_attr")


def peer() -> str:
    return IMPORTS + "".join(peer_op(index, SHAPES[index % len(SHAPES)]) for index in range(COUNT))
