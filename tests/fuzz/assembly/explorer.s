#: func square(x: i32) -> i32
#: test square(7) == 49
square(int):                            # @square(int)
        mov     eax, edi
        imul    eax, edi
        ret
.LC0:
        .string "%d\n"
Stack<int, 4>::next() const:
        mov     eax, DWORD PTR Stack<int, 4>::next() const::count[rip]
        lea     edi, [rax+1]
        mov     DWORD PTR Stack<int, 4>::next() const::count[rip], edi
        jmp     square(int)
main:
        sub     rsp, 8
        call    Stack<int, 4>::next() const
        mov     esi, eax
        mov     edi, OFFSET FLAT:.LC0
        xor     eax, eax
        call    printf
        add     rsp, 8
        ret
Stack<int, 4>::next() const::count:
        .long   3
