//! The helpers for lowering another dialect to this one.

use llvm_dialect::{
    builtin_to_llvm::convert_builtin_to_llvm,
    function_call_utils::*,
    op_interfaces::IsDeclaration,
    ops::{FuncOp, GlobalOp, PtrToIntOp},
    types::VoidType,
};
use pliron::{
    builtin::{
        self,
        op_interfaces::SingleBlockRegionInterface,
        ops::ModuleOp,
        types::{FP32Type, FunctionType},
    },
    context::Context,
    ident,
    irbuild::{inserter::IRInserter, listener::DummyListener},
    linked_list::ContainsLinkedList,
    location::Source,
    op::Op,
    operation::Operation,
    printable::Printable,
    result::ExpectOk,
    symbol_table::SymbolTableCollection,
};

#[test]
fn builtin_functions_and_constants_are_lowered() {
    let text = "builtin.module @m { ^m():
        builtin.func @f: builtin.function <() -> (builtin.integer i8)> { ^entry():
          c = builtin.constant <builtin.integer <7: i8>> : builtin.integer i8;
          llvm.return c
        }}";
    let ctx = &mut Context::new();
    let module = ods::read_module(ctx, text.as_bytes(), Source::InMemory).expect_ok(ctx);
    convert_builtin_to_llvm(ctx, module).expect_ok(ctx);
    ods::verify(module.get_operation(), ctx).expect_ok(ctx);
    let printed = module.disp(ctx).to_string();
    assert!(printed.contains("llvm.func @f: llvm.func <builtin.integer i8() variadic = false>"), "{printed}");
    assert!(printed.contains("llvm.constant <builtin.integer <7: i8>>"), "{printed}");
}

#[test]
fn a_function_with_two_results_is_refused() {
    let ctx = &mut Context::new();
    let module = ModuleOp::new(ctx, ident!("m"));
    let ty = FunctionType::get(ctx, vec![], vec![FP32Type::get(ctx).into(); 2]);
    let function = builtin::ops::FuncOp::new(ctx, ident!("f"), ty);
    module.append_operation(ctx, function.get_operation(), 0);
    let error = convert_builtin_to_llvm(ctx, module).err().unwrap();
    assert_eq!(error.err.to_string(), "an LLVM function has at most one result");
}

#[test]
fn a_function_is_declared_once() {
    let ctx = &mut Context::new();
    let (module, tables) = (ModuleOp::new(ctx, ident!("m")), &mut SymbolTableCollection::new());
    let malloc = lookup_or_create_malloc_fn(ctx, tables, Box::new(module)).expect_ok(ctx);
    lookup_or_create_free_fn(ctx, tables, Box::new(module)).expect_ok(ctx);
    assert!(malloc == lookup_or_create_malloc_fn(ctx, tables, Box::new(module)).expect_ok(ctx));
    assert!(malloc.is_declaration(ctx));
    assert_eq!(module.get_body(ctx, 0).deref(ctx).iter(ctx).count(), 2);
    ods::verify(module.get_operation(), ctx).expect_ok(ctx);

    let void = VoidType::get(ctx).into();
    let other = lookup_or_insert_function(ctx, tables, Box::new(module), ident!("free"), void, vec![], false);
    assert_eq!(other.err().unwrap().err.to_string(), "`@free` is already declared with another type");
}

#[test]
fn a_variable_is_not_taken_for_a_function() {
    let ctx = &mut Context::new();
    let (module, ty) = (ModuleOp::new(ctx, ident!("m")), get_size_type(ctx));
    let variable = GlobalOp::new(ctx, ident!("free"), ty);
    module.append_operation(ctx, variable.get_operation(), 0);
    let error = lookup_or_create_free_fn(ctx, &mut SymbolTableCollection::new(), Box::new(module)).err().unwrap();
    assert_eq!(error.err.to_string(), "`@free` is already defined, and is not a function");
}

#[test]
fn a_size_is_an_address_past_null() {
    let ctx = &mut Context::new();
    let (size_type, float) = (get_size_type(ctx), FP32Type::get(ctx).into());
    let ty = llvm_dialect::types::FuncType::get(ctx, size_type, vec![], false);
    let entry = FuncOp::new(ctx, ident!("f"), ty).get_or_create_entry_block(ctx);
    let size = compute_type_size_in_bytes(ctx, &mut IRInserter::<DummyListener>::new_at_block_end(entry), float);
    assert!(Operation::is_op::<PtrToIntOp>(size.defining_op().unwrap(), ctx));
    let printed = entry.disp(ctx).to_string();
    assert!(printed.contains("llvm.gep <builtin.fp32 > (v0)[Constant(1)]"), "{printed}");
}
