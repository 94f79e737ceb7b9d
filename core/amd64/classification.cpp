#include "core/amd64/classification.h"

#include <algorithm>
#include <bit>

#include "core/base/bits.h"

namespace spillway::amd64 {
namespace {

constexpr uint32_t kEightbyte = 8;

/// Where two parts share an eightbyte, the greater class wins.
enum class EightbyteClass : uint8_t { Padding, VectorsUpperPart, Vector, Integer };

void classifyPart(const Aggregate::Part& part, std::vector<EightbyteClass>& classes) {
  const uint32_t size = sizeOf(part.type);
  const bool isForVectorRegister = isFloat(part.type) || (isVector(part.type) && size >= kEightbyte);
  EightbyteClass own = isForVectorRegister ? EightbyteClass::Vector : EightbyteClass::Integer;
  for (uint32_t offset = part.offset; offset < part.offset + size; offset += kEightbyte) {
    classes[offset / kEightbyte] = std::max(classes[offset / kEightbyte], own);
    own = EightbyteClass::VectorsUpperPart;
  }
}

bool isOneVector(const std::vector<EightbyteClass>& classes) {
  const auto continues = [](EightbyteClass each) { return each == EightbyteClass::VectorsUpperPart; };
  return classes.size() > 1 && classes[0] == EightbyteClass::Vector &&
         std::all_of(classes.begin() + 1, classes.end(), continues);
}

}  // namespace

std::optional<std::vector<AggregatePiece>> classifyForSystemV(const Aggregate& aggregate) {
  if (aggregate.size > Aggregate::kLargestWithParts) return std::nullopt;
  std::vector<EightbyteClass> classes(roundUp(aggregate.size, kEightbyte) / kEightbyte, EightbyteClass::Padding);
  for (const Aggregate::Part& part : aggregate.parts) {
    if (part.offset % sizeOf(part.type) != 0) return std::nullopt;
    classifyPart(part, classes);
  }
  if (isOneVector(classes)) return std::vector{AggregatePiece{Reg::Xmm0, 0, static_cast<uint8_t>(aggregate.size)}};
  if (classes.size() > 2) return std::nullopt;
  std::vector<AggregatePiece> pieces;
  for (uint32_t offset = 0; offset < aggregate.size; offset += kEightbyte) {
    const EightbyteClass own = classes[offset / kEightbyte];
    if (own == EightbyteClass::Padding) continue;
    pieces.push_back({own == EightbyteClass::Integer ? Reg::Rax : Reg::Xmm0, static_cast<uint8_t>(offset),
                      static_cast<uint8_t>(std::min(aggregate.size - offset, kEightbyte))});
  }
  return pieces;
}

std::optional<std::vector<AggregatePiece>> classifyForWin64(const Aggregate& aggregate) {
  if (aggregate.size > kEightbyte || std::popcount(aggregate.size) != 1) return std::nullopt;
  return std::vector{AggregatePiece{Reg::Rax, 0, static_cast<uint8_t>(aggregate.size)}};
}

}  // namespace spillway::amd64
