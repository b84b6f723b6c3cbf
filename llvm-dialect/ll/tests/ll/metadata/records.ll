@g = global i32 0, !dbg !9, !type !3, !type !4

define i32 @f(i32 %x, i1 %c) !dbg !2 {
entry:
  %slot = alloca i32, align 4, !DIAssignID !8
  #dbg_declare(ptr %slot, !5, !DIExpression(), !6)
  #dbg_assign(i32 poison, !5, !DIExpression(), !8, ptr %slot, !DIExpression(), !6)
  #dbg_value(!DIArgList(i32 %x, i32 %y, i32 7), !5, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !6)
  #dbg_value(!3, !5, !DIExpression(), !6)
  #dbg_label(!7, !6)
  %y = add i32 %x, 1, !dbg !6
  %r = call i32 @llvm.read_register.i32(metadata !4), !dbg !6
  br label %exit, !dbg !6, !custom !4

exit:
  %p = phi i32 [ %y, %entry ], !dbg !6
  ret i32 %p, !dbg !6
}

declare i32 @llvm.read_register.i32(metadata)

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!12}

!0 = !DIFile(filename: "a.c", directory: "")
!1 = distinct !DICompileUnit(language: DW_LANG_C11, file: !0, emissionKind: FullDebug)
!2 = distinct !DISubprogram(name: "f", file: !0, line: 1, spFlags: DISPFlagDefinition, unit: !1)
!3 = !{}
!4 = !{!"sp"}
!5 = !DILocalVariable(name: "x", scope: !2, type: !11)
!6 = !DILocation(line: 2, column: 3, scope: !2)
!7 = !DILabel(scope: !2, name: "l", file: !0, line: 2)
!8 = distinct !DIAssignID()
!9 = !DIGlobalVariableExpression(var: !10, expr: !DIExpression())
!10 = distinct !DIGlobalVariable(name: "g", type: !11)
!11 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!12 = !{i32 2, !"Debug Info Version", i32 3}
