declare i32 @callee(i32)

declare i32 @variadic(ptr, ...)

declare i32 @personality(...)

declare float @llvm.canonicalize.f32(float)

declare void @llvm.donothing()

define void @integers(i32 %a, <2 x i8> %v, ptr %p) {
  %add = add nuw nsw i32 %a, 1
  %sub = sub nsw <2 x i8> %v, %v
  %mul = mul nuw i32 %a, -7
  %shl = shl i32 %a, %add
  %udiv = udiv exact i32 %a, 3
  %sdiv = sdiv i32 %a, 3
  %urem = urem i32 %a, 3
  %srem = srem i32 %a, 3
  %lshr = lshr i32 %a, 3
  %ashr = ashr exact i32 %a, 3
  %and = and i32 %a, 3
  %or = or disjoint i32 %a, 3
  %xor = xor i32 %a, 3
  %less = icmp samesign ult i32 %a, 3
  %null = icmp eq ptr %p, null
  %pick = select i1 %less, i32 %a, i32 0
  %fixed = freeze i32 %pick
  ret void
}

define void @floats(float %x, <2 x double> %v) {
  %neg = fneg nnan float %x
  %add = fadd ninf nsz float %x, %neg
  %sub = fsub arcp float %x, %x
  %mul = fmul contract <2 x double> %v, %v
  %div = fdiv afn float %x, %x
  %rem = frem reassoc float %x, %x
  %cmp = fcmp nnan uno <2 x double> %v, %v
  %pick = select nsz <2 x i1> %cmp, <2 x double> %v, <2 x double> %mul
  ret void
}

define void @casts(i32 %a, float %x, ptr %p) {
  %1 = trunc nuw i32 %a to i8
  %2 = zext nneg i32 %a to i64
  %3 = sext i32 %a to i64
  %4 = fptrunc nnan float %x to half
  %5 = fpext float %x to fp128
  %6 = fptoui float %x to i8
  %7 = fptosi float %x to i8
  %8 = uitofp nneg i32 %a to float
  %9 = sitofp i32 %a to float
  %10 = ptrtoint ptr %p to i32
  %11 = ptrtoaddr ptr %p to i64
  %12 = inttoptr i32 %a to ptr
  %13 = bitcast i32 %a to <2 x half>
  %14 = addrspacecast ptr %p to ptr addrspace(1)
  ret void
}

define void @memory(ptr %p, i64 %n, <2 x i64> %lanes) {
  %one = alloca i32, align 4
  %many = alloca i8, i64 %n, align 1, addrspace(5)
  %error = alloca swifterror ptr, align 8
  %a = load volatile i32, ptr %p, align 4
  store i32 %a, ptr %one, align 4294967296
  %field = getelementptr inbounds nuw { i8, [4 x i32] }, ptr %p, i64 0, i32 1, i32 -1
  %spread = getelementptr nusw i32, ptr %p, <2 x i64> %lanes
  %next = va_arg ptr %p, double
  fence syncscope("singlethread") acq_rel
  %b = load atomic volatile i32, ptr %p syncscope("agent") unordered, align 4
  store atomic i32 %b, ptr %p release, align 8
  %c = cmpxchg weak volatile ptr %p, i32 0, i32 1 seq_cst monotonic, align 4
  %d = atomicrmw volatile uinc_wrap ptr %p, i32 1 acquire, align 4
  ret void
}

define void @elements({ i8, [2 x i32] } %s, <2 x i32> %v, <vscale x 2 x i32> %w) {
  %a = extractvalue { i8, [2 x i32] } %s, 1, 0
  %b = insertvalue { i8, [2 x i32] } %s, i8 1, 0
  %c = extractelement <2 x i32> %v, i64 1
  %d = insertelement <2 x i32> %v, i32 %a, i8 0
  %e = shufflevector <2 x i32> %v, <2 x i32> %d, <3 x i32> <i32 3, i32 poison, i32 0>
  %f = shufflevector <vscale x 2 x i32> %w, <vscale x 2 x i32> poison, <vscale x 4 x i32> zeroinitializer
  ret void
}

define i32 @calls(ptr %p, ...) {
  %a = tail call fastcc noundef i32 @callee(i32 signext 1) [ "deopt"(i32 1, ptr %p), "other"() ]
  %b = notail call i32 %p(i32 %a)
  %c = call i64 @callee()
  %d = call nnan float @llvm.canonicalize.f32(float poison)
  %e = call i32 asm sideeffect inteldialect "mov $0, $1", "=r,r,~{memory}"(i32 %a)
  %f = musttail call i32 (ptr, ...) @variadic(ptr %p, ...)
  ret i32 %f
}

define float @branches(i32 %a, i1 %c, ptr %p, float %x) {
entry:
  switch i32 %a, label %if.then [
    i32 1, label %join
    i32 2, label %join
  ]

if.then:
  br i1 %c, label %"odd name", label %join

"odd name":
  indirectbr ptr blockaddress(@branches, %never), [label %join, label %never]

join:
  %value = phi nnan float [ %x, %entry ], [ %x, %entry ], [ poison, %if.then ], [ %x, %"odd name" ]
  ret float %value

never:
  unreachable

dead:
  %itself = add i32 %itself, %later
  %later = add i32 %a, 1
  br label %dead
}

define i32 @landing(i1 %c) personality ptr @personality {
entry:
  %r = invoke i32 @callee(i32 1)
    to label %join unwind label %pad

join:
  %v = phi i32 [ %r, %entry ]
  invoke void @llvm.donothing()
    to label %assembly unwind label %pad

assembly:
  invoke void asm unwind "", ""()
    to label %jump unwind label %pad

jump:
  %g = callbr i32 asm "", "=r,!i"()
    to label %done [label %done]

done:
  ret i32 %g

pad:
  %why = phi i32 [ 1, %entry ], [ %v, %join ], [ 3, %assembly ]
  %caught = landingpad { ptr, i32 } cleanup catch ptr null filter [1 x ptr] zeroinitializer
  resume { ptr, i32 } %caught
}

define void @funclets() personality ptr @personality {
entry:
  %0 = invoke i32 @callee(i32 1)
    to label %done unwind label %cleanup

cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind label %dispatch

dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller

handler:
  %catch = catchpad within %switch [ptr null, i32 64]
  %1 = call i32 @callee(i32 2) [ "funclet"(token %catch) ]
  catchret from %catch to label %done

done:
  ret void
}
