//! Modules that are built or edited through the API.

use llvm_dialect::{
    attributes::{CallingConvAttr, LinkageAttr},
    llvm_attrs::LlvmAttrValue,
    module::GlobalValue,
    op_interfaces::LlvmSymbolName,
    ops::{AddressOfOp, BlockTagOp, FuncOp, GepIndex, GetElementPtrOp, GlobalOp, InsertValueOp, ReturnOp, ZeroOp},
    types::{ArrayType, FuncType, PointerType, StructLayout, StructType, VoidType},
};
use pliron::{
    builtin::{
        op_interfaces::{OneResultInterface, SingleBlockRegionInterface},
        ops::ModuleOp,
        types::UnitType,
    },
    context::Context,
    ident,
    op::Op,
    printable::Printable,
    r#type::TypeHandle,
};

use crate::support::{find, read, through_pliron_text, write};

fn module_with(ctx: &mut Context, op: impl Op) -> ModuleOp {
    let module = ModuleOp::new(ctx, ident!("m"));
    module.append_operation(ctx, op.get_operation(), 0);
    module
}

#[test]
fn a_kernel_takes_a_line_for_each_property() {
    let ctx = &mut Context::new();
    let ty = FuncType::get(ctx, VoidType::get(ctx).into(), vec![PointerType::get(ctx, 1).into(); 2], false);
    let kernel = FuncOp::new(ctx, ident!("kernel"), ty);
    kernel.set_calling_conv(ctx, CallingConvAttr::PTX_KERNEL);
    kernel.set_param_attr(ctx, 1, "noalias", LlvmAttrValue::Unit);
    kernel.set_llvm_symbol_name(ctx, "my::kernel".into());
    let module = module_with(ctx, kernel);
    assert_eq!(
        write(ctx, module),
        "declare ptx_kernel void @\"my::kernel\"(ptr addrspace(1), ptr addrspace(1) noalias)\n"
    );
}

#[test]
fn an_edit_changes_nothing_else() {
    let ctx = &mut Context::new();
    let text = "declare void @f() #0\n\ndeclare void @g() #0\n\nattributes #0 = { cold }\n";
    let module = read(ctx, text);
    let Some(GlobalValue::Function(second)) = GlobalValue::all(ctx, module).last() else { panic!("no function") };
    second.set_fn_attr(ctx, "nounwind", LlvmAttrValue::Unit);
    assert_eq!(write(ctx, module), text.replace("@g() #0", "@g() #1") + "attributes #1 = { cold nounwind }\n");
}

#[test]
fn a_flag_of_one_symbol_changes_just_its_word() {
    let ctx = &mut Context::new();
    let text = include_str!("modules/symbols.ll");
    let module = read(ctx, text);
    find::<GlobalOp>(ctx, module).set_constant(ctx, false);
    find::<FuncOp>(ctx, module).set_dso_local(ctx, true);
    let edited = text.replace("constant i8 0", "global i8 0").replace("externally cc", "externally dso_local cc");
    assert_eq!(write(ctx, module), edited);
}

#[test]
fn a_region_becomes_a_constant() {
    let ctx = &mut Context::new();
    let pointer: TypeHandle = PointerType::get(ctx, 0).into();
    let ty = ArrayType::get(ctx, pointer, 2).into();
    let global = GlobalOp::new(ctx, ident!("g"), ty);
    global.add_initializer_region(ctx);
    let (zero, address) = (ZeroOp::new(ctx, ty), AddressOfOp::new(ctx, ident!("g"), 0));
    let next = GetElementPtrOp::new(ctx, address.get_result(ctx), vec![GepIndex::Constant(1)], pointer);
    let filled = InsertValueOp::new(ctx, zero.get_result(ctx), next.get_result(ctx), vec![1]);
    let end = ReturnOp::new(ctx, Some(filled.get_result(ctx)));
    for op in [&zero as &dyn Op, &address, &next, &filled, &end] {
        global.append_operation(ctx, op.get_operation(), 0);
    }
    let module = module_with(ctx, global);
    let (ctx, module) = through_pliron_text(ctx, module);
    assert_eq!(write(&ctx, module), "@g = global [2 x ptr] [ptr null, ptr getelementptr (ptr, ptr @g, i32 1)]\n");
}

