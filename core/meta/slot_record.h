#pragma once

#include <cstdint>

namespace spillway {

/// What a frame keeps of a slot of run-time length, whose elements lie below the frame.
struct SlotRecord {
  static constexpr int32_t kAddressOffset = 0;
  static constexpr int32_t kLengthOffset = 8;       // in elements
  static constexpr int32_t kEarlierRspOffset = 16;  // which `release` goes back to
  static constexpr uint32_t kWordCount = 3;
};

}  // namespace spillway
