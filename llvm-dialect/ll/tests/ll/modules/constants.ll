@integers = global { i1, i8, i64, i200 } { i1 true, i8 -128, i64 -9223372036854775808, i200 -803469022129495137770981046170581301261101496891396417650688 }
@doubles = global [6 x double] [double 0.1, double -0.0, double 0x7FF0000000000000, double 0x7FF8000000000000, double 0xFFF4000000000007, double 1.5e-323]
@singles = global [3 x float] [float 2.5, float 0x7FF0000020000000, float 0x36A0000000000000]
@small = global <{ half, bfloat }> <{ half 0xH7C01, bfloat 0xR8001 }>
@large = global { x86_fp80, fp128, ppc_fp128 } { x86_fp80 0xKBFFF8000000000000001, fp128 0xL0000000000000005BFFF000000000000, ppc_fp128 0xM40000000000000003C90000000000000 }
@text = constant [9 x i8] c"a\00\22\5C\0A\C3\A9 z"
@nothing = global { ptr, [2 x i8], i8, i8, {} } { ptr null, [2 x i8] zeroinitializer, i8 undef, i8 poison, {} {} }
@lanes = global <2 x ptr> <ptr @text, ptr @lanes>
@field = global ptr getelementptr inbounds nuw inrange(-8, 16) ({ i8, [2 x i64] }, ptr @text, i64 1, i32 1, i8 1)
@distance = global i16 trunc (i64 sub nsw (i64 ptrtoint (ptr no_cfi @target to i64), i64 ptrtoaddr (ptr dso_local_equivalent @target to i64)) to i16)
@mixed = global i64 xor (i64 add nuw (i64 ptrtoint (ptr @text to i64), i64 1), i64 5)
@moved = global ptr addrspace(2) addrspacecast (ptr inttoptr (i8 3 to ptr) to ptr addrspace(2))
@signed = global ptr ptrauth (ptr @target, i32 2, i64 77, ptr @signed)
@lane = global i32 extractelement (<2 x i32> bitcast (i64 ptrtoint (ptr @text to i64) to <2 x i32>), i8 1)
@label = global ptr blockaddress(@target, %there)

define void @target() {
entry:
  br label %there

there:
  ret void
}
