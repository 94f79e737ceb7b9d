#include <cstdint>

#include "tests/fuzz/probes.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  spillway::fuzz::SPILLWAY_PROBE({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
