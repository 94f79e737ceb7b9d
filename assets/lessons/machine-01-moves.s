#: ;; lesson: 1. Moves and addresses
.intel_syntax noprefix

# Gives numbers[i] + numbers[i + 1].
#: func pair(numbers: ptr, i: i64) -> i32
.globl pair
pair:
  lea rdx, [rdi + rsi*4]
  mov eax, [rdx]
  add eax, [rdx + 1]
  ret

#: test pair(i32[1, 20, 300], 0) == 21
#: test pair(i32[1, 20, 300], 1) == 320
#: test pair(i32[5, 6, -7, 70000], 2) == 69993 hidden

#: ;; track: The machine
#: ;; text: A function finds its first arguments in `rdi` and `rsi`, and leaves its result in `rax`,
#: ;;   whose low half is `eax`. `mov` copies from right to left.
#: ;;
#: ;;   Brackets mean memory. The address within is a base register, plus an index times 1, 2, 4 or
#: ;;   8, plus a number, and it always counts bytes. `lea` computes such an address, and reads
#: ;;   nothing.
#: ;; predict: Memory holds 1 and 20 as the bytes `01 00 00 00 14 00 00 00`, the lowest first. What
#: ;;   does `[rdx + 1]` add in the first test? To watch, press the button beside that test in
#: ;;   [Tests], and then Step. [Registers] and [Memory] show what changes.
#: ;; answer: It takes the four bytes `00 00 00 14`, which are 0x14000000: three from one element,
#: ;;   and one from the next. The machine knows nothing of elements, and raises no alarm.
#: ;; edit: Make `pair` add the next element.
#: ;; hint: An `i32` takes four bytes, which is why the index is multiplied by 4.
#: ;; solution:
#: ;; -   add eax, [rdx + 1]
#: ;; +   add eax, [rdx + 4]
