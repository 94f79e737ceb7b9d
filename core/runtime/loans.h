#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/runtime/heap.h"
#include "core/runtime/lent_array.h"

namespace spillway {

/// The arrays of a call from outside, in a guest's memory. The caller keeps them, so they are roots to the end.
class Loans {
 public:
  Loans() = default;
  /// Puts the managed ones in a fresh heap, where `chooseAddresses` has said. The raw ones are the C library's to make.
  Loans(std::span<const LentArray> arrays, const Heap& heap, guest::Memory& memory);

  /// How much of the heap they take.
  static uint64_t bytesFor(std::span<const LentArray> arrays);
  /// For the managed ones. They are all null if the heap is too small.
  static void chooseAddresses(std::span<LentArray> arrays, uint64_t heapStart, uint64_t heapSize);

  void updateRoots(Collector& collector);

  /// Fills in the bytes from a raw address.
  using RawReader = std::function<void(uint64_t address, std::span<uint8_t> bytes)>;

  /// Outcome::arrays, for a call that has ended so. Without a reader, raw arrays are in the memory too.
  std::string readBack(const Outcome& outcome, Type resultType, const guest::Memory& memory,
                       const RawReader& readRaw = nullptr) const;

 private:
  struct Loan {
    uint64_t address;
    size_t size;  // of its elements
    bool isRaw;
  };

  std::vector<Loan> loans_;
};

}  // namespace spillway
