#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/runtime/heap.h"
#include "core/runtime/lent_array.h"

namespace spillway {

/// The arrays of a call from outside, in a guest's memory. The caller keeps them, so they are roots to the end.
class Loans {
 public:
  /// Puts them in a fresh heap, at `addressesFor` them.
  Loans(std::span<const LentArray> arrays, const Heap& heap, guest::Memory& memory);

  /// How much of the heap they take.
  static uint64_t bytesFor(std::span<const LentArray> arrays);
  /// They are all null if the heap is too small.
  static std::vector<uint64_t> addressesFor(std::span<const LentArray> arrays, uint64_t heapStart, uint64_t heapSize);

  void updateRoots(Collector& collector);

  /// Outcome::arrays, for a call that has returned `result`.
  std::string readBack(Type resultType, uint64_t result, const guest::Memory& memory) const;

 private:
  struct Loan {
    uint64_t address;
    size_t size;  // of its elements
  };

  std::vector<Loan> loans_;
};

}  // namespace spillway
