declare void @llvm.trap() addrspace(1)

define i64 @intrinsics(i64 %x) {
entry:
  call addrspace(1) void @llvm.trap()
  %bits = call range(i64 1, 33) i64 @llvm.ctpop(i64 %x)
  ret i64 %bits
}

define void @marked_only_by_the_callee(ptr swifterror %error) {
entry:
  call void @marked_only_by_the_callee(ptr %error)
  ret void
}
