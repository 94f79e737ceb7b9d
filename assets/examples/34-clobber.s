# A broken convention
# The sum is right, but the caller has lost rbx.
.intel_syntax noprefix

# Press Run: it stops at the ret that hands
# back a changed register. Step back from
# there. To mend it, use rdx in place of rbx.
#: func sum(numbers: ptr, count: i64) -> i64
.globl sum
sum:
  xor ebx, ebx
.Lmore:
  add rbx, [rdi + rsi*8 - 8]
  dec rsi
  jnz .Lmore
  mov rax, rbx
  ret

#: test sum(i64[1, 2, 3], 3) == 6 xfail "it changes rbx"
