#pragma once

#include <string>
#include <vector>

#include "core/course/marking.h"
#include "tests/support/compile.h"

namespace spillway::course {

/// Runs each of its errands on the portable engines.
inline std::vector<Mark> finish(Marking& marking) {
  while (const std::optional<Marking::Errand> errand = marking.next()) {
    const std::optional<Engine> only = errand->isWatched ? std::optional(Engine::Stepper) : std::nullopt;
    Examination exam(errand->bound->compilation, errand->bound->test, {.only = only, .hasCpu = false});
    while (exam.nextEngine() && (exam.attempts().empty() || exam.attempts().back().verdict.is != Verdict::Is::Failed)) {
      const claims::Errand call = exam.errand();
      exam.record(testing_support::runToEnd(*exam.nextEngine(), call.compilation, call.call));
    }
    const Attempt& last = exam.attempts().back();
    errand->isWatched ? marking.recordWatched(last)
                      : marking.record({.verdict = last.verdict, .hasExited = last.hasExited});
  }
  return marking.marks();
}

/// For each of the key's claims, why it is not earned; or nothing.
inline std::vector<std::string> refusalsOf(const Key& key, const std::string& submission) {
  Marking marking(key, oneFile(submission));
  std::vector<std::string> refusals;
  for (const Mark& mark : finish(marking)) refusals.push_back(mark.verdict.message);
  return refusals;
}

/// The first of them must be there.
inline std::string replacing(std::string text, const std::string& old, const std::string& fresh) {
  return text.replace(text.find(old), old.size(), fresh);
}

}  // namespace spillway::course
