; NASM
; Data, and a call of the C library.

default rel
global main
extern printf

section .rodata
format: db "%d squared is %d", 10, 0

section .text
main:
    sub  rsp, 8        ; aligns the stack
    lea  rdi, [format]
    mov  esi, 12
    mov  edx, esi
    imul edx, esi
    xor  eax, eax      ; no floats are passed
    call printf wrt ..plt
    xor  eax, eax
    add  rsp, 8
    ret

;: test main() prints "12 squared is 144\n"
