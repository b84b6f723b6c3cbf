target triple = "x86_64-pc-linux-gnu"

define i32 @sum(ptr noalias %values, i64 %count) {
entry:
  %empty = icmp eq i64 %count, 0
  br i1 %empty, label %done, label %loop

loop:
  %index = phi i64 [ 0, %entry ], [ %next, %loop ]
  %total = phi i32 [ 0, %entry ], [ %added, %loop ]
  %address = getelementptr inbounds i32, ptr %values, i64 %index
  %value = load i32, ptr %address, align 4
  %added = add nsw i32 %total, %value
  %next = add nuw i64 %index, 1
  %last = icmp eq i64 %next, %count
  br i1 %last, label %done, label %loop
done:
  %result = phi i32 [ 0, %entry ], [ %added, %loop ]
  ret i32 %result
}
