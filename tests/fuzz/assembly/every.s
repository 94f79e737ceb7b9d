# Each kind of statement, for the fuzzer to start from and for GNU's assembler to agree on. It is not meant to run.
/* block
 comment */ .DATA
msg: .ascii "Hi\n\x41\101\0\"", "b" "c"
len = . - msg
  .equ N, 3; .set i, 0
t: .rept N; .long i*i ; .set i, i+1; .endr
  .rept 0
  .byte 1
  .rept 2
  .endr
  .endr
  .balign 8
  .quad msg+2, later, end-start, .-t, start
  .long 1f-.
  .double 1.5, -.5, 1e-3, 0d2.5, 3, 1., inf, -inf
  .float 0f1.25, 3.4028235e38
  .tfloat 3.14, 1e4000, -1e-4940, 0.1, 0
  .octa 0x0102030405060708090a0b0c0d0e0f10, 1
  .fill 3,2,0x1234
  .fill 2
  .skip 3,7
  .uleb128 300, 0
  .sleb128 -129, 63, 64
  .p2align 4,,3
  .p2align 3,1
  .word 'a', 'b
  .org 300
  . = . + 2
  .pushsection .rodata
r: .string "x","y"
  .popsection
  .byte 9
  .section .rodata
  .byte 2
  .previous
  .byte 10
  .text
  .globl start
start: 1: dec %ecx; jnz 1b; jmp 1f
  mov $len,%edx
  mov $end-start,%ecx
  mov $later*2,%eax
  .p2align 5
  .skip 100, 0x90
1: lea msg(%rip),%rsi
  movq $msg,%rax
  movl $msg,%eax
  movabs $msg,%rax
  push $msg
  movl $1,t+4(%rip)
  cmpb $1,t(,%rax,4)
  mov t(%eax),%eax
  call puts@PLT
  jmp puts
  jmp start@PLT
  jne start
  rep
  movsb
  .nops 23
  loop 1b
"a b": jmp "a b"
  .local hidden
  .comm hidden,8,8
  incq hidden(%rip)
  .set alias, start
  call alias
  .zero 8-((.-start)&7)
  .intel_syntax noprefix
  mov edx, len
  mov eax, t
  mov eax, offset t
  mov eax, [t+rax*4]
  mov ecx, 1b-start
  lea rax, t
  lea rax, [t]
  lea rax, t[rip+4]
  push offset t
  call [t]
  call qword ptr t
  mov eax, dword ptr t[rip]
  mov eax, N[rax]
  .att_syntax
end: ret
later = 1000
