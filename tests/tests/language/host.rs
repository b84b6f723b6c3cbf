//! Runs pieces of pliron text inside a function.
//!
//! The function takes `a` and `b` (`i32`), `w` (`i64`), `c` (`i1`), `f` (`f32`) and `g` (`f64`). Those short
//! type names stand for pliron's, both in what the tests give and in what they get back.

use std::sync::LazyLock;

use ods::def_op;
use pliron::basic_block::BasicBlock;
use pliron::builtin::types::{FP32Type, FP64Type};
use pliron::context::{Context, Ptr};
use pliron::linked_list::ContainsLinkedList;
use pliron::op::Op;
use pliron::operation::{Operation, verify_operation};
use pliron::parsable::parse_from_str;
use pliron::printable::Printable;
use pliron::result::Result;
use pliron::value::Value;
use regex::{Captures, Regex};

use crate::support::{assert_refused, integer};

#[def_op(name = "host.func", regions(body: Region(blocks = 1..)), traits(Symbol, IsolatedFromAbove))]
pub struct FuncOp;

#[def_op(name = "host.end", ins(values: Variadic<AnyType>), traits(ReturnLike), format($values))]
pub struct EndOp;

/// Values like the function's, in a block of their own.
pub struct Arguments {
    pub a: Value,
    pub b: Value,
    pub w: Value,
    pub c: Value,
    pub f: Value,
}

pub fn arguments(ctx: &mut Context) -> Arguments {
    let mut types = [32, 32, 64, 1].map(|width| integer(ctx, width)).to_vec();
    types.extend([FP32Type::get(ctx).to_handle(), FP64Type::get(ctx).to_handle()]);
    let block = BasicBlock::new(ctx, None, types);
    let [a, b, w, c, f] = [0, 1, 2, 3, 4].map(|index| block.deref(ctx).get_argument(index));
    Arguments { a, b, w, c, f }
}

fn with_full_types(text: &str) -> String {
    static SHORT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"<-?\d+: [su]?i\d+>|\b([su]?i\d+)\b|\bf(16|32|64)\b").unwrap());
    let full = |found: &Captures| match (found.get(1), found.get(2)) {
        (Some(integer), _) => format!("builtin.integer {}", integer.as_str()),
        (_, Some(bits)) => format!("builtin.fp{}", bits.as_str()),
        _ => found[0].into(),
    };
    SHORT.replace_all(text, full).into()
}

/// Printed text on one line, with short types, and without locations and the suffixes of names.
pub fn shortened(text: &str) -> String {
    static NOISE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"_v\d+|_block\d+v\d+| !\d+|builtin\.integer ([su]?i\d)|builtin\.(f)p(\d+) ").unwrap()
    });
    let text = NOISE.replace_all(text, "$1$2$3");
    text.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Parses a module in which `symbols` stand before a function of `body` and a terminator. The body is on line 3.
pub fn parse_with(ctx: &mut Context, symbols: &str, body: &str) -> Result<Ptr<Operation>> {
    let separator = if body.ends_with(':') { "" } else { ";" };
    let text = format!(
        "builtin.module @m {{ ^m(): {symbols} host.func @host {{
        ^entry(a: i32, b: i32, w: i64, c: i1, f: f32, g: f64):
        {body}{separator} host.end }} }}"
    );
    let text = with_full_types(&text);
    parse_from_str(Operation::top_level_parser(), ctx, &text)
}

/// Parses and verifies `body`, with this crate's verifier and with pliron's.
#[track_caller]
pub fn valid_with(ctx: &mut Context, symbols: &str, body: &str) -> Ptr<Operation> {
    let module = parse_with(ctx, symbols, body).unwrap_or_else(|error| panic!("{body}\n{error}"));
    for verdict in [ods::verify(module, ctx), verify_operation(module, ctx)] {
        verdict.unwrap_or_else(|error| panic!("{body}\n{error}"));
    }
    module
}

/// The first `T` in a valid `body`.
#[track_caller]
pub fn valid<T: Op>(ctx: &mut Context, body: &str) -> T {
    let module = valid_with(ctx, "", body);
    find(ctx, module).expect("the text has such an op")
}

pub fn find<T: Op>(ctx: &Context, root: Ptr<Operation>) -> Option<T> {
    let regions: Vec<_> = root.deref(ctx).regions().collect();
    let blocks = regions.into_iter().flat_map(|region| region.deref(ctx).iter(ctx));
    Operation::get_op(root, ctx)
        .or_else(|| blocks.flat_map(|block| block.deref(ctx).iter(ctx)).find_map(|op| find(ctx, op)))
}

/// The ops of the function, as they print.
pub fn body_text(ctx: &Context, module: Ptr<Operation>) -> String {
    let text = shortened(&module.disp(ctx).to_string());
    let body = text.split_once("g: f64):").unwrap().1.rsplit_once("host.end").unwrap().0;
    body.trim().trim_end_matches(';').into()
}

#[track_caller]
pub fn assert_prints_as(body: &str, printed: &str) {
    let ctx = &mut Context::new();
    let module = valid_with(ctx, "", body);
    assert_eq!(body_text(ctx, module), printed);
}

/// Each body is valid, and prints as it is written.
#[track_caller]
pub fn assert_stable(bodies: &[&str]) {
    for body in bodies {
        assert_prints_as(body, body);
    }
}

/// Each body parses, and both verifiers refuse it with that message and its place.
#[track_caller]
pub fn assert_invalid_with(symbols: &str, cases: &[(&str, &str)]) {
    for (body, message) in cases {
        let ctx = &mut Context::new();
        let module = parse_with(ctx, symbols, body).unwrap_or_else(|error| panic!("{body}\n{error}"));
        for verdict in [ods::verify(module, ctx), verify_operation(module, ctx)] {
            let found = verdict.expect_err(body).disp(ctx).to_string();
            assert!(found.contains(message) && found.contains("line: 3"), "{body}\nwanted: {message}\nfound: {found}");
        }
    }
}

#[track_caller]
pub fn assert_invalid(cases: &[(&str, &str)]) {
    assert_invalid_with("", cases);
}

#[track_caller]
pub fn assert_unreadable(cases: &[(&str, &str)]) {
    for (body, message) in cases {
        assert_refused(parse_with(&mut Context::new(), "", body), message);
    }
}

#[track_caller]
pub fn assert_verifies(ctx: &Context, op: impl Op) {
    ods::verify_op_alone(op.get_operation(), ctx).unwrap();
}
