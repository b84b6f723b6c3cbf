//! Declares an op, builds a function with it, and takes that through both kinds of text.

use llvm_dialect::{
    ll,
    ops::{FuncOp, ReturnOp},
    types::FuncType,
};
use ods::def_op;
use pliron::{
    builtin::{
        op_interfaces::SingleBlockRegionInterface,
        ops::ModuleOp,
        types::{FP32Type, IntegerType, Signedness},
    },
    context::Context,
    ident,
    location::Source,
    op::Op,
    printable::Printable,
    result::Result,
    r#type::TypeHandle,
};

/// Flips every bit of `value`.
#[def_op(
    name = "demo.not",
    ins(value: AnyInteger),
    outs(res: TypeOf<value>),
    traits(Pure),
    format($value ":" type($res)),
    syntax(ll: "xor" typed($value) "," "-1"),
)]
pub struct NotOp;

/// A module with a function that flips its argument.
fn flip(ctx: &mut Context, ty: TypeHandle) -> ModuleOp {
    let module = ModuleOp::new(ctx, ident!("demo"));
    let signature = FuncType::get(ctx, ty, vec![ty], false);
    let function = FuncOp::new(ctx, ident!("flip"), signature);
    module.append_operation(ctx, function.get_operation(), 0);

    let entry = function.get_or_create_entry_block(ctx);
    let argument = entry.deref(ctx).get_argument(0);
    let not = NotOp::new(ctx, argument);
    not.get_operation().insert_at_back(entry, ctx);
    let flipped = not.res(ctx);
    ReturnOp::new(ctx, Some(flipped)).get_operation().insert_at_back(entry, ctx);
    module
}

fn main() -> Result<()> {
    let ctx = &mut Context::new();
    let i32 = IntegerType::get(ctx, 32, Signedness::Signless).into();
    let module = flip(ctx, i32);
    ods::verify(module.get_operation(), ctx)?;

    let text = module.get_operation().disp(ctx).to_string();
    println!("As pliron text:\n\n{text}\n");

    let parsed = ods::read_module(ctx, text.as_bytes(), Source::InMemory)?;
    println!("Parsed back, and written as .ll:\n\n{}", llvm_dialect_ll::write(ctx, parsed)?);

    let f32 = FP32Type::get(ctx).into();
    let wrong = flip(ctx, f32);
    let error = ods::verify(wrong.get_operation(), ctx).expect_err("a float is no integer");
    println!("The verifier refuses a float:\n\n{}", error.err);
    Ok(())
}
