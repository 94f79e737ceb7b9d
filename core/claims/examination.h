#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/claims/likeness.h"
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
  Counters counters{};         // of a `like`, those of all its calls
  std::optional<Steps> steps;  // likewise
  bool hasExited = false;      // by the C library's `exit`
  bool isUndefined = false;    // the interpreter has found that the program misbehaves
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

  /// Saves a `like` from asking its model again what it has answered under other options.
  void reuse(std::shared_ptr<claims::Questions> questions) { questions_ = std::move(questions); }
  const std::shared_ptr<claims::Questions>& questions() const { return questions_; }

  /// None once it is over.
  std::optional<Engine> nextEngine() const;

  /// The call to run on the next engine. A `like` has hundreds for each, and any other test one.
  const claims::Errand& errand();

  /// Takes the outcome of the errand. Gives the engine's attempt if that was its last, or else null.
  const Attempt* record(const Outcome& outcome, double seconds = 0);

  /// Counts the test as skipped on the next engine, or on the last whatever came of it there.
  void excuse(Engine engine, std::string reason);

  std::span<const Attempt> attempts() const { return attempts_; }

  /// It passes only if it passes on every engine, and fails if it fails on any.
  Verdict verdict() const;

 private:
  const Attempt& conclude(claims::Likeness::Finding finding, double seconds);

  std::shared_ptr<const Compilation> compilation_;
  const claims::Test* test_;
  ExamRules rules_;
  std::vector<Attempt> attempts_;
  std::optional<claims::Errand> onlyErrand_;
  std::shared_ptr<claims::Questions> questions_;
  std::optional<claims::Likeness> likeness_;  // on the next engine
};

}  // namespace spillway
