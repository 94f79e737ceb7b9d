#include "web/results/result_entries.h"

#include <fmt/format.h>

#include "core/timing/words.h"
#include "web/document/line_keys.h"

namespace spillway::web {

std::vector<ResultEntry> resultEntriesOf(const Document& document, const CpuAnswer* cpu) {
  std::vector<ResultEntry> entries;
  for (const Diagnostic& message : document.compilation()->diagnostics())
    entries.push_back({.message = &message,
                       .name = fmt::format("message:{}", entries.size()),
                       .place = placeOf(message.line, document.compilation()->sources())});
  for (const ClaimResult& claim : document.tests().claims()) {
    const std::string_view verdict = claim.verdict ? nameOf(claim.verdict->is) : "running";
    const std::string key = keyOf(claim.line, document.listed()->sources());
    entries.push_back({.claim = &claim,
                       .onCpu = cpu ? resultOn(claim.line, *cpu) : nullptr,
                       .name = fmt::format("{}:{}", verdict, key),
                       .key = key,
                       .place = placeOf(claim.line, document.listed()->sources())});
  }
  return entries;
}

std::string summaryOf(const CpuResult& result) {
  if (result.verdict.is != Verdict::Is::Passed)
    return fmt::format("{} on the CPU: {}", nameOf(result.verdict.is), result.verdict.message);
  if (!result.timing) return "passed on the CPU";
  return "passed on the CPU, with a latency of " + describe(result.timing->latency, *result.timing);
}

}  // namespace spillway::web
