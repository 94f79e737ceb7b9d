#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/claims/examination.h"
#include "core/front/compile.h"
#include "web/document/sliced_run.h"

namespace spillway::web {

/// A `test` or an `expect`.
struct ClaimResult {
  uint32_t line = 0;
  std::string title;
  const claims::Test* test = nullptr;
  std::optional<Verdict> verdict;    // none while it waits or runs
  std::optional<Verdict> onStepper;  // its verdict alone, if it got that far
  std::string ending;                // "returned 55"
  std::string output;                // the start of what it printed
};

/// The claims of one compilation, in the order of the text. Expectations are judged at once, and tests in slices.
class TestResults {
 public:
  TestResults() = default;
  explicit TestResults(std::shared_ptr<const front::CompiledSource> compilation);

  const std::vector<ClaimResult>& claims() const { return claims_; }
  size_t count(Verdict::Is verdict) const;
  bool isRunning() const { return next_ < claims_.size(); }

  /// Returns whether any verdict came in.
  bool advanceUntil(Clock::time_point deadline);

  /// Skips the tests that have no verdict yet.
  void stop();

 private:
  void record(const Outcome& outcome);
  void findNextTest();

  std::shared_ptr<const front::CompiledSource> compilation_;
  std::vector<ClaimResult> claims_;
  size_t next_ = 0;
  std::optional<Examination> exam_;  // of that claim
  std::optional<SlicedRun> run_;
};

}  // namespace spillway::web
