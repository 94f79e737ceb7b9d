#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/claims/verdict.h"
#include "core/engines/run.h"

namespace spillway {

/// What one engine has made of a test.
struct Attempt {
  Engine engine;
  Verdict verdict;
  Status status = Status::Skipped;
  std::string ending;  // "returned 55"
  double seconds = 0;
};

struct ExamRules {
  std::optional<Engine> only;        // none means each that can tell anything
  bool hasCpu = true;                // a browser has none, and then the CPU does not even count as skipped
  bool hasOwnOptions = true;         // other options change nothing for the interpreter, which is then left out
  bool stopsAtTimeout = false;       // where someone waits, the next engine would only loop as well
  std::optional<Cpu> requiredLevel;  // up to which a test fails that the CPU cannot run

  bool uses(Engine engine) const;
};

/// One test on its way through the engines. It says which is next and judges what comes of it. Its owner has the
/// engines and the clock, and so may run each call at once or in slices.
class Examination {
 public:
  /// The test must outlive this.
  Examination(std::shared_ptr<const Compilation> compilation, const claims::Test& test, const ExamRules& rules);

  const std::shared_ptr<const Compilation>& compilation() const { return compilation_; }
  const claims::Test& test() const { return *test_; }
  const Call& call() const { return test_->call; }

  /// None once it is over.
  std::optional<Engine> nextEngine() const;

  /// Takes the outcome of the call on the next engine.
  const Attempt& record(const Outcome& outcome, double seconds = 0);

  /// Counts the test as skipped on the next engine, or on the last whatever came of it there.
  void excuse(Engine engine, std::string reason);

  std::span<const Attempt> attempts() const { return attempts_; }

  /// It passes only if it passes on every engine, and fails if it fails on any.
  Verdict verdict() const;

 private:
  std::shared_ptr<const Compilation> compilation_;
  const claims::Test* test_;
  ExamRules rules_;
  std::vector<Attempt> attempts_;
};

}  // namespace spillway
