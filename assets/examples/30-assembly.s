# GNU assembly
# Write it, or paste gcc's. Each call is checked.

# n is needed after the call, so it waits in
# rbx. That is the caller's, and must be put
# back: delete the push and the pop, and see.
#: func factorial(n: i64) -> i64
factorial:
    movl  $1, %eax
    cmpq  $1, %rdi
    jle   .Ldone
    pushq %rbx
    movq  %rdi, %rbx
    decq  %rdi
    call  factorial
    imulq %rbx, %rax
    popq  %rbx
.Ldone:
    ret

#: test factorial(5) == 120
#: test factorial(0) == 1
