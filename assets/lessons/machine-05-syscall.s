#: ;; lesson: 5. A system call
.intel_syntax noprefix

# Copies up to 64 bytes of input to the output.
#: func echo()
.globl echo
echo:
  sub rsp, 64
  mov eax, 0      # read
  mov edi, 0      # standard input
  mov rsi, rsp
  mov edx, 64
  syscall
  mov edx, 2
  mov eax, 1      # write
  mov edi, 1      # standard output
  syscall
  add rsp, 64
  ret

#: test echo() reads "hi" prints "hi"
#: test echo() reads "hello" prints "hello"
#: test echo() reads "" prints "" hidden

#: ;; track: The machine
#: ;; text: Only the kernel can read and print, and `syscall` asks it to. `rax` says what is wanted:
#: ;;   0 is `read`, 1 is `write` and 60 is `exit`. The arguments are in `rdi`, `rsi` and `rdx`:
#: ;;   here a stream, the address of a buffer, and a number of bytes.
#: ;;
#: ;;   The answer comes back in `rax`. The instruction also overwrites `rcx` and `r11`, and keeps
#: ;;   all the other registers, which is why `rsi` is set only once.
#: ;; predict: What is in `rax` after the first `syscall`, if the input is `hello`? Step that test
#: ;;   from [Tests], and watch [Registers] and [Stack].
#: ;; answer: 5. `read` is told how much room there is, and answers how many bytes it has put there.
#: ;;   At the end of the input that is 0, and after an error it is negative.
#: ;; edit: Make `echo` write as many bytes as it has read.
#: ;; hint: `write` takes its count in `rdx`. Copy the answer there before `eax` is set again.
#: ;; solution:
#: ;; -   mov edx, 2
#: ;; +   mov rdx, rax
