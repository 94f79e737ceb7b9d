# The arguments come in edi and esi,
# and the result goes back in eax.

    .globl max
#: func max(a: i32, b: i32) -> i32
max:
    movl  %edi, %eax
    cmpl  %esi, %edi
    cmovl %esi, %eax
    ret

#: test max(2, 7) == 7
