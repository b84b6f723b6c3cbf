source_filename = "dir\5Cf\C3\BC.c"
target datalayout = "e-p:64:64-P1"
target triple = "x86_64-unknown-linux-gnu"
module asm "first"
module asm "\0A"
module asm "\09third"

$kept = comdat nodeduplicate
$"odd group" = comdat samesize

@0 = private unnamed_addr constant i8 0
@kept = weak_odr dso_local protected dllexport thread_local(localexec) local_unnamed_addr addrspace(3) externally_initialized global ptr @1, section "s", partition "p", code_model "large", no_sanitize_address, sanitize_address_dyninit, comdat, align 4294967296 #0
@1 = internal thread_local global i8 1
@tentative = common global i8 0
@maybe = extern_weak global i8
@imported = external dllimport global i8
@"\01\FF raw" = linkonce hidden alias i8, getelementptr (i8, ptr @again, i64 1), partition "q"
@again = alias i8, ptr @0
@picked = internal ifunc void (), ptr addrspace(1) @resolver

define available_externally cc 200 void @copy() addrspace(0) {
entry:
  ret void
}

define linkonce_odr fastcc ptr @resolver(i8 %x.y) unnamed_addr addrspace(1) section "t" partition "u" comdat($"odd group") align 16 gc "erlang" prefix i8 1 prologue [1 x i8] c"\90" personality ptr @copy {
entry:
  ret ptr null
}

attributes #0 = { "key"="value" }
