; Each kind of statement, for the fuzzer to start from and for NASM to agree on. It is not meant to run.
[bits 64]
default rel
%define COUNT 3
%define ARG [rbp+8*COUNT]
%xdefine TWICE COUNT*2
global main:function, val
extern puts
struc point
 .x: resd 1
 .y  resb 1
   alignb 8
 .z: resq 2
endstruc
section .text
main: push rbp
  mov rdx, len
  add rdx, len
  mov eax, ARG
  mov eax, [rdi+point.z]
  mov ecx, point_size
.loop dec ecx
  jnz .loop
  jmp .end
  lea rsi, [msg]
  lea rsi, [abs msg]
  mov rsi, msg
  mov esi, msg
  push msg
  mov eax, [tab+rcx*4]
  mov dword [val], TWICE
  call puts wrt ..plt
  call puts
  jmp puts wrt ..plt
  jmp other.loop
  times 3 nop
  times 2 jmp main
  align 16
.end: ret
other:
.loop: jmp short .loop
  mov ecx, .e - other
  rep
  stosb
  mov eax, \
     5
.e:
  times 160-($-$$) db 0xcc
section .data
msg db "Hi", 10, `a\n\u00e9\x41\101`, 'it"s', 0
len equ $ - msg
align 8
val: dq 1.5, -2.0e3, 1e10, msg, 'abc', 0x1.8p1, __?Infinity?__
tab times 4 dd -1
  times 2 dw 1, 2
  dw 'abc', 'a'+1
  dd 1.5, 1.e2, main - $
  dt 3.14
  db 3 dup (7)
  times COUNT db "ab"
%assign i 0
%rep COUNT
  dd i*i, -i
%assign i i-1
%endrep
p: istruc point
  at point.x, dd 1
  at point.z, dq 2
iend
  align 4, db 0
  db 1,
section .bss
buf resb 64
  alignb 16
n: resq COUNT
section .rodata
  db $ - $$
section .note.GNU-stack noalloc noexec nowrite progbits
