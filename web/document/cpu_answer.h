#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/sources.h"
#include "core/claims/verdict.h"
#include "core/timing/timing.h"

namespace spillway::web {

struct CpuResult {
  Line line;
  Verdict verdict;
  std::string ending;  // "returned 55"
  std::optional<timing::Timing> timing;
  std::string timingRemark;  // why there is none, or what to bear in mind
  // Of the same call in the pinned text, which took turns with this one.
  std::optional<timing::Timing> pinned;
  std::optional<timing::Contrast> againstPinned;
};

/// The server's answer: a CPU's results, or why there are none.
struct CpuAnswer {
  std::string cpu;
  std::vector<CpuResult> results;
  std::string failure;
  Sources pinned;  // as it was when the question was asked
};

const CpuResult* resultOn(Line line, const CpuAnswer& answer);

}  // namespace spillway::web
