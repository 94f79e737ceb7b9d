#: ;; lesson: 2. Flags and jumps
.intel_syntax noprefix

# Gives the greater of two signed numbers.
#: func max(a: i32, b: i32) -> i32
.globl max
max:
  mov eax, edi
  cmp edi, esi
  ja .Ldone
  mov eax, esi
.Ldone:
  ret

#: test max(7, 3) == 7
#: test max(3, 7) == 7
#: test max(-1, 3) == 3
#: test max(5, -2147483648) == 5 hidden
#: test max(-9, -4) == -4 hidden

#: ;; track: The machine
#: ;; text: `cmp` subtracts, throws the difference away, and keeps four facts about it in the flags.
#: ;;   ZF says that it was zero, SF that its top bit is set, CF that it had to borrow, and OF that
#: ;;   it does not fit as a signed number.
#: ;;
#: ;;   A register does not know whether it is signed: the jump decides. `ja`, jump if above, reads
#: ;;   CF and ZF. `jg`, jump if greater, reads SF, OF and ZF.
#: ;; predict: Does `ja` jump in `max(-1, 3)`? Step that test from [Tests], and watch the flags in
#: ;;   [Registers].
#: ;; answer: It does. -1 is 0xffffffff, and taking 3 from that borrows nothing, so CF and ZF are 0.
#: ;;   As an unsigned number it is above 3.
#: ;; edit: Make `max` compare signed numbers.
#: ;; hint: Above and below are for unsigned numbers, and greater and less for signed ones. `cmp`
#: ;;   can stay: it sets the flags for both.
#: ;; solution:
#: ;; -   ja .Ldone
#: ;; +   jg .Ldone
