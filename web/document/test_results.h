#pragma once

#include <cstddef>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/claims/examination.h"
#include "core/front/compile.h"
#include "web/document/sliced_run.h"

namespace spillway::web {

/// A `test` or an `expect`.
/// Where the interpreter has found a call undefined.
struct Objection {
  Call call;
  Line line;
  uint64_t visits = 0;  // of that line, the last included
};

struct ClaimResult {
  Line line;
  std::string title;
  const claims::Test* test = nullptr;
  const claims::Expectation* expectation = nullptr;  // if there is no test
  std::optional<Verdict> verdict;                    // none while it waits or runs
  std::optional<Verdict> onStepper;                  // its verdict alone, if it got that far
  std::string ending;                                // "returned 55"
  std::string output;                                // the start of what it printed
  std::optional<Objection> objection;

  /// The call of a test that is most worth stepping through.
  const Call& call() const { return verdict && verdict->call ? *verdict->call : test->call; }
};

/// The claims of one compilation, in the order of the text. Tests are judged in slices, and so are expectations
/// about a view, which takes compiling again. The other expectations are judged at once.
///
/// Each test has a short trial first, and the slow ones then take turns, so that an endless one holds up no other.
class TestResults {
 public:
  TestResults() = default;
  explicit TestResults(std::shared_ptr<const front::CompiledSource> compilation);

  const std::vector<ClaimResult>& claims() const { return claims_; }
  size_t count(Verdict::Is verdict) const;
  bool isRunning() const { return countUnfinished() > 0; }

  /// Returns whether any verdict came in.
  bool advanceUntil(Clock::time_point deadline);

  /// Skips the tests that have no verdict yet.
  void stop();

 private:
  /// A test that has no verdict yet.
  struct Sitting {
    size_t claim;
    Examination exam;
    std::optional<SlicedRun> run = {};
    uint32_t turns = 0;
  };

  size_t countUnfinished() const { return unjudged_.size() + untried_.size() + slow_.size(); }
  void judgeOneView();
  void giveUntriedTestATurn();
  void giveSlowTestATurn();
  /// Returns whether that brought its verdict.
  bool takeTurn(Sitting& sitting);

  std::shared_ptr<const front::CompiledSource> compilation_;
  std::vector<ClaimResult> claims_;
  std::list<size_t> unjudged_;
  std::list<Sitting> untried_;
  std::list<Sitting> slow_;
};

}  // namespace spillway::web
