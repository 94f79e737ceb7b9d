#include "core/program/machine_code.h"

#include <algorithm>

namespace spillway::program {

uint32_t MachineCode::pieceAt(uint32_t offset) const {
  const auto isStarted = [&](const Piece& piece) { return piece.offset <= offset; };
  return static_cast<uint32_t>(std::partition_point(pieces.begin(), pieces.end(), isStarted) - pieces.begin() - 1);
}

std::span<const uint8_t> MachineCode::bytesOf(uint32_t piece) const {
  const size_t end = piece + 1 < pieces.size() ? pieces[piece + 1].offset : bytes.size();
  return std::span(bytes).subspan(pieces[piece].offset, end - pieces[piece].offset);
}

const MachineCode::Label* MachineCode::labelAt(int64_t offset) const {
  const auto isEarlier = [&](const Label& label) { return label.offset < offset; };
  const auto found = std::partition_point(labels.begin(), labels.end(), isEarlier);
  return found != labels.end() && found->offset == offset ? &*found : nullptr;
}

}  // namespace spillway::program
