#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/diagnostic.h"
#include "core/base/id.h"
#include "core/meta/relocation.h"
#include "core/meta/type.h"

namespace spillway::object {

/// One file of assembly language as bytes, much as an ELF object would hold it. Spans are of that file's text.
///
/// The linker keeps the bytes of a section together, and in their order. Yet every field that names a symbol has a
/// relocation, even that of a short jump to the next line, since listings and graphs go by those. Only what is a plain
/// number has none, such as the difference of two labels in one section.
struct Assembly {
  enum class SectionId : uint32_t {};
  enum class SymbolId : uint32_t {};

  /// Its bytes in the section are overwritten.
  struct Relocation {
    uint32_t offset = 0;
    SymbolId target{};
    int64_t addend = 0;  // as it was written: the length of the instruction is not taken off
    spillway::Relocation::Form form;
    /// If it is relative, the offset in this section that it is measured from: the end of its instruction, or that of
    /// `.L4` for `.long .L3 - .L4`.
    uint32_t origin = 0;
    bool isThroughGot = false;  // `@GOTPCREL`: it leads to eight bytes that hold the target's address
    bool isCall = false;        // of a direct `call`, which makes its target a function
    Span span;                  // of the name
  };

  /// What one statement has put in a section.
  struct Piece {
    enum class Is : uint8_t {
      Instruction,  // exactly one, with its prefixes
      Padding,      // for an alignment. In code it is nops, which may be run through
      Data,
    };

    Is is = Is::Instruction;
    uint32_t offset = 0;
    uint32_t size = 0;  // never 0
    Span span;
    spillway::Type element = spillway::Type::None;  // of data: I32 for `.long`, I8 for a string, none for `.zero`
  };

  struct Section {
    enum class Is : uint8_t { Code, Constants, Data };

    std::string name;
    Is is = Is::Code;
    uint32_t alignment = 1;
    uint32_t size = 0;
    std::vector<uint8_t> bytes;           // of code, all; else the first ones, and the rest are zeros
    std::vector<Relocation> relocations;  // by offset
    std::vector<Piece> pieces;            // in order. In code, they cover all of its bytes
  };

  struct Symbol {
    enum class Is : uint8_t {
      Undefined,  // another file's, or the library's
      Label,      // at `value` in `section`. An alias is a second one there
      Common,     // `.comm`: `value` bytes of zeros at `alignment`, unless a file defines the name. `.lcomm` is a Label
      Constant,   // `value` itself. No relocation names one
    };
    enum class Binding : uint8_t { Local, Global, Weak };
    enum class Type : uint8_t { Unstated, Function, Object };

    /// As listings show it. Two may have the same, as with `1:`, and one that stands for `.` or `$` has none.
    std::string name;
    Is is = Is::Undefined;
    Binding binding = Binding::Local;
    Type type = Type::Unstated;
    /// `.L3`, `1`, or NASM's `.loop`: it is no function even if it is called, and nothing outside its file can name it.
    bool isTemporary = false;
    SectionId section{};
    uint64_t value = 0;
    uint32_t alignment = 1;
    Span span;  // of the name where it is defined, or else where it is first mentioned
  };

  /// In the order of the text. Those that are never loaded, such as `.debug_info`, are left out.
  IdMap<SectionId, Section> sections;
  IdMap<SymbolId, Symbol> symbols;
  /// The comments that start `#: func` or `;: func`, each from that word to the end of its line.
  std::vector<Span> prototypes;
};

}  // namespace spillway::object
