#include "web/document/cpu_answer.h"

#include <algorithm>

namespace spillway::web {

const CpuResult* resultOn(Line line, const CpuAnswer& answer) {
  const auto found = std::partition_point(answer.results.begin(), answer.results.end(),
                                          [line](const CpuResult& result) { return result.line < line; });
  return found != answer.results.end() && found->line == line ? &*found : nullptr;
}

}  // namespace spillway::web
