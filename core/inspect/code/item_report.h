#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/compile/compilation.h"

namespace spillway::inspect {

/// Some bytes of an item of data, as each run finds them.
struct ItemPart {
  enum class Is : uint8_t {
    Number,
    Address,  // of `target` plus `addend`
    Text,     // an array of bytes
    Padding,
    Rest,  // all that is left of a long item
  };

  Is is = Is::Number;
  uint32_t offset = 0;
  uint32_t size = 0;
  std::string path;  // from the item: `[2].x`
  program::SourceTypeId type = kNo<program::SourceTypeId>;
  std::vector<uint8_t> bytes;  // of a text, only the first, and none of the zeros that end it
  bool isCut = false;          // so what follows those is not all zeros
  Symbol target;
  int64_t addend = 0;
};

struct ItemReport {
  DataId id{};
  uint64_t address = 0;
  std::vector<ItemPart> parts;  // in the order of their declaration. Those of a union overlap
};

/// The program's `data` and `const` items, by address. With a function, only those that it can come to use.
std::vector<ItemReport> reportOnItems(const Compilation& compilation, std::optional<FunctionId> user = std::nullopt);

}  // namespace spillway::inspect
