#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "core/inspect/run/memory_map.h"

namespace spillway::web {

struct MemoryRow {
  enum class Is : uint8_t { Heading, Bytes, Gap };

  static constexpr uint64_t kWidth = 8;

  Is is = Is::Heading;
  size_t region = 0;
  guest::MemoryRange range;  // that it shows or leaves out; of a heading, the region's
  std::optional<uint64_t> heldAddress;
};

/// A map as one run of rows. A long region has its first bytes, those that a variable points at, and those that the
/// user has opened.
class MemoryRows {
 public:
  /// `opened` has the addresses of gaps.
  MemoryRows(const inspect::RunState& state, const std::set<uint64_t>& opened);

  const inspect::MemoryMap& map() const { return map_; }
  const std::vector<MemoryRow>& all() const { return rows_; }
  const inspect::Region& regionOf(const MemoryRow& row) const { return map_.regions()[row.region]; }

  /// The row that an arrow to an address ends at. For one just past a region, that is its last.
  std::optional<size_t> rowOf(uint64_t address) const;

 private:
  void addRegion(size_t index, const std::set<uint64_t>& wanted);

  inspect::MemoryMap map_;
  std::vector<MemoryRow> rows_;
};

}  // namespace spillway::web
