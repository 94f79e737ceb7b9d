#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "web/memory/memory_rows.h"

namespace spillway::web {

/// Puts a run's raw memory into words.
class MemoryWords {
 public:
  MemoryWords(const inspect::RunState& state, const MemoryRows& rows) : state_(state), rows_(rows) {}

  /// "buffer", "block 2".
  std::string nameOf(const inspect::Region& region) const;
  /// "i8[16], slot of main", "16 B, malloc on line 7, freed on line 12".
  std::string accountOf(const inspect::Region& region) const;
  /// "block 2+8", "null", "dead stack".
  std::string targetOf(uint64_t address) const;
  /// With its function's name, if that is not the innermost.
  std::string nameOf(const inspect::PointerVariable& pointer) const;

  /// Two digits for each, or "??" if nothing has written it.
  std::vector<std::string> bytesOf(const MemoryRow& row) const;
  /// The values that start in a row, as its region's type has them; or else its characters.
  std::string meaningOf(const MemoryRow& row) const;
  /// "+8".
  std::string offsetOf(const MemoryRow& row) const;
  static std::string wordsForGap(const MemoryRow& row);

 private:
  std::string siteOf(const libc::CallSite& site) const;
  std::string valueAt(uint64_t address, Type type, bool isUnsigned) const;
  std::string charactersOf(const MemoryRow& row) const;
  std::string fieldsOf(const MemoryRow& row, program::SourceTypeId type) const;
  std::string elementsOf(const MemoryRow& row, Type element) const;

  const inspect::RunState& state_;
  const MemoryRows& rows_;
};

}  // namespace spillway::web
