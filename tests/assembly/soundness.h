#pragma once

#include <span>
#include <string_view>

#include "core/base/check.h"
#include "core/decode/decoded.h"
#include "core/object/assembly.h"

namespace spillway::assembly {

/// Ends the process unless an assembly keeps the promises of its header.
inline void requireSound(const object::Assembly& result, std::string_view text) {
  using object::Assembly;
  for (const Assembly::Section& section : result.sections) {
    const bool isCode = section.is == Assembly::Section::Is::Code;
    require(isCode ? section.bytes.size() == section.size : section.bytes.size() <= section.size,
            "a section's size is wrong");
    uint32_t end = 0;
    for (const Assembly::Piece& piece : section.pieces) {
      require(piece.offset == end && piece.size > 0 && piece.span.end() <= text.size(), "a piece is out of place");
      end += piece.size;
      if (piece.is != Assembly::Piece::Is::Instruction) continue;
      const auto decoded = decode::decodeFirst(std::span(section.bytes).subspan(piece.offset, piece.size));
      require(decoded && decoded->info.length == piece.size, "a piece is not one instruction");
    }
    require(end == section.size, "the pieces do not cover their section");
    end = 0;
    for (const Assembly::Relocation& relocation : section.relocations) {
      require(relocation.offset >= end && relocation.form.size > 0, "relocations overlap");
      end = relocation.offset + relocation.form.size;
      require(end <= section.bytes.size() && relocation.span.end() <= text.size(), "a relocation is out of place");
      require(result.symbols[relocation.target].is != Assembly::Symbol::Is::Constant, "a relocation names a constant");
    }
  }
  for (const Assembly::Symbol& symbol : result.symbols) {
    require(symbol.is != Assembly::Symbol::Is::Label || symbol.value <= result.sections[symbol.section].size,
            "a label is outside its section");
  }
}

}  // namespace spillway::assembly
