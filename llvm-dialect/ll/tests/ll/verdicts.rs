//! What LLVM refuses outside function bodies is refused here, at the right place.

use crate::support::{as_llvm_prints, refusal};

/// Each invalid module, and how its error starts.
const INVALID: &[(&str, &str)] = &[
    ("@g = global i0 0", "1:13: an integer has 1 to"),
    ("@g = external global ptr*", "1:25: `ptr*` is not a type"),
    ("@g = external global <0 x i8>", "1:22: `llvm.vector`: parameter `num_elems`"),
    ("@g = external global [1 x void]", "1:22: `llvm.array`: parameter `elem`"),
    ("@g = external global %t", "1:22: the type %t is not defined"),
    ("%t = type { [1 x %t] }", "1:1: a struct cannot hold itself"),
    ("%t = type {}\n%t = type {}", "2:1: the type %t is defined twice"),
    ("@g = global ptr @h", "1:17: @h is not defined"),
    ("@g = global i8 0\ndeclare void @g()", "2:14: @g is defined twice"),
    ("@1 = global i8 0\n@0 = global i8 0", "2:1: this symbol must be numbered @2"),
    ("@g = addrspace(1) global ptr @g", "1:1: @g is in address space 1"),
    ("@g = global float 0.1", "1:19: this is not exactly a value"),
    ("@g = global float 1", "1:19: expected a float"),
    ("@g = global i8 null", "1:16: expected a value of the type `i8`, found `null`"),
    ("@g = global [2 x i8] c\"a\"", "1:22: expected a value of the type `[2 x i8]`"),
    ("@g = global [2 x i8] [i8 1]", "1:1: the constant must have 2 elements"),
    ("@g = global { i8 } <{ i8 1 }>", "1:20: expected a value"),
    ("@g = global i8 bitcast (ptr @g to i8)", "1:1: this constant cast"),
    ("@g = global ptr getelementptr ({ i8 }, ptr @g, i8 0, i32 1)", "1:17: the operands of this constant"),
    ("@g = global i8 0, align 3", "1:26: an alignment is a power of two"),
    ("@g = global i8 0, comdat", "1:25: the comdat $g is not defined"),
    ("@g = common global i8 1", "1:1: a `common` variable"),
    ("@g = appending global i8 1", "1:1: only an array"),
    ("@g = private hidden global i8 1", "1:1: a symbol with local linkage"),
    ("@g = external global <vscale x 1 x i8>", "1:1: a global variable cannot have the type"),
    ("@llvm.used = appending global [1 x ptr] [ptr null]", "1:1: `llvm.used` is an array of symbols"),
    ("@a = alias i8, ptr @b\n@b = alias i8, ptr @a", "2:1: aliases cannot form a cycle"),
    ("@a = alias i8, ptr @b\n@b = external global i8", "1:1: an alias must point to a definition"),
    ("@i = ifunc void (), ptr @g\n@g = global i8 0", "1:1: the resolver of an ifunc must be a function"),
    ("declare internal void @f()", "1:1: a declaration cannot have the linkage"),
    ("declare void @f(token)", "1:1: only an intrinsic"),
    ("declare fastcc void @f(...)", "1:1: this calling convention does not allow variadic"),
    ("declare void @f(i8 nonnull)", "1:1: parameter 0: the attribute `nonnull` does not apply to the type"),
    ("declare void @f(ptr noreturn)", "1:1: parameter 0: the attribute `noreturn` does not apply to a parameter"),
    ("declare void @f(i8 signext zeroext)", "1:1: the attributes `signext` and `zeroext` exclude"),
    ("declare void @f(ptr nest, ptr nest)", "1:1: the attribute `nest` belongs on only one"),
    ("declare void @f(i8 range(i16 0, 1))", "1:1: parameter 0: the attribute `range` does not apply"),
    ("declare void @f() allocsize(0)", "1:1: `allocsize` must name integer parameters"),
    ("declare void @f() \"frame-pointer\"=\"some\"", "1:1: the attribute `frame-pointer` takes one of"),
    ("declare void @llvm.x()\n@g = global ptr @llvm.x", "2:1: an intrinsic function or variable has no address"),
    ("define void @f() {\nb: ret void\n}\n@g = global ptr blockaddress(@f, %b)", "4:1: the entry block"),
    ("%t = type void", "1:1: `void` cannot have another name"),
    ("@a = alias void, ptr @g\n@g = global i8 0", "1:1: a symbol cannot point to `void`"),
    ("@a = alias i8, ptr no_cfi @g\n@g = global i8 0", "1:1: an alias names a symbol"),
    ("@g = global ptr dso_local_equivalent @a\n@a = alias i8, ptr @g", "1:1: `dso_local_equivalent` needs"),
    ("@g = global ptr getelementptr (<vscale x 1 x i8>, ptr null, i8 1)", "1:17: the operands of this constant"),
    ("declare void @f(ptr sret(void))", "1:1: the attribute `sret` takes a type other"),
    ("!a = !{!{}}", "1:8: expected the number of a node"),
    ("@g = global i8 mul (i8 1, i8 2)", "1:16: LLVM no longer has `mul` as a constant"),
    ("@g = global i8 0, sanitize_memtag no_sanitize_address", "1:54: expected a property"),
    ("@g = global i8 0 nonnull", "1:18: the attribute `nonnull` does not apply to a function"),
    ("attributes #0 = { byval(i8) }", "1:19: the attribute `byval` does not apply to a function"),
    ("attributes #0 = { cold #1 }", "1:24: expected `}`"),
    ("attributes #0 = { align 8 }", "1:25: expected `=`"),
    ("declare void @f(ptr captures(none, address))", "1:36: expected `ret`"),
    ("declare void @f(i8 %x, i8 %x)", "1:27: %x is defined twice"),
    ("declare void @f(ptr byval([4294967296 x i8]))", "1:1: the attribute `byval` takes a type of less"),
    ("declare void @f() \"target-features\"=\"+a,b\"", "1:1: the attribute `target-features` takes a list"),
    ("declare void @f() \"denormal-fp-math\"=\"ieee,x\"", "1:1: the attribute `denormal-fp-math` takes"),
    ("declare void @f() \"aarch64_in_za\" \"aarch64_out_za\"", "1:1: the attributes `aarch64_in_za` and"),
    ("declare void @f() \"sign-return-address-key\"=\"a_key\"", "1:1: the attribute `sign-return-address-key`"),
    ("define i8 @f(i8 %x) naked {\n  ret i8 %x\n}", "1:1: a `naked` function"),
    ("@0 = global i8 0\n@llvm.used = appending global [1 x ptr] [ptr @0]", "2:1: `llvm.used` is an array"),
    ("declare void @llvm.trap()\n@llvm.used = appending global [1 x ptr] [ptr @llvm.trap]", "2:1: an intrinsic"),
    ("@llvm.used = appending global [1 x ptr] [ptr @g]\n@g = global ptr @llvm.used", "2:1: an intrinsic"),
    ("@g = global [2 x ptr] [ptr @g, ptr @g]\nuselistorder ptr @g, { 1, 1 }", "2:22: this must list"),
    ("declare void @f(target(\"dx.RawBuffer\"))", "1:1: only an intrinsic takes"),
    ("define void @f(ptr %p) {\ncall x86_amx %p()\nret void\n}", "2:1: only an intrinsic can return a tile"),
    (
        "define void @f() {\ncall addrspace(1) void @llvm.trap()\nret void\n}\ndeclare void @llvm.trap()",
        "2:24: the intrinsic is in another",
    ),
    ("@g = global ptr ptrauth (ptr @g, i32 0, i64 0, ptr null, ptr poison)", "1:17: the operands of this constant"),
    ("declare void @f()\nuselistorder_bb @f, %b, { 1, 0 }", "2:21: the function has no block %b"),
    ("define void @f() {\nret void\n}\nuselistorder_bb @f, %0, { 1, 0 }", "4:21: this block must have a name"),
    ("!llvm.errno.tbaa = !{}", "1:1: invalid entry in !llvm.errno.tbaa"),
    (
        "!a = !{!0}\n!0 = !DISubroutineType(flags: DIFlagTypePassByValue | DIFlagTypePassByReference, types: null)",
        "2:1: invalid metadata node 0: it cannot be passed",
    ),
    ("define void @f() {\n  ret void", "1:18: this `{` has no closing `}`"),
    ("@g = global i8 0\ntarget triple = \"x\"", "2:1: this line must come before"),
    ("; é\n/* é */ é", "2:9: expected a definition or a declaration, found `é`"),
];

#[test]
fn invalid_modules_get_a_located_error() {
    for (text, start) in INVALID {
        let error = refusal(text);
        assert!(error.starts_with(start), "{text}\ngave {error}");
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn llvm_refuses_them_too() {
    for (text, _) in INVALID {
        assert!(as_llvm_prints(text).is_err(), "LLVM accepts {text}");
    }
}
