#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/libc/caller.h"
#include "core/libc/random.h"
#include "core/libc/sorting.h"
#include "core/runtime/input.h"
#include "core/runtime/outcome.h"
#include "core/runtime/output.h"

namespace spillway::libc {

enum class Stream : uint8_t { In, Out, Error };

/// All that the library remembers between calls, but for what is in the program's memory.
struct State {
  Input input;
  std::string putBack;  // by ungetc; the last is read first
  bool hasMetEnd = false;
  std::array<bool, 3> hasFailed{};  // by Stream
  Output errors;

  uint64_t bytesInBlocks = 0;  // as limits::kMallocBytes counts them
  RandomSequence random;
  Address restOfTokens = 0;
  bool hasCharacterTables = false;
  std::vector<Comparing> waiting;

  Outcome ending;
};

}  // namespace spillway::libc
