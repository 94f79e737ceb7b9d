#include "web/reference/vocabulary.h"

#include "core/base/utf8.h"

namespace spillway::web {
namespace {

constexpr std::string_view kForUnwinders = "Tells debuggers and exceptions how to undo the frame. It makes no code.";

constexpr Term kGnuDirectives[] = {
    {".text", ".text", "What follows is code."},
    {".data", ".data", "What follows is data that can be written."},
    {".bss", ".bss", "What follows is data that starts as zeros."},
    {".section", ".section .rodata", "What follows goes into the named section. Data in .rodata cannot be written."},
    {".globl", ".globl main", "Lets other files use a label."},
    {".extern", ".extern puts", "Says that a name is defined elsewhere, which is assumed anyway."},
    {".byte", ".byte 1, 2", "Lays down 8-bit integers."},
    {".short", ".short 1, 2", "Lays down 16-bit integers."},
    {".word", ".word 1, 2", "Lays down 16-bit integers."},
    {".value", ".value 1, 2", "Lays down 16-bit integers."},
    {".long", ".long 1, 2", "Lays down 32-bit integers."},
    {".int", ".int 1, 2", "Lays down 32-bit integers."},
    {".quad", ".quad 1, 2", "Lays down 64-bit integers, or addresses."},
    {".float", ".float 1.5", "Lays down 32-bit floats."},
    {".double", ".double 1.5", "Lays down 64-bit floats."},
    {".string", ".string \"text\"", "Lays down a text, and a zero after it."},
    {".asciz", ".asciz \"text\"", "Lays down a text, and a zero after it."},
    {".ascii", ".ascii \"text\"", "Lays down a text, with no zero after it."},
    {".zero", ".zero 16", "Lays down that many bytes of zero."},
    {".skip", ".skip 16", "Lays down that many bytes, of zero unless a value follows."},
    {".space", ".space 16", "Lays down that many bytes, of zero unless a value follows."},
    {".fill", ".fill 4, 8, 1", "Lays down a number of integers: how many, their size, and their value."},
    {".comm", ".comm buffer, 64, 16", "Makes data that starts as zeros: its name, size and alignment."},
    {".lcomm", ".lcomm buffer, 64", "Makes data that starts as zeros, for this file alone."},
    {".align", ".align 16", "Pads to a multiple of that many bytes."},
    {".balign", ".balign 16", "Pads to a multiple of that many bytes."},
    {".p2align", ".p2align 4", "Pads to a multiple of 2 to that power."},
    {".equ", ".equ count, 10", "Gives a name to a value."},
    {".set", ".set count, 10", "Gives a name to a value."},
    {".rept", ".rept 3", "Repeats the lines as far as .endr."},
    {".endr", ".endr", "Ends what .rept repeats."},
    {".intel_syntax", ".intel_syntax noprefix", "From here on the destination comes first, and registers need no %."},
    {".att_syntax", ".att_syntax", "From here on the destination comes last, and registers start with %."},
    {".type", ".type main, @function", "Tells the linker whether a label is a function's or an object's."},
    {".size", ".size main, .-main", "Tells the linker how many bytes belong to a label."},
    {".file", ".file \"main.c\"", "Names the source, for debuggers. It makes no code."},
    {".loc", ".loc 1 4 2", "Names the source's file, line and column, for debuggers. It makes no code."},
    {".cfi_startproc", ".cfi_startproc", kForUnwinders},
    {".cfi_endproc", ".cfi_endproc", kForUnwinders},
    {".cfi_def_cfa", ".cfi_def_cfa 7, 8", kForUnwinders},
    {".cfi_def_cfa_offset", ".cfi_def_cfa_offset 16", kForUnwinders},
    {".cfi_def_cfa_register", ".cfi_def_cfa_register 6", kForUnwinders},
    {".cfi_offset", ".cfi_offset 6, -16", kForUnwinders},
};

constexpr Term kNasmDirectives[] = {
    {"section", "section .text", "What follows is code (.text), data (.data), constants (.rodata) or zeros (.bss)."},
    {"global", "global main", "Lets other files use a label."},
    {"extern", "extern puts", "Says that a name is another file's, or the library's."},
    {"default", "default rel", "With rel, a label in brackets is reached from rip. With abs, by its address."},
    {"bits", "bits 64", "Says that the code is 64-bit."},
    {"db", "db \"text\", 10, 0", "Lays down bytes, or texts."},
    {"dw", "dw 1, 2", "Lays down 16-bit integers."},
    {"dd", "dd 1, 2.5", "Lays down 32-bit integers or floats."},
    {"dq", "dq 1, 2.5", "Lays down 64-bit integers, floats or addresses."},
    {"resb", "resb 64", "Reserves that many bytes, which start as zeros."},
    {"resw", "resw 8", "Reserves that many 16-bit words, which start as zeros."},
    {"resd", "resd 8", "Reserves that many 32-bit words, which start as zeros."},
    {"resq", "resq 8", "Reserves that many 64-bit words, which start as zeros."},
    {"equ", "count equ 10", "Gives a name to a value. With $ for here, it can be a length: $ - text."},
    {"times", "times 4 db 0", "Repeats the rest of the line."},
    {"align", "align 16", "Pads to a multiple of that many bytes."},
    {"%define", "%define count 10", "From here on, the name stands for the rest of the line."},
    {"%rep", "%rep 3", "Repeats the lines as far as %endrep."},
    {"%endrep", "%endrep", "Ends what %rep repeats."},
};

}  // namespace

std::span<const Term> gnuDirectives() { return kGnuDirectives; }
std::span<const Term> nasmDirectives() { return kNasmDirectives; }

const Term* termNamed(std::string_view name, std::span<const Term> terms) {
  for (const Term& term : terms) {
    if (equalsIgnoringCase(term.name, name)) return &term;
  }
  return nullptr;
}

}  // namespace spillway::web
