#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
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

/// The tests, run on the CPU of the machine that serves the page. An answer counts only for the text that was sent.
class CpuRun {
 public:
  using Sender = std::function<void(const std::string& source)>;

  /// A page on a static host has no server, and is never connected.
  void connect(Sender send) { send_ = std::move(send); }
  bool isConnected() const { return send_ != nullptr; }

  /// Does nothing while an answer is awaited, since the server takes one run at a time.
  void ask(const std::string& source);
  void receive(CpuAnswer answer);
  bool isWaiting() const { return isWaiting_; }

  const CpuAnswer* answerFor(const std::string& source) const;

 private:
  Sender send_;
  std::string source_;
  std::optional<CpuAnswer> answer_;
  bool isWaiting_ = false;
};

const CpuResult* resultOn(uint32_t line, const CpuAnswer& answer);

}  // namespace spillway::web
