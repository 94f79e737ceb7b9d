; A whole program in NASM
; It starts at _start, and needs only system calls.

        global  _start

        section .text
_start: mov     eax, 1          ; write
        mov     edi, 1          ; to standard output
        lea     rsi, [rel greeting]
        mov     edx, length
        syscall
        mov     eax, 60         ; exit
        xor     edi, edi
        syscall

        section .rodata
greeting:
        db      "Hello, world!", 10
length  equ     $ - greeting

;: test _start() == 0 prints "Hello, world!\n"
