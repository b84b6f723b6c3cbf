//! The generated tests of every op, type and attribute, in pliron text and in `.ll`.

use std::{cell::RefCell, collections::HashSet, sync::LazyLock};

use llvm_dialect::{
    attributes::ZeroAttr,
    constraints::FloatLike,
    intrinsics::Intrinsic,
    ll,
    op_interfaces::TerminatorValue,
    ops::*,
    types::{FuncType, PointerType, TypeKind, VoidType},
};
use ods::{
    Field, OpDef, Syntax,
    testing::{FurtherSyntax, Scaffold, Suite},
};
use pliron::{
    basic_block::BasicBlock,
    builtin::{op_interfaces::SingleBlockRegionInterface, ops::ModuleOp},
    context::{Context, Ptr},
    location::Source,
    op::Op,
    operation::Operation,
    printable::Printable,
    result::Result,
    r#type::{TypeHandle, Typed},
    value::Value,
};

use crate::support::as_llvm_prints;

/// Puts each instance in an `llvm.func`, with constants as its operands.
struct InFunction;

impl Scaffold for InFunction {
    fn function(&self, ctx: &mut Context, module: ModuleOp) -> Ptr<BasicBlock> {
        let ty = FuncType::get(ctx, VoidType::get(ctx).into(), Vec::new(), true);
        let function = FuncOp::new(ctx, pliron::ident!("host"), ty);
        function.set_personality(ctx, Some(Box::new(ZeroAttr(PointerType::get(ctx, 0).into()))));
        module.append_operation(ctx, function.get_operation(), 0);
        function.get_or_create_entry_block(ctx)
    }

    fn value(&self, ctx: &mut Context, block: Ptr<BasicBlock>, ty: TypeHandle) -> Value {
        let constant = match TypeKind::of(ctx, ty) {
            TypeKind::Token => ZeroOp::new(ctx, ty).get_operation(),
            _ => PoisonOp::new(ctx, ty).get_operation(),
        };
        constant.insert_at_back(block, ctx);
        constant.deref(ctx).get_result(0)
    }

    fn terminate(&self, ctx: &mut Context, block: Ptr<BasicBlock>, _: Vec<Value>) {
        UnreachableOp::new(ctx).get_operation().insert_at_back(block, ctx);
    }

    fn finish(&self, ctx: &mut Context, op: Ptr<Operation>) {
        let function = op.deref(ctx).get_parent_op(ctx).and_then(|parent| Operation::get_op::<FuncOp>(parent, ctx));
        let returned = Operation::get_op::<ReturnOp>(op, ctx).and_then(|op| op.retval(ctx));
        if let Some((function, value)) = function.zip(returned) {
            function.set_func_type(ctx, FuncType::get(ctx, value.get_type(ctx), Vec::new(), false));
        }
        if TerminatorValue::of(ctx, op).is_some_and(|value| value.first_edge_only) {
            let (unwind, pointer) = (op.deref(ctx).get_successor(1), PointerType::get(ctx, 0).into());
            LandingPadOp::new(ctx, pointer, Vec::new(), true).get_operation().insert_at_front(unwind, ctx);
        }
    }
}

/// `.ll`, with a check that each module and its text must pass.
pub struct Ll<'a>(pub &'a dyn Fn(&Context, ModuleOp, &str));

const SAMPLES: [&str; 4] = [
    include_str!("instructions.ll"),
    include_str!("intrinsics.ll"),
    include_str!("metadata/records.ll"),
    include_str!("modules/symbols.ll"),
];

/// Gives `llvm.struct_of_results` something to take, also without the feature `intrinsics`.
#[ods::def_op(name = "test.modf", class(Intrinsic(intrinsic = "llvm.modf", overloads = [$arg])),
    ins(arg: FloatLike), outs(fraction: TypeOf<arg>, whole: TypeOf<arg>), traits(Pure))]
struct ModfOp;