#[test]
fn what_llvm_would_refuse_is_not_written() {
    let ctx = &mut Context::new();
    let foreign = GlobalOp::new(ctx, ident!("g"), UnitType::get(ctx).into());
    let internal = GlobalOp::new(ctx, ident!("g"), PointerType::get(ctx, 0).into());
    internal.set_linkage(ctx, LinkageAttr::InternalLinkage);
    let nested = ModuleOp::new(ctx, ident!("inner"));
    for (module, message) in [
        (module_with(ctx, foreign), "LLVM has no type builtin.unit"),
        (module_with(ctx, internal), "a declaration cannot have the linkage"),
        (module_with(ctx, nested), "an LLVM module cannot hold `builtin.module`"),
    ] {
        let error = llvm_dialect_ll::write(ctx, module).expect_err(message).err.to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_named_struct_prints_its_body() {
    let ctx = &mut Context::new();
    let body = (vec![PointerType::get(ctx, 0).into(); 2], StructLayout::Packed);
    let ty = StructType::get_named(ctx, ident!("Pair"), Some(body)).expect("it is new");
    assert_eq!(ty.disp(ctx).to_string(), "llvm.struct <Pair { llvm.ptr (0), llvm.ptr (0) } : Packed>");
    assert!(StructType::get_named(ctx, ident!("Pair"), Some((vec![], StructLayout::Packed))).is_err());
}

#[test]
fn a_deep_chain_of_built_structs_survives_pliron_text() {
    const LENGTH: usize = 2_000;
    let ctx = &mut Context::new();
    let link = |inner, n| {
        let name = format!("t{n}").try_into().expect("it is an identifier");
        StructType::get_named(ctx, name, Some((vec![inner; 2], StructLayout::Unpacked))).expect("it is new").into()
    };
    let ty = (0..LENGTH).fold(PointerType::get(ctx, 0).into(), link);
    let global = GlobalOp::new(ctx, ident!("g"), ty);
    let module = module_with(ctx, global);
    let (parsed_ctx, parsed) = through_pliron_text(ctx, module);
    assert_eq!(write(&parsed_ctx, parsed), write(ctx, module));
    assert_eq!(write(ctx, module).matches(" = type {").count(), LENGTH);
}

#[test]
fn two_blocks_cannot_share_a_tag() {
    let ctx = &mut Context::new();
    let body = "br label %a\na:\nbr label %b\nb:\nret ptr blockaddress(@f, %a)";
    let module = read(ctx, format!("define ptr @f() {{\n{body}\n}}"));
    let id = find::<BlockTagOp>(ctx, module).get_tag_id(ctx);
    let last = find::<ReturnOp>(ctx, module).get_operation();
    BlockTagOp::new(ctx, id).get_operation().insert_before(ctx, last);
    let error = llvm_dialect_ll::write(ctx, module).expect_err("the address is ambiguous").err.to_string();
    assert_eq!(error, "another block of @f has the tag 0");
}

#[test]
fn a_region_cannot_spell_out_a_huge_array() {
    let ctx = &mut Context::new();
    let pointer: TypeHandle = PointerType::get(ctx, 0).into();
    let ty = ArrayType::get(ctx, pointer, 1 << 42).into();
    let global = GlobalOp::new(ctx, ident!("g"), ty);
    global.add_initializer_region(ctx);
    let (zero, address) = (ZeroOp::new(ctx, ty), AddressOfOp::new(ctx, ident!("g"), 0));
    let filled = InsertValueOp::new(ctx, zero.get_result(ctx), address.get_result(ctx), vec![1]);
    let end = ReturnOp::new(ctx, Some(filled.get_result(ctx)));
    for op in [&zero as &dyn Op, &address, &filled, &end] {
        global.append_operation(ctx, op.get_operation(), 0);
    }
    let module = module_with(ctx, global);
    let error = llvm_dialect_ll::write(ctx, module).expect_err("it is too long").err.to_string();
    assert_eq!(error, "an initializer's region may spell out at most 4194304 elements");
}

#[test]
fn an_error_without_a_position_names_its_symbol() {
    let ctx = &mut Context::new();
    let pointer: TypeHandle = PointerType::get(ctx, 0).into();
    let function = FuncOp::new(ctx, ident!("f"), FuncType::get(ctx, pointer, vec![pointer; 2], false));
    function.set_param_attr(ctx, 1, "zeroext", LlvmAttrValue::Unit);
    let module = module_with(ctx, function);
    let error = llvm_dialect_ll::write(ctx, module).expect_err("a pointer is not extended").disp(ctx).to_string();
    assert!(error.contains("@f") && error.contains("parameter 1: the attribute `zeroext`"), "{error}");
}
