%"a name\22 \FF" = type <{ i8, %inner.part }>
%0 = type {}
%hidden = type opaque
%inner.part = type { [0 x i1], ptr addrspace(7) }

@packed = external global %"a name\22 \FF"
@numbered = external global %0
@opaque = external global %hidden
@floats = external global { half, bfloat, float, double, x86_fp80, fp128, ppc_fp128 }
@wide = external global [18446744073709551615 x i8388608]

declare <vscale x 2 x ptr> @vectors(<3 x i1>, target("spirv.Image", void, i8, 1, 0), ...)

declare token @llvm.only.intrinsics(metadata, x86_amx)
