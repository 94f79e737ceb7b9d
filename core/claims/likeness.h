#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/claims/claims.h"
#include "core/claims/verdict.h"

namespace spillway::claims {

/// A call for someone to run.
struct Errand {
  std::shared_ptr<const Compilation> compilation;
  Call call;
  double secondsUsed = 0;  // by the calls before it with which it shares a time limit
};

/// The calls of a `like`, and what the model has made of the first so many. The engines and the matrix share one, so
/// the model runs once: on the interpreter, where there is a choice.
struct Questions {
  std::vector<Sample> samples;
  std::vector<Outcome> answers;
  size_t bytesHeld = 0;
  size_t rounds = 0;  // in which some of them have been asked
};

/// A `like` on one engine. It has the model answer, then compares, and shrinks the first call that differs.
class Likeness {
 public:
  struct Finding {
    Verdict verdict;
    Outcome outcome;  // of the call that the verdict names, or else of the last; with the counters and steps of all
    std::string ending;
  };

  /// It fills in empty questions. With a stride of n, it asks only every nth of many, and the next round asks others.
  /// The test must outlive this.
  Likeness(std::shared_ptr<const Compilation> compilation, const Test& test, Engine engine,
           std::shared_ptr<Questions> questions, size_t stride);

  const Errand& errand() const { return errand_; }
  double seconds() const { return ownSeconds_ + modelSeconds_; }

  /// Takes the outcome of the errand, and gives a finding if that was the last.
  std::optional<Finding> record(Outcome outcome, double seconds);

 private:
  enum class Awaits : uint8_t { Answer, Comparison, SimplerAnswer, SimplerComparison };

  void ask(Awaits awaited, const Sample& sample);
  std::optional<Finding> askNext();
  std::optional<Finding> askSimpler();
  std::optional<Finding> takeAnswer(const Outcome& answer);
  std::optional<Finding> takeComparison(const Outcome& outcome);
  std::optional<Finding> takeSimplerAnswer(const Outcome& answer);
  std::optional<Finding> takeSimplerComparison(const Outcome& outcome);
  std::optional<Finding> compare(const Outcome& outcome, const Outcome& answer) const;
  Finding findingOn(const Outcome& outcome, Verdict::Is is, std::string message) const;
  void addWork(const Outcome& outcome);
  void shrinkFrom(Sample sample, Finding finding);

  std::shared_ptr<const Compilation> compilation_;
  std::shared_ptr<const Compilation> modelHome_;
  const Test* test_;
  Engine engine_;
  std::shared_ptr<Questions> questions_;
  size_t stride_;

  Awaits awaits_ = Awaits::Answer;
  Errand errand_;
  size_t next_ = 0;  // among the samples
  size_t compared_ = 0;
  Counters counters_{};
  std::optional<Steps> steps_;
  double ownSeconds_ = 0;
  double modelSeconds_ = 0;

  // Shrinking goes round the parts of the simplest failure, until a whole round finds none simpler.
  Sample simplest_;
  Finding failure_;
  size_t part_ = 0;
  size_t partsWithoutGain_ = 0;
  std::vector<Sample> candidates_;  // the last is the next, or the one that is being tried
  std::set<Sample> tried_;
  Outcome simplerAnswer_;
};

}  // namespace spillway::claims
