//! `def_dialect!`, and what pliron's attribute interfaces add to declared attributes.

use ods::vocabulary::U32Attr;
use ods::{def_attr, def_op};
use pliron::builtin::attr_interfaces::{MaterializableAttr, OutlinedAttr, TypedAttrInterface};
use pliron::builtin::attributes::BoolAttr;
use pliron::context::{Context, Ptr};
use pliron::derive::attr_interface_impl;
use pliron::op::Op;
use pliron::operation::Operation;
use pliron::printable::Printable;
use pliron::result::Result;
use pliron::r#type::TypeHandle;
use pliron::verify_err_noloc;

use crate::host::*;
use crate::support::assert_refused;

ods::def_dialect! {
    /// Hints for a scheduler.
    "hints" {
        /// How often to unroll.
        static UNROLL: U32Attr = "hints_unroll", verify = has_a_region;
        /// Whether it seldom runs.
        static COLD: BoolAttr = "hints_cold";
    }
}

fn has_a_region(op: Ptr<Operation>, ctx: &Context) -> Result<()> {
    if op.deref(ctx).num_regions() > 0 { Ok(()) } else { verify_err_noloc!("only an op with a region is unrolled") }
}

#[test]
fn a_discardable_attribute_goes_on_any_op() {
    let ctx = &mut Context::new();
    let module = valid_with(ctx, "", "traits.peek (a) #[hints_cold: builtin.bool true]");
    assert_eq!((UNROLL.get(ctx, module), COLD.get(ctx, module)), (None, None));
    UNROLL.set(ctx, module, 4);
    assert_eq!(UNROLL.get(ctx, module), Some(4));
    ods::verify(module, ctx).unwrap();
    UNROLL.remove(ctx, module);
    assert_eq!(UNROLL.get(ctx, module), None);
}

#[test]
fn a_discardable_attribute_is_verified_wherever_it_is() {
    for (attribute, message) in [
        ("hints_cold: builtin.unit", "attribute `hints_cold` must be a boolean, found builtin.unit"),
        ("hints_unroll: builtin.integer <2: i32>", "only an op with a region is unrolled"),
    ] {
        let ctx = &mut Context::new();
        let module = parse_with(ctx, "", &format!("traits.peek (a) #[{attribute}]")).unwrap();
        assert_refused(ods::verify(module, ctx), message);
    }
}

#[def_attr(name = "level.zero", format("<" $ty ">"))]
struct ZeroAttr {
    ty: TypeHandle,
}

#[attr_interface_impl]
impl TypedAttrInterface for ZeroAttr {
    fn get_type(&self, _ctx: &Context) -> TypeHandle {
        self.ty
    }
}

#[attr_interface_impl]
impl MaterializableAttr for ZeroAttr {
    fn materialize(&self, ctx: &mut Context) -> Ptr<Operation> {
        ZeroOp::new(ctx, self.clone()).get_operation()
    }
}

#[def_op(
    name = "level.zero",
    ins(value: Attr<ZeroAttr>),
    outs(res: TypeOf<value>),
    traits(ConstantLike),
    format($value),
)]
struct ZeroOp;

#[def_op(
    name = "level.clear",
    ins(arg: AnyType),
    outs(res: TypeOf<arg>),
    traits(Pure),
    fold = zero(type(res)),
)]
struct ClearOp;

fn zero(_: &Context, ty: TypeHandle) -> Option<ZeroAttr> {
    Some(ZeroAttr::new(ty))
}

#[test]
fn a_folded_constant_is_materialized_by_its_attribute() {
    let ctx = &mut Context::new();
    let module = valid_with(ctx, "", "x = level.clear (w) : i64; traits.watch (x)");
    pliron::opts::constants::sccp::sccp(find::<FuncOp>(ctx, module).unwrap().get_operation(), ctx).unwrap();
    assert!(find::<ZeroOp>(ctx, module).unwrap().res(ctx).is_used(ctx));
}

#[def_attr(name = "level.table")]
struct TableAttr(Vec<u8>);

#[attr_interface_impl]
impl OutlinedAttr for TableAttr {}

#[def_op(name = "level.lookup", ins(table: AnyAttr, spare: Optional<Attr<TableAttr>>), format($table))]
struct LookupOp;

#[test]
fn an_outlined_attribute_is_printed_after_the_module() {
    let ctx = &mut Context::new();
    let module = valid_with(ctx, "", "level.lookup level.table <1, 2> #[level_lookup_spare: level.table <3>]");
    let text = module.disp(ctx).to_string();
    let (body, outlined) = text.split_once("outlined_attributes:").unwrap();
    assert!(!body.contains("level.table") && outlined.contains("level.table <1, 2>"), "{text}");
    let again = ods::read_module(ctx, text.as_bytes(), pliron::location::Source::InMemory).unwrap();
    assert_eq!(find::<LookupOp>(ctx, again.get_operation()).unwrap().spare(ctx), Some(vec![3]));
}
