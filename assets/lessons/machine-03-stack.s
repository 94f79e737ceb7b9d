#: ;; lesson: 3. The stack and calls
.intel_syntax noprefix

# Gives 1 + 2 + ... + n.
#: func sum(n: i64) -> i64
.globl sum
sum:
  push rdi
  test rdi, rdi
  jz .Lzero
  dec rdi
  call sum
  pop rdi
  add rax, rdi
  ret
.Lzero:
  xor eax, eax
  ret

#: test sum(0) == 0
#: test sum(3) == 6
#: test sum(100) == 5050 hidden

#: ;; track: The machine
#: ;; text: The stack grows down from `rsp`. `push` subtracts 8 from it and writes there, and `pop`
#: ;;   reads there and adds 8. So each call of `sum` has a place of its own for its `n`.
#: ;;
#: ;;   `call` pushes the address of the next instruction, and jumps. `ret` pops whatever is on top,
#: ;;   and jumps there. It works only if `rsp` is back where it was when the function began.
#: ;; predict: Where does the innermost call of `sum(3)` return to? Start that test from [Tests],
#: ;;   press Run, and look at what `rsp` points at in [Stack].
#: ;; answer: To address 0. On the way to `.Lzero` nothing pops `n`, so `ret` takes that for its
#: ;;   return address. The run stops just before, since this breaks the rule `stack_pointer`.
#: ;; edit: Make every path pop what it has pushed.
#: ;; hint: Either pop after `.Lzero` as well, or push only once the function knows that it will
#: ;;   make a call.
#: ;; solution:
#: ;; - .Lzero:
#: ;; + .Lzero:
#: ;; +   pop rdi
