#pragma once

#include <cstdint>
#include <set>
#include <span>

#include "core/object/assembly.h"

namespace spillway::assembled {

/// Leaves each piece of a section of code as one instruction, or as a few bytes of data, with none across a label.
///
/// Bytes that were written as data are taken for instructions if they are whole ones, and no label marks them as data:
/// either there is none at their start, or it is among the `entries`, to which code is known to go.
void cutIntoRows(object::Assembly::Section& code, const std::set<uint32_t>& labels, const std::set<uint32_t>& entries);

/// The piece that holds an offset. There must be one.
const object::Assembly::Piece& pieceAt(const object::Assembly::Section& section, uint32_t offset);

inline std::span<const uint8_t> bytesOf(const object::Assembly::Piece& piece, const object::Assembly::Section& code) {
  return std::span(code.bytes).subspan(piece.offset, piece.size);
}

}  // namespace spillway::assembled
