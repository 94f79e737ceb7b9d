#include "shell/judging/scheme.h"

#include <algorithm>
#include <variant>

#include <fmt/format.h>

#include "core/course/lesson.h"
#include "shell/judging/examiner.h"
#include "shell/system/packing.h"

namespace spillway::shell {
namespace {

/// A submission may take this many times as long as the key.
constexpr double kLeeway = 3;

/// On the fastest engine, the key may take this many timeouts.
constexpr double kKeyTimeouts = 10;

std::string solvedIfLesson(const std::string& text) {
  const std::optional<course::Lesson> lesson = course::readLesson(text);
  Diagnostics ignored;
  return lesson ? course::applySolution(text, lesson->solution, ignored).value_or(text) : text;
}

/// The key's own program, in a worker.
class KeyTrial {
 public:
  KeyTrial(const Scheme& scheme, const std::string& text, const Conditions& conditions)
      : scheme_(scheme), examiner_(conditions) {
    examiner_.allowFor(text);
    entry_ = scheme.key.enter(text, conditions.compiler);
  }

  /// A claim's allowance, and why the key misses the claim if it does.
  std::string answerFor(size_t index) {
    examiner_.start();
    examiner_.allowFor(entry_.compilation->text());
    Allowance allowance = scheme_.allowances[index];
    const std::string miss = tryClaim(index, allowance);
    Packer packer;
    packer.value(allowance);
    return packer.bytes + miss;
  }

 private:
  std::string tryClaim(size_t index, Allowance& allowance) {
    const course::Key::Demand& demand = entry_.demands[index];
    if (const auto* test = std::get_if<claims::Test>(&demand)) return tryTest(*test, allowance);
    if (const auto* expectation = std::get_if<claims::Expectation>(&demand))
      return examiner_.check(*entry_.compilation, *expectation).verdict.message;
    return std::get<Failure>(demand).message;
  }

  // An engine is left out if the key is slow on it, or fails on it alone, as deep recursion may.
  std::string tryTest(const claims::Test& test, Allowance& allowance) {
    const double timeout = examiner_.conditions().timeoutSeconds;
    std::optional<TestResult> first;
    for (const Engine engine : kFastestEnginesFirst) {
      if (allowance.on(engine) == 0) continue;
      const double limit = first ? timeout / kLeeway : timeout * kKeyTimeouts;
      const TestResult result = examiner_.run(engine, entry_.compilation, test, limit);
      if (result.status == Status::Skipped) continue;
      if (!first && result.status == Status::TimedOut) {
        allowance.isTooLittleForKey = true;
        return fmt::format("it does not end in {} s; --timeout allows more", limit);
      }
      if (!first) first = result;
      const bool isUnfit = result.status == Status::TimedOut || (result.hasFailed() && !first->hasFailed());
      allowance.on(engine) = isUnfit ? 0 : std::max(timeout, kLeeway * result.seconds);
    }
    return first ? first->verdict.message : "";
  }

  const Scheme& scheme_;
  Examiner examiner_;
  course::Key::Entry entry_;
};

}  // namespace

Scheme::Scheme(const front::CompiledSource& compilation, const Conditions& conditions) : key(compilation) {
  Allowance usual;
  for (const Engine engine : kFastestEnginesFirst)
    usual.on(engine) = conditions.rules.uses(engine) ? conditions.timeoutSeconds : 0;
  allowances.assign(key.claims().size(), usual);
}

std::string tryKey(Scheme& scheme, const std::string& keyText, const Conditions& conditions, unsigned jobs) {
  std::vector<std::string> misses;
  const auto makeJob = [&]() -> Job {
    const auto trial = std::make_shared<KeyTrial>(scheme, solvedIfLesson(keyText), conditions);
    return [trial](size_t index) { return trial->answerFor(index); };
  };
  const auto take = [&](size_t index, const Answer& answer) {
    Unpacker unpacker{answer.mishap == Mishap::None ? std::string_view(answer.bytes)
                                                    : "Spillway crashed or hung on it"};
    if (answer.mishap == Mishap::None) unpacker.value(scheme.allowances[index]);
    const claims::Claim& claim = scheme.key.claims()[index];
    if (!unpacker.rest.empty())
      misses.push_back(fmt::format("line {}, {}: {}", claim.line, claim.title, unpacker.rest));
    return true;
  };
  runInWorkers({scheme.allowances.size(), jobs, makeJob, take});
  if (misses.empty()) return "";
  return fmt::format("the key itself misses {} of its {}, first on {}", misses.size(),
                     counted(scheme.allowances.size(), "claim"), misses[0]);
}

}  // namespace spillway::shell
