@local = thread_local global i32 0

define i32 @arithmetic(i32 %a, <4 x float> %v) {
  %zeros = tail call range(i32 0, 33) i32 @llvm.ctlz.i32(i32 %a, i1 true)
  %root = call nnan <4 x float> @llvm.sqrt.v4f32(<4 x float> %v), !fpmath !0
  %sum = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %a, i32 %zeros)
  %wrapped = extractvalue { i32, i1 } %sum, 1
  %likely = call i1 @llvm.expect.with.probability.i1(i1 %wrapped, i1 false, double 0.5)
  %known = call i1 @llvm.is.constant.sl_i8a2f16s({ i8, [2 x half] } poison)
  call void @llvm.ubsantrap(i8 3)
  ret i32 %a
}

define void @memory(ptr addrspace(1) %from) {
  %slot = alloca i64, align 8
  call void @llvm.lifetime.start.p0(ptr nonnull %slot)
  call void @llvm.memcpy.p0.p1.i64(ptr align 8 %slot, ptr addrspace(1) %from, i64 8, i1 false)
  call void @llvm.lifetime.end.p0(ptr %slot)
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %own = call ptr @llvm.threadlocal.address.p0(ptr @local)
  call void @llvm.experimental.noalias.scope.decl(metadata !1)
  ret void
}

define void @vectors(ptr %p, <6 x float> %m, <vscale x 4 x i8> %v) {
  %a = call <6 x float> @llvm.matrix.transpose.v6f32(<6 x float> %m, i32 2, i32 3)
  %b = call <4 x float> @llvm.matrix.multiply.v4f32.v6f32.v6f32(<6 x float> %m, <6 x float> %a, i32 2, i32 3, i32 2)
  %c = call <6 x float> @llvm.matrix.column.major.load.v6f32.i64(ptr %p, i64 4, i1 true, i32 2, i32 3)
  call void @llvm.matrix.column.major.store.v6f32.i32(<6 x float> %c, ptr %p, i32 4, i1 false, i32 2, i32 3)
  %d = call <2 x i8> @llvm.vector.extract.v2i8.nxv4i8(<vscale x 4 x i8> %v, i64 2)
  %e = call <vscale x 4 x i8> @llvm.vector.insert.nxv4i8.v2i8(<vscale x 4 x i8> %v, <2 x i8> %d, i64 0)
  ret void
}

define void @strict(i32 %a) #0 {
  %b = call double @llvm.experimental.constrained.sitofp.f64.i32(i32 %a, metadata !"round.dynamic", metadata !"fpexcept.strict") #0
  %c = call float @llvm.experimental.constrained.uitofp.f32.i32(i32 %a, metadata !"round.upward", metadata !"fpexcept.ignore") #0
  %d = call float @llvm.experimental.constrained.fptrunc.f32.f64(double %b, metadata !"round.tonearest", metadata !"fpexcept.maytrap") #0
  %e = call ppc_fp128 @llvm.experimental.constrained.fpext.ppcf128.f32(float %c, metadata !"fpexcept.strict") #0
  ret void
}

define void @jumping(i1 %c) {
entry:
  callbr void @llvm.amdgcn.kill(i1 %c)
    to label %alive [label %dead]

alive:
  ret void

dead:
  unreachable
}

attributes #0 = { strictfp }

!0 = !{float 2.5}
!1 = !{!2}
!2 = distinct !{!2, !3}
!3 = distinct !{!3}
