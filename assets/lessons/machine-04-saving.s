#: ;; lesson: 4. Saving registers
.intel_syntax noprefix

# Prints n stars.
#: func stars(n: i32)
.globl stars
stars:
  sub rsp, 8
  mov ecx, edi
.Lmore:
  mov edi, '*'
  call putchar
  dec ecx
  jnz .Lmore
  add rsp, 8
  ret

#: test stars(1) prints "*"
#: test stars(3) prints "***"
#: test stars(9) prints "*********" hidden

#: ;; track: The machine
#: ;; text: All functions share sixteen registers, by a convention. A callee must hand back `rbx`,
#: ;;   `rbp` and `r12` to `r15` as it found them. It may leave anything in the others, the scratch
#: ;;   registers, and in the flags.
#: ;;
#: ;;   The convention also wants `rsp` at a multiple of 16 at each call. The return address has put
#: ;;   it 8 off, so a function that calls must move it by 8 more.
#: ;; predict: `stars(3)` prints three stars, and yet its test fails. Why? Start it from [Tests],
#: ;;   and press Run.
#: ;; answer: The count is in `ecx`, a scratch register. This `putchar` happens to leave it alone,
#: ;;   but another would not. So the run stops where the count decides a jump, which breaks the
#: ;;   rule `caller_saved`.
#: ;; edit: Keep the count in a register that `putchar` must preserve. Then see what `stars` owes
#: ;;   its own caller.
#: ;; hint: Use `ebx`. Push `rbx` first and pop it last. That push also moves `rsp` by 8, so it
#: ;;   takes the place of the `sub`.
#: ;; solution:
#: ;; -   sub rsp, 8
#: ;; -   mov ecx, edi
#: ;; +   push rbx
#: ;; +   mov ebx, edi
#: ;; -   dec ecx
#: ;; +   dec ebx
#: ;; -   add rsp, 8
#: ;; +   pop rbx
