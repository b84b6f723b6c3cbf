%pair = type { i8, i8 }

declare void @memory(ptr sret(%pair) align 8, ptr byval([2 x i8]) "note", ptr nocapture readonly dereferenceable(2), ptr captures(address_is_null, ret: address, provenance) initializes((-4, 0), (8, 9))) #0

declare range(i8 -1, 5) noundef i8 @values(float nofpclass(snan inf nzero), i1 zeroext inreg, i8 returned alignstack(4)) #1

declare noalias ptr @allocate(i64, i64 allocalign, i32) #2

declare void @quiet() #3

attributes #0 = { nounwind uwtable(sync) memory(read, argmem: readwrite, errnomem: none) "nounwind"="\FF" "\C3\A9\22" }
attributes #1 = { alignstack=16 uwtable vscale_range(2, 0) argmemonly readonly }
attributes #2 = { allockind("alloc,zeroed,aligned") allocsize(0, 2) inaccessiblememonly }
attributes #3 = { readnone }
