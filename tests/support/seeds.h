#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>

#include <gtest/gtest.h>

namespace spillway::testing_support {

/// Calls `check` with a run of seeds. SPILLWAY_SEEDS makes it longer, and SPILLWAY_FIRST_SEED moves it.
template <class Check>
void forSeeds(uint64_t usualFirst, uint64_t usualCount, Check check) {
  const auto setting = [](const char* name, uint64_t usual) {
    return std::getenv(name) == nullptr ? usual : std::stoull(std::getenv(name));
  };
  const uint64_t first = setting("SPILLWAY_FIRST_SEED", usualFirst);
  const uint64_t end = first + setting("SPILLWAY_SEEDS", usualCount);
  for (uint64_t seed = first; seed < end && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    check(seed);
  }
}

}  // namespace spillway::testing_support
