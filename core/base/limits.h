#pragma once

#include <cstdint>

/// The published limits. Past one, the answer is a quick message that names it.
namespace spillway::limits {

constexpr uint32_t kMebibyte = 1U << 20;

constexpr uint32_t kSourceBytes = 32 * kMebibyte;
constexpr uint32_t kLinkSourceBytes = kMebibyte;
constexpr uint32_t kInstructions = 500'000;
constexpr uint32_t kParameters = 255;
constexpr uint32_t kArrayDepth = 32;
constexpr uint32_t kClasses = 250'000;
constexpr uint32_t kLiveValues = 20'000'000;
constexpr uint32_t kPrintedItems = 500'000;
constexpr uint32_t kSwitchLabels = 65'536;
constexpr uint32_t kDiagnostics = 100;
constexpr uint32_t kHeapBytes = 256 * kMebibyte;
/// Of live blocks, each of which counts as at least kLeastMallocCharge bytes. Beyond it, malloc gives null.
constexpr uint32_t kMallocBytes = 256 * kMebibyte;
constexpr uint32_t kLeastMallocCharge = 64;
constexpr uint32_t kMallocAlignment = kMebibyte;
constexpr uint32_t kFrameBytes = 16 * kMebibyte;
constexpr uint32_t kDataBytes = 256 * kMebibyte;
constexpr uint32_t kAlignment = 4096;
constexpr uint32_t kNesting = 100;
constexpr uint32_t kOutputBytes = 16 * kMebibyte;
constexpr uint32_t kLentBytes = kMebibyte;  // of the arrays that a call from outside is given, and of one it returns
constexpr double kRunSeconds = 10;

/// A limit on what could grow as the square of a program's length. It grows with the length itself.
struct Proportional {
  uint32_t least;
  uint32_t perInstruction;

  constexpr uint64_t operator()(uint64_t instructions) const { return least + perInstruction * instructions; }
};

constexpr Proportional kRecordedValues = {1'000'000, 8};
constexpr Proportional kPhiInputs = {2'000'000, 8};

}  // namespace spillway::limits
