#include "web/memory/memory_rows.h"

#include <algorithm>

namespace spillway::web {
namespace {

constexpr uint64_t kMemoryRowsAtStart = 8;
constexpr uint64_t kMemoryRowsInAnOpening = 64;

}  // namespace

MemoryRows::MemoryRows(const inspect::RunState& state, const std::set<uint64_t>& opened) : map_(state) {
  std::set<uint64_t> wanted;
  for (const uint64_t gap : opened) {
    for (uint64_t row = 0; row < kMemoryRowsInAnOpening; ++row) wanted.insert(gap + row * MemoryRow::kWidth);
  }
  for (const inspect::PointerVariable& pointer : map_.pointers()) wanted.insert(pointer.address());
  for (size_t index = 0; index < map_.regions().size(); ++index) addRegion(index, wanted);
}

void MemoryRows::addRegion(size_t index, const std::set<uint64_t>& wanted) {
  constexpr uint64_t kWidth = MemoryRow::kWidth;
  const inspect::Region& region = map_.regions()[index];
  const guest::MemoryRange whole = region.range;
  rows_.push_back({MemoryRow::Is::Heading, index, whole});
  for (uint64_t at = whole.address; at < whole.end();) {
    const auto next = wanted.lower_bound(at);
    const bool hasMore = next != wanted.end() && *next < whole.end();
    const uint64_t gapEnd = hasMore ? *next - (*next - at) % kWidth : whole.end();
    const bool isGap = at >= whole.address + kMemoryRowsAtStart * kWidth && gapEnd > at + kWidth;
    MemoryRow row = {isGap ? MemoryRow::Is::Gap : MemoryRow::Is::Bytes, index};
    row.range = {at, isGap ? gapEnd - at : std::min(kWidth, whole.end() - at)};
    // What is left in a freed block leads nowhere that a program may go.
    if (!isGap && row.range.size == kWidth && region.is != inspect::Region::Is::FreedBlock)
      row.heldAddress = map_.addressHeldAt(at);
    rows_.push_back(row);
    at = row.range.end();
  }
}

std::optional<size_t> MemoryRows::rowOf(uint64_t address) const {
  const inspect::Pointee pointee = map_.pointeeOf(address);
  if (!pointee.hasRegion()) return std::nullopt;
  const auto later = std::partition_point(rows_.begin(), rows_.end(), [&](const MemoryRow& row) {
    return row.region != pointee.region ? row.region < pointee.region : row.range.address <= address;
  });
  return static_cast<size_t>(later - rows_.begin() - 1);
}

}  // namespace spillway::web
