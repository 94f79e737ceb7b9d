#include "web/cpu/cpu_run.h"

#include <algorithm>

namespace spillway::web {

void CpuRun::ask(const std::string& source) {
  if (!isConnected() || isWaiting_) return;
  source_ = source;
  answer_.reset();
  isWaiting_ = true;
  send_(source_);
}

void CpuRun::receive(CpuAnswer answer) {
  answer_ = std::move(answer);
  isWaiting_ = false;
}

const CpuAnswer* CpuRun::answerFor(const std::string& source) const {
  return answer_ && source == source_ ? &*answer_ : nullptr;
}

const CpuResult* resultOn(uint32_t line, const CpuAnswer& answer) {
  const auto found = std::partition_point(answer.results.begin(), answer.results.end(),
                                          [line](const CpuResult& result) { return result.line < line; });
  return found != answer.results.end() && found->line == line ? &*found : nullptr;
}

}  // namespace spillway::web
