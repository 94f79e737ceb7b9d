#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/meta/safepoint.h"

namespace spillway {

/// Gathers the places that hold references at one safepoint, in a frame whose layout is finished.
class ReferenceMapBuilder {
 public:
  /// The slots go to the end of `pool`.
  explicit ReferenceMapBuilder(std::vector<uint32_t>& pool) : pool_(pool), first_(pool.size()) {}

  void addRegister(Reg reg) { registers_.add(reg); }
  void addSlot(uint32_t offsetFromRsp) { pool_.push_back(offsetFromRsp); }

  ReferenceMap finish() {
    std::sort(pool_.begin() + static_cast<ptrdiff_t>(first_), pool_.end());
    return {registers_, Slice::since(first_, pool_)};
  }

 private:
  std::vector<uint32_t>& pool_;
  size_t first_;
  RegisterSet registers_;
};

}  // namespace spillway
