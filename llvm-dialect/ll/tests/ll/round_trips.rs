//! Everything outside function bodies survives both texts.

use pliron::context::Context;

use crate::support::{as_llvm_prints, llvm, read, round_trip, write};

/// Modules in the writer's own spelling.
const MODULES: [&str; 5] = [
    include_str!("modules/calls.ll"),
    include_str!("modules/types.ll"),
    include_str!("modules/constants.ll"),
    include_str!("modules/symbols.ll"),
    include_str!("modules/attributes.ll"),
];

/// Other spellings, and what the writer makes of them.
const RESPELLED: [(&str, &str); 19] = [
    ("@g = external global i8 (i32)* addrspace(1)*", "@g = external global ptr addrspace(1)\n"),
    ("%int = type i32\n@g = global %int 4294967297", "@g = global i32 1\n"),
    ("@g = global [3 x i16] [i16 u0xFF, i16 s0xFF, i16 -0]", "@g = global [3 x i16] [i16 255, i16 -1, i16 0]\n"),
    ("@g = global i8 340282366920938463463374607431768211457", "@g = global i8 1\n"),
    ("@g = global half +1.5e+0", "@g = global half 0xH3E00\n"),
    ("@g = global <2 x i8> splat (i8 7)", "@g = global <2 x i8> <i8 7, i8 7>\n"),
    ("@g = global [0 x i8] []", "@g = global [0 x i8] poison\n"),
    ("@3 = global ptr @7\n@7 = global ptr @3", "@0 = global ptr @1\n@1 = global ptr @0\n"),
    ("declare riscv_vls_cc(64) void @f() align 8", "declare cc 113 void @f() align 8\n"),
    ("declare cc10 void @f(ptr captures(none))", "declare ghccc void @f(ptr nocapture)\n"),
    (
        "declare void @f() cold #4 #9\nattributes #4 = { memory(argmem: write) ssp }",
        "declare void @f() #0\n\nattributes #0 = { cold argmemonly writeonly ssp }\n",
    ),
    ("declare void @f(ptr captures(ret: address))", "declare void @f(ptr captures(none, ret: address))\n"),
    ("declare void @f(i8 noext zeroext %x)", "declare void @f(i8 noext zeroext)\n"),
    (
        "declare void @llvm.x()\n!a = !{!0}\n!0 = !{ptr @llvm.x}",
        "declare void @llvm.x()\n\n!a = !{!0}\n\n!0 = !{ptr @llvm.x}\n",
    ),
    ("@g = global i8 zeroinitializer", "@g = global i8 0\n"),
    ("@g = global i8 0 align 8", "@g = global i8 0 #0\n\nattributes #0 = { align=8 }\n"),
    ("declare void @f() vscale_range(0, 0)", "declare void @f()\n"),
    (
        "declare void @f() #0\nattributes #0 = { cold }\nattributes #0 = { hot }",
        "declare void @f() #0\n\nattributes #0 = { hot }\n",
    ),
    ("/* a { comment */ @g = global/**/i8 1 ; another \"", "@g = global i8 1\n"),
];

#[test]
fn modules_come_back_unchanged() {
    for module in MODULES {
        assert_eq!(round_trip(module), module);
    }
}

