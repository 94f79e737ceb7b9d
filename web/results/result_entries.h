#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "web/document/cpu_answer.h"
#include "web/document/document.h"

namespace spillway::web {

/// A message of the compiler's, or a claim with its verdicts. It is good until the text is compiled again.
struct ResultEntry {
  const Diagnostic* message = nullptr;
  const ClaimResult* claim = nullptr;  // if there is no message
  const CpuResult* onCpu = nullptr;
  std::string name;   // "message:0", "passed:12"
  std::string key;    // of a claim's line, as keyOf gives it
  std::string place;  // "line 7", or where there are several files "line 7 of max.s"

  Line line() const { return message ? message->line : claim->line; }
  std::string_view title() const { return message ? message->message : claim->title; }
  bool isError() const { return message && message->severity == Severity::Error; }
  bool isTest() const { return claim && claim->test; }
};

/// The messages, and then the claims.
std::vector<ResultEntry> resultEntriesOf(const Document& document, const CpuAnswer* cpu);

/// "passed on the CPU, in 3.3 ns a call".
std::string summaryOf(const CpuResult& result);

}  // namespace spillway::web
