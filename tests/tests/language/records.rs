//! `def_type`, `def_attr` and `def_param`.

use ods::{ByteString, Directive, ReadResult, Reader, Start, Writer, def_attr, def_param, def_type};
use pliron::attribute::{AttrObj, verify_attr};
use pliron::builtin::attr_interfaces::TypedAttrInterface;
use pliron::builtin::attributes::{BoolAttr, IntegerAttr, StringAttr};
use pliron::builtin::types::{FP32Type, IntegerType, Signedness};
use pliron::context::Context;
use pliron::result::Result;
use pliron::r#type::{Type, TypeHandle, TypedHandle};
use pliron::utils::apint::{APInt, bw};
use pliron::verify_err_noloc;

use crate::support::{assert_attr_text, assert_refused, assert_type_text, integer, parse_attr, parse_type};

#[def_type(name = "records.buffer", format("<" $size "x" $element ("," $space^)? ">"))]
struct BufferType {
    #[param(check = AtLeast<1>)]
    size: u64,
    #[param(getter = element_type, check = Of<AnyFloat>)]
    element: TypeHandle,
    #[param(default = 0)]
    space: u32,
}

#[test]
fn a_type_is_uniqued_and_has_getters() {
    let ctx = &mut Context::new();
    let float = FP32Type::get(ctx).into();
    let buffer = BufferType::get(ctx, 4, float, 0);
    assert_eq!(buffer, BufferType::get(ctx, 4, float, 0));
    assert_ne!(buffer, BufferType::get(ctx, 4, float, 1));
    let buffer = buffer.deref(ctx);
    assert_eq!((buffer.size(), buffer.element_type(), buffer.space()), (4, float, 0));
}

#[test]
fn a_default_is_not_printed() {
    let ctx = &mut Context::new();
    let float = FP32Type::get(ctx).into();
    let (plain, in_space) = (BufferType::get(ctx, 4, float, 0), BufferType::get(ctx, 4, float, 3));
    assert_type_text(ctx, plain, "records.buffer <4 x builtin.fp32 >");
    assert_type_text(ctx, in_space, "records.buffer <4 x builtin.fp32 , 3>");
}

#[test]
fn constraints_hold_in_checked_constructors_and_in_text() {
    let ctx = &mut Context::new();
    let float = FP32Type::get(ctx).into();
    assert_refused(BufferType::try_get(ctx, 0, float, 0), "parameter `size` must be at least 1, found 0");
    assert_refused(parse_type(ctx, "records.buffer <1 x builtin.integer i8>"), "parameter `element` must be a float");
    assert_eq!(BufferType::try_get(ctx, 1, float, 0).unwrap(), BufferType::get(ctx, 1, float, 0));
}

#[def_type(name = "records.token")]
struct TokenType;

#[def_attr(name = "records.pair")]
struct PairAttr(pub u8, pub String);

#[def_attr(name = "records.options")]
struct OptionsAttr {
    level: Option<u8>,
    names: Vec<String>,
    strict: bool,
}

