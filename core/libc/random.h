#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace spillway::libc {

/// The numbers of glibc's `rand`: each is the sum of the 3rd and the 31st before it, less its lowest bit.
class RandomSequence {
 public:
  RandomSequence() : RandomSequence(1) {}

  explicit RandomSequence(uint32_t seed) {
    constexpr int64_t kModulus = INT32_MAX;
    int64_t word = seed == 0 ? 1 : static_cast<int32_t>(seed);
    for (uint32_t& entry : latest_) {
      entry = static_cast<uint32_t>(word);
      word = (word * 16807 % kModulus + kModulus) % kModulus;
    }
    for (size_t i = 0; i < 10 * latest_.size(); ++i) next();
  }

  int32_t next() {
    uint32_t& sum = latest_[(place_ + 3) % latest_.size()];
    sum += latest_[place_];
    place_ = (place_ + 1) % latest_.size();
    return static_cast<int32_t>(sum >> 1);
  }

 private:
  std::array<uint32_t, 31> latest_{};
  size_t place_ = 0;
};

}  // namespace spillway::libc