#[test]
fn other_spellings_are_read() {
    for (text, written) in RESPELLED {
        assert_eq!(round_trip(text), written);
        assert_eq!(round_trip(written), written);
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn llvm_sees_the_same_modules() {
    for text in MODULES.into_iter().chain(RESPELLED.map(|pair| pair.0)) {
        assert_eq!(as_llvm_prints(&round_trip(text)), Ok(as_llvm_prints(text).expect("the sample is valid")));
    }
}

#[test]
fn line_ends_and_marks_change_nothing() {
    for module in MODULES {
        let dressed = format!("\u{FEFF}; größe\r\n{}", module.trim_end().replace('\n', "\t; é }\r\n"));
        assert_eq!(round_trip(dressed), module);
    }
    assert_eq!(round_trip(""), "");
}

#[test]
fn two_modules_keep_their_own_struct_of_one_name() {
    let texts = ["opaque", "{ i8 }", "{ i64 }"].map(|body| format!("%s = type {body}\n\n@g = external global %s\n"));
    let mut ctx = Context::new();
    let modules = texts.each_ref().map(|text| read(&mut ctx, text));
    assert_eq!(modules.map(|module| write(&ctx, module)), texts);
}

#[test]
fn a_long_chain_of_structs_needs_neither_stack_nor_much_text() {
    const LENGTH: usize = 5_000;
    let links = (0..LENGTH).map(|n| format!("%t{n} = type {{ %t{0}, %t{0} }}\n", n + 1));
    let text = format!("{}%t{LENGTH} = type opaque\n\n@g = external global %t0\n", links.collect::<String>());
    assert_eq!(round_trip(&text), text);
}

#[test]
#[ignore = "needs LLVM 22"]
fn clangs_symbols_and_debug_info_survive_on_other_targets() {
    for target in [
        "x86_64-pc-windows-msvc -gcodeview",
        "x86_64-w64-windows-gnu",
        "aarch64-linux-gnu -mbranch-protection=standard",
        "powerpc64le-linux-gnu",
        "wasm32",
        "nvptx64-nvidia-cuda -nogpulib",
        "amdgcn-amd-amdhsa -mcpu=gfx900 -nogpulib",
    ] {
        for level in ["-O0", "-O2"] {
            let args = format!("--target={target} {level} -g -std=c++20 -S -emit-llvm -x c++ - -o -");
            let output = llvm("clang", &args.split(' ').collect::<Vec<_>>(), include_str!("modules/symbols.cpp"));
            assert!(output.status.success(), "{args}: {}", String::from_utf8_lossy(&output.stderr));
            let text = String::from_utf8(output.stdout).expect("LLVM escapes other bytes");
            let written = round_trip(&text);
            assert!(round_trip(&written) == written, "{args}: a second trip changed it");

            // The order of a phi's entries and of a block's predecessors is not kept.
            let [expected, found] = [text, written].map(|text| as_llvm_prints(&text).expect("it is valid"));
            let is_ordered = |line: &&str| !line.contains(" = phi ") && !line.contains("; preds");
            let [expected, found] = [&expected, &found].map(|text| text.lines().filter(is_ordered).collect::<Vec<_>>());
            assert_eq!(expected.iter().zip(&found).find(|(expected, found)| expected != found), None, "{args}");
            assert_eq!(expected.len(), found.len(), "{args}");
        }
    }
}

#[test]
fn a_speculatable_function_is_called_with_another_type() {
    let call = "call float @g() #0";
    let text =
        format!("declare i32 @g() #0\ndefine void @f() {{ {call} ret void }}\nattributes #0 = {{ speculatable }}");
    assert!(round_trip(text).contains(call));
}

#[test]
fn a_string_attribute_with_a_keywords_name_is_only_a_string() {
    let text = "define void @f(ptr \"swifterror\" %p) #0 align 8 {\nentry:\n  call void @f(ptr \"immarg\" %p)\n  ret void\n}\n";
    let written = round_trip(text.replace(" align 8", "") + "attributes #0 = { align=8 \"align\"=\"x\" }");
    assert_eq!(written, format!("{text}\nattributes #0 = {{ \"align\"=\"x\" }}\n"));
}

#[test]
fn the_data_layout_can_name_an_address_space() {
    let written = round_trip("target datalayout = \"p2(global):32:32\"\n@g = external addrspace(\"global\") global i8");
    assert!(written.ends_with("@g = external addrspace(2) global i8\n"), "{written}");
}

#[test]
fn assembly_scopes_and_attribute_names_hold_any_bytes() {
    let body = "  call void asm \"BYTES\", \"\"()\n  fence syncscope(\"BYTES\") seq_cst\n  ret void\n";
    let text = format!("define void @f(i8 \"BYTES\" %x) {{\nentry:\n{body}}}\n");
    for bytes in [r"caf\E9", r"caf\C3\A9", r"\F4\8F\BF\A9\80"] {
        assert_eq!(round_trip(text.replace("BYTES", bytes)), text.replace("BYTES", bytes));
    }
}

#[test]
fn a_short_negative_number_of_the_widest_type_stays_short() {
    let body = "define i8388608 @f() {\nentry:\n  ret i8388608 -170141183460469231731687303715884105729\n}\n";
    let text = format!("@g = global i8388608 -1\n\n{body}");
    assert_eq!(round_trip(&text), text);
}

#[test]
fn what_only_debug_intrinsics_name_may_be_unsound() {
    let call = "call void @llvm.dbg.value(metadata i8 0, i64 0, metadata !1, metadata !DIExpression())";
    let nodes = "!0 = distinct !DISubprogram()\n!1 = !DILocalVariable(scope: !0)";
    assert!(round_trip(format!("define void @f() {{\n{call}\nret void\n}}\n{nodes}")).contains(call));
}
