#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include "core/base/limits.h"
#include "core/meta/ids.h"
#include "core/meta/relocation.h"
#include "core/meta/symbol.h"
#include "core/program/source_types.h"

namespace spillway::program {

constexpr bool isAlignment(uint64_t bytes) { return std::popcount(bytes) == 1 && bytes <= limits::kAlignment; }

/// Memory that lasts as long as a run. Each call from outside finds it as it is written here.
struct Data {
  /// Eight of its bytes, which the linker fills in.
  struct Address {
    uint32_t offset = 0;
    Symbol symbol;
    int64_t addend = 0;
  };

  std::string name;
  PositionId position{};
  bool isConstant = false;
  uint32_t size = 0;
  uint32_t alignment = 1;
  std::vector<uint8_t> bytes;      // the first ones; the rest are zeros
  std::vector<Address> addresses;  // by offset
  SourceTypeId sourceType = kNo<SourceTypeId>;

  // Assembly's items are the parts of a section, from one label to the next.
  bool followsPrevious = false;         // it starts where the item before it ends
  std::vector<Relocation> relocations;  // by offset: those that are not `addresses`
};

}  // namespace spillway::program
