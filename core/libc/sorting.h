#pragma once

#include <cstdint>
#include <vector>

#include "core/libc/caller.h"

namespace spillway::libc {

class Call;

/// Some neighbouring elements of an array.
struct Stretch {
  uint64_t first = 0;
  uint64_t count = 0;
  bool hasSortedHalves = false;

  uint64_t middle() const { return first + count / 2; }
  uint64_t end() const { return first + count; }
};

/// A call of `qsort` or `bsearch`, while the program compares two things for it.
struct Comparing {
  LibraryId function{};
  Address array = 0;
  uint64_t elementSize = 0;
  Address comparison = 0;
  bool isSearch = false;

  /// What is left to sort, the last first; or the one stretch that may still hold the key.
  std::vector<Stretch> stretches;
  Address key = 0;

  Address scratch = 0;  // a block as large as the array
  // The elements that the merge has come to, in each half of the last stretch.
  uint64_t left = 0;
  uint64_t right = 0;

  Address at(uint64_t index) const { return array + index * elementSize; }
};

/// Goes on with the innermost one. If that finishes it, this gives its result.
Address resumeComparing(Call& call, int32_t order);

}  // namespace spillway::libc
