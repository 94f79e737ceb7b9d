#pragma once

#include <cstdint>
#include <string>

namespace spillway::bench {

/// One integer function, `work(a: i64, b: i64) -> i64`, written for us and for LLVM. It has 24 values that are live
/// throughout, and an if/else diamond every 26 operations.
struct Workload {
  std::string sir;
  std::string llvm;
  uint32_t operations = 0;
  uint64_t a = 0;
  uint64_t b = 0;
  uint64_t result = 0;  // for those arguments, worked out here as the text is written
};

Workload makeWorkload(uint32_t operations);

}  // namespace spillway::bench
