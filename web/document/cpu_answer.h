#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/claims/verdict.h"

namespace spillway::web {

struct CpuResult {
  uint32_t line = 0;
  Verdict verdict;
  std::string ending;  // "returned 55"
  std::optional<double> nanosecondsPerCall;
  double overheadNanoseconds = 0;
};

/// The server's answer: a CPU's results, or why there are none.
struct CpuAnswer {
  std::string cpu;
  std::vector<CpuResult> results;
  std::string failure;
};

const CpuResult* resultOn(uint32_t line, const CpuAnswer& answer);

}  // namespace spillway::web
