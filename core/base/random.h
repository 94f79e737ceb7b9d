#pragma once

#include <cstdint>
#include <iterator>
#include <random>

namespace spillway {

/// Seeded choices that are the same everywhere, which the standard distributions are not.
class Random {
 public:
  explicit Random(uint64_t seed) : engine_(seed) {}

  uint64_t bits() { return engine_(); }
  uint32_t below(size_t count) { return static_cast<uint32_t>(engine_() % count); }
  uint32_t between(uint32_t least, uint32_t most) { return least + below(most - least + 1); }
  bool oneIn(uint32_t count) { return below(count) == 0; }

  template <class Items>
  const auto& pick(const Items& items) {
    return items[below(std::size(items))];
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace spillway
