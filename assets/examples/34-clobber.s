# A broken convention
# It should give 106, but a callee takes rbx.
.intel_syntax noprefix

# Press Run: it stops at the ret that hands
# back a changed register. Step back from
# there. To mend it, have sum add up in rax.
.globl main
main:
  push rbx
  mov ebx, 100
  mov edi, 3
  call sum
  add eax, ebx
  pop rbx
  ret

# Gives 1 + 2 + ... + n.
#: func sum(n: i32) -> i32
sum:
  xor ebx, ebx
.Lmore:
  add ebx, edi
  dec edi
  jnz .Lmore
  mov eax, ebx
  ret

# A test that called sum would fail, whatever
# result it expected.
#: expect main contains "push rbx"
