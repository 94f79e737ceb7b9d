#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace spillway::bench {

/// A line of the workload, for a peer that takes calls and not text. Its variables are numbered.
struct Step {
  enum class Is : uint8_t {
    Start,  // to = (a or b, by the number's parity) * from
    Add,    // to += the variable `from`, and so on
    Sub,
    Xor,
    Mul,
    Or,
    Shift,  // to >>= from
    If,     // to < the variable `from`
    Else,
    EndIf,
  };

  Is is;
  uint32_t to = 0;
  uint32_t from = 0;
};

constexpr size_t kLiveValues = 24;

/// One integer function, `work(a: i64, b: i64) -> i64`, written for us and for each peer. It has 24 values that are
/// live throughout, and an if/else diamond every 26 operations. It returns the first of them.
struct Workload {
  std::string sir;
  std::string llvm;
  uint32_t operations = 0;
  uint64_t a = 0;
  uint64_t b = 0;
  uint64_t result = 0;  // for those arguments, worked out here as the text is written
  std::vector<Step> steps;
};

Workload makeWorkload(uint32_t operations);

}  // namespace spillway::bench