const SEVERAL_RESULTS: &str =
    "define { half, half } @f(half %x) {\n%y = call { half, half } @llvm.modf.f16(half %x)\nret { half, half } %y\n}";

/// Parts of the names of ops that chance seldom builds, since they depend on other ops or on exact numbers.
const FROM_SAMPLES: &str = "alias asm blockaddress call catch cleanup constrained dbg ifunc invoke landingpad matrix \
    coro_id metadata probability result threadlocal ubsantrap vector_extract vector_insert";

impl FurtherSyntax for Ll<'_> {
    fn syntax(&self) -> &'static Syntax {
        &ll::SYNTAX
    }

    fn write(&self, ctx: &Context, module: ModuleOp) -> Result<String> {
        let (held, text) = (module.get_operation().disp(ctx).to_string(), llvm_dialect_ll::write(ctx, module)?);
        self.0(ctx, module, &text);
        let has_sign = held.contains("builtin.integer si") || held.contains("builtin.integer ui");
        let has_unused_metadata = held.contains("llvm.metadata_as_value") && !text.contains("metadata ");
        // A named struct reads back as a new type, and the scope "" as that of the whole system.
        if has_sign || has_unused_metadata || text.contains(" = type ") || text.contains("syncscope(\"\")") {
            return pliron::arg_err_noloc!("LLVM holds the same thing in another way");
        }
        Ok(text)
    }

    fn read(&self, ctx: &mut Context, text: &str) -> Result<ModuleOp> {
        llvm_dialect_ll::read(ctx, text.as_bytes(), Source::InMemory)
    }

    fn may_change(&self, op: &OpDef, field: &Field) -> bool {
        // An atomic load or store must state an alignment, and an attribute's bytes read back as a string.
        (op.name.starts_with("llvm.atomic_") && field.name == "alignment") || field.name.ends_with("attrs")
    }

    fn examples(&self, op: &OpDef) -> Vec<&str> {
        static DECLARING_VALUES: LazyLock<String> =
            LazyLock::new(|| include_str!("metadata/records.ll").replace("#dbg_declare(", "#dbg_declare_value("));
        if op.name == "llvm.dbg_declare_value" {
            return vec![&DECLARING_VALUES];
        }
        if op.name == "llvm.struct_of_results" {
            return vec![SEVERAL_RESULTS];
        }
        if FROM_SAMPLES.split(' ').any(|word| op.name.contains(word)) { SAMPLES.to_vec() } else { Vec::new() }
    }
}

/// The tests of these dialects, with the vectors that conversions and masks need.
pub fn suite<'a>(dialects: &[&'a str], ll: Ll<'a>) -> Suite<'a> {
    let types = [
        "llvm.ptr (0)",
        "llvm.vector <Fixed x 4 x builtin.integer i1>",
        "llvm.vector <Fixed x 4 x builtin.integer i16>",
        "llvm.vector <Fixed x 4 x builtin.integer i32>",
        "llvm.vector <Fixed x 4 x builtin.fp32>",
        "llvm.vector <Fixed x 4 x builtin.fp64>",
        "llvm.vector <Fixed x 4 x llvm.ptr (0)>",
    ];
    types
        .into_iter()
        .fold(Suite::new(dialects), Suite::with_type)
        .instances(4)
        .attempts(60)
        .scaffold(InFunction)
        .syntax(ll)
}

#[test]
fn every_declaration_survives_both_syntaxes() {
    suite(&["llvm"], Ll(&|_, _, _| {})).run().assert_passed();
}

#[test]
#[ignore = "needs LLVM 22"]
fn llvm_accepts_every_instance() {
    let seen = RefCell::new(HashSet::new());
    let accepts = |_: &Context, _, text: &str| {
        if seen.borrow_mut().insert(text.to_owned()) {
            as_llvm_prints(text).unwrap_or_else(|complaint| panic!("{complaint}\n{text}"));
        }
    };
    suite(&["llvm"], Ll(&accepts)).instances(2).run().assert_passed();
}