#[test]
fn default_formats() {
    let ctx = &mut Context::new();
    let token = TokenType::get(ctx);
    assert_type_text(ctx, token, "records.token");
    assert_attr_text(PairAttr(1, "a\"b".into()), r#"records.pair <1, "a\"b">"#);
    assert_attr_text(OptionsAttr::new(None, vec![], false), "records.options <strict = false>");
    let full = OptionsAttr::new(Some(2), vec!["a".into(), "b".into()], true);
    assert_eq!((full.level(), full.names().len(), full.strict()), (Some(2), 2, true));
    assert_attr_text(full, r#"records.options <level = 2, names = ["a", "b"], strict = true>"#);
}

macro_rules! keyed {
    ($($field:ident: $ty:ty $(= $default:expr)?,)*) => {
        #[def_attr(name = "records.keyed", format("(" struct(params, assign = ":", keys = camelCase) ")"))]
        struct KeyedAttr {
            $($(#[param(default = $default)])? $field: $ty,)*
            #[param(key = "in")]
            #[param(default = true)]
            inside: bool,
        }
    };
}
keyed! {
    line_number: u32,
    file: Option<ByteString>,
    column: u16 = 1,
}

#[test]
fn keys_come_in_any_order() {
    assert_attr_text(KeyedAttr::new(7, None, 1, true), "records.keyed (lineNumber: 7)");
    let full = KeyedAttr::new(7, Some(b"\xFF".into()), 2, false);
    assert_attr_text(full.clone(), r#"records.keyed (lineNumber: 7, file: "\xFF", column: 2, in: false)"#);
    let ctx = &mut Context::new();
    let shuffled = parse_attr(ctx, r#"records.keyed (in: false, column: 2, file: "\xFF", lineNumber: 7)"#).unwrap();
    assert_eq!(shuffled.downcast_ref(), Some(&full));
    assert_refused(parse_attr(ctx, "records.keyed (column: 2)"), "`records.keyed` needs its field `lineNumber`");
    assert_refused(parse_attr(ctx, "records.keyed (line: 2)"), "unknown field `line`");
    assert_refused(parse_attr(ctx, "records.keyed (column: 2, column: 3)"), "field `column` is given twice");
}

#[def_attr(
    name = "records.table",
    format("<" oilist("sorted" $sorted | "limit" $limit) "[" ($keys "=>" $values),* "]" ">"),
)]
struct TableAttr {
    sorted: bool,
    limit: Option<u32>,
    keys: Vec<String>,
    values: Vec<i8>,
}

#[test]
fn clauses_and_parallel_lists() {
    assert_attr_text(TableAttr::new(false, None, vec![], vec![]), "records.table <[]>");
    let table = TableAttr::new(true, Some(9), vec!["a".into(), "b".into()], vec![1, -2]);
    assert_attr_text(table, r#"records.table <sorted limit 9["a" => 1, "b" => -2]>"#);
    let uneven = TableAttr::try_new(&Context::new(), false, None, vec![], vec![1]);
    assert_refused(uneven, "`values` must have as many items as `keys` (0), found 1");
}

#[def_param]
enum Expression {
    #[format($0)]
    Number(i32),
    #[format("not" $0)]
    Not(Box<Self>),
    Sum(Vec<Expression>),
    #[format($0)]
    SizeOf(TypeHandle),
    #[format("let" $name "=" $value)]
    Let {
        name: String,
        value: Box<Expression>,
    },
}

#[def_attr(name = "records.formula", format("<" $0 ">"))]
struct FormulaAttr(Expression);

#[test]
fn an_enum_may_hold_data_and_itself() {
    use Expression::*;
    let sum = Sum(vec![Number(1), Not(Box::new(Number(-2)))]);
    let formula = FormulaAttr(Let { name: "x".into(), value: Box::new(sum) });
    assert_attr_text(formula, r#"records.formula <let "x" = Sum(1, not -2)>"#);
    let ctx = &mut Context::new();
    let size = FormulaAttr(SizeOf(integer(ctx, 8)));
    assert_eq!(parse_attr(ctx, "records.formula <builtin.integer i8>").unwrap().downcast_ref(), Some(&size));
    let deep = format!("records.formula <{}1>", "not ".repeat(10_000));
    assert_refused(parse_attr(ctx, &deep), "may nest at most");
}

type Constant = Box<dyn TypedAttrInterface>;

#[def_attr(name = "records.nested", format("<" $typed "," $any "," qualified($text) ">"))]
struct NestedAttr {
    typed: Constant,
    any: AttrObj,
    text: StringAttr,
}

#[test]
fn attributes_hold_attributes() {
    let ctx = &mut Context::new();
    let one = IntegerAttr::new(IntegerType::get(ctx, 8, Signedness::Signless), APInt::from_u8(1, bw(8)));
    let nested = NestedAttr::new(Box::new(one), BoolAttr::new(true).into(), StringAttr::new("s".into()));
    let text = r#"records.nested <builtin.integer <1: i8>, builtin.bool true, builtin.string "s">"#;
    assert_eq!(parse_attr(ctx, text).unwrap().downcast_ref(), Some(&nested));
    let wrong = text.replace(r#"builtin.string "s""#, "builtin.bool true");
    assert_refused(parse_attr(ctx, &wrong), "expected a `builtin.string`");
}

/// Writes the end of a range as its length.
struct Extent;

impl Directive<u32> for Extent {
    type Fields = u32;
    const START: Start = Start::Integer;

    fn read(reader: &mut dyn Reader, start: u32) -> ReadResult<u32> {
        Ok(start.saturating_add(ods::Param::read(reader)?))
    }

    fn write(writer: &mut dyn Writer, end: u32, start: u32) {
        writer.integer((end - start).into());
    }
}

#[def_attr(
    name = "records.span",
    format($start "+" custom<Extent>($end, ref($start))),
    builder = between,
    verify = is_ordered,
)]
struct SpanAttr {
    start: u32,
    end: u32,
}

fn is_ordered(span: &SpanAttr, _ctx: &Context) -> Result<()> {
    if span.start <= span.end { Ok(()) } else { verify_err_noloc!("the span runs backwards") }
}

#[test]
fn directives_verifiers_and_named_builders() {
    assert_attr_text(SpanAttr::between(10, 14), "records.span 10 + 4");
    let ctx = &Context::new();
    assert_refused(SpanAttr::try_between(ctx, 2, 1), "the span runs backwards");
    assert_refused(verify_attr(&SpanAttr::between(2, 1), ctx), "the span runs backwards");
}

/// Its name alone tells it from other types, so its body can be set later.
#[def_type(name = "records.named", format("<" $name ("=" $body^)? ">"), identity = manual, intern = define)]
struct NamedType {
    name: String,
    body: Option<TypeHandle>,
}

impl PartialEq for NamedType {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for NamedType {}

impl std::hash::Hash for NamedType {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

fn define(wanted: NamedType, ctx: &Context) -> Result<TypedHandle<NamedType>> {
    let handle = Type::instantiate(wanted.clone(), ctx);
    let body = handle.deref(ctx).body;
    match (body, wanted.body) {
        (Some(old), Some(new)) if old != new => return verify_err_noloc!("it already has another body"),
        (None, Some(_)) => handle.to_handle().deref_mut(ctx).downcast_mut::<NamedType>().unwrap().body = wanted.body,
        _ => {}
    }
    Ok(handle)
}

#[test]
fn a_mutable_type_is_interned_by_its_hook() {
    let ctx = &mut Context::new();
    let declared = NamedType::get(ctx, "n".into(), None).unwrap();
    assert_eq!(parse_type(ctx, r#"records.named <"n" = builtin.integer i8>"#).unwrap(), declared.into());
    assert_eq!(declared.deref(ctx).body(), Some(integer(ctx, 8)));
    assert_refused(parse_type(ctx, r#"records.named <"n" = builtin.integer i9>"#), "another body");
}

#[def_type(name = "records.index", format("<" ($r#type^)? ">"))]
struct IndexType {
    #[param(default = |ctx| integer(ctx, 64))]
    r#type: TypeHandle,
}

#[test]
fn a_default_may_need_the_context() {
    let ctx = &mut Context::new();
    let (wide, narrow) = (IndexType::get(ctx, integer(ctx, 64)), IndexType::get(ctx, integer(ctx, 8)));
    assert_type_text(ctx, wide, "records.index <>");
    assert_type_text(ctx, narrow, "records.index <builtin.integer i8>");
}
