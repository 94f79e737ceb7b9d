#pragma once

#include <cstdint>
#include <map>

#include "core/interp/judge/object_table.h"

namespace spillway::fuzz {

/// Where the machine has the interpreter's raw objects, as far as that is known. None of them ever moves, so all
/// pointers into one must be the same distance from the interpreter's.
class Placements {
 public:
  /// Whether `shown` can be the machine's address for the interpreter's `right`. If so, it is from now on.
  bool pair(uint64_t shown, uint64_t right) {
    return distances_.try_emplace(interp::ObjectTable::numberAt(right), shown - right).first->second == shown - right;
  }

 private:
  std::map<interp::ObjectNumber, uint64_t> distances_ = {{interp::ObjectNumber{}, 0}};  // null is null everywhere
};

}  // namespace spillway::fuzz
