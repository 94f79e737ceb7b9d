# Assembly in Intel's syntax
# A loop over an array, and a call of the C library.

        .intel_syntax noprefix
#: func sum(numbers: ptr, count: i32) -> i32
        .text
        .globl  sum, main
sum:    xor     eax, eax
next:   dec     esi
        js      done
        add     eax, [rdi + 4*rsi]
        jmp     next
done:   ret

main:   sub     rsp, 8          # rsp is a multiple of 16 at a call
        lea     rdi, [rip + primes]
        mov     esi, 4
        call    sum
        lea     rdi, [rip + format]
        mov     esi, eax
        xor     eax, eax        # no vector arguments
        call    printf
        xor     eax, eax
        add     rsp, 8
        ret

        .section .rodata
primes: .long   2, 3, 5, 7
format: .string "the sum is %d\n"

#: test sum(i32[1, 2, -4], 3) == -1
#: test main() == 0 prints "the sum is 17\n"
