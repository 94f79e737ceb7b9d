#include "shell/judging/scheme.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "core/course/entry.h"
#include "core/course/lesson.h"
#include "shell/io/terminal.h"
#include "shell/judging/examiner.h"
#include "shell/system/packing.h"

namespace spillway::shell {
namespace {

/// A submission may take this many times as long as the key.
constexpr double kLeeway = 3;

/// On the fastest engine, the key may take this many timeouts.
constexpr double kKeyTimeouts = 10;

/// The key's own program, in a worker.
class KeyTrial {
 public:
  KeyTrial(const Scheme& scheme, const Conditions& conditions) : scheme_(scheme), examiner_(conditions) {
    examiner_.allowFor(scheme.key.sources());
    entry_.emplace(scheme.key, scheme.key.reference()->sources(), conditions.compiler);
  }

  /// A claim's allowance, and why the key misses the claim if it does.
  std::string answerFor(size_t index) {
    examiner_.start();
    examiner_.allowFor(scheme_.key.sources());
    Allowance allowance = scheme_.allowances[index];
    const std::string miss = tryClaim(index, allowance);
    Packer packer;
    packer.value(allowance);
    return packer.bytes + miss;
  }

 private:
  std::string tryClaim(size_t index, Allowance& allowance) {
    const course::Demand& demand = scheme_.key.demands()[index];
    if (demand.test() == nullptr) return entry_->judge(demand).message;
    const Result<course::BoundTest> bound = entry_->bind(demand);
    return bound ? tryTest(*bound, allowance) : bound.error();
  }

  // An engine is left out if the key is slow on it, or fails on it alone, as deep recursion may.
  std::string tryTest(const course::BoundTest& bound, Allowance& allowance) {
    const double timeout = examiner_.conditions().timeoutSeconds;
    std::optional<Attempt> first;
    for (const Engine engine : kFastestEnginesFirst) {
      if (allowance.on(engine) == 0) continue;
      const double limit = first ? timeout / kLeeway : timeout * kKeyTimeouts;
      const Attempt result = examiner_.run(engine, bound.compilation, bound.test, limit);
      if (result.status == Status::Skipped) continue;
      if (!first && result.status == Status::TimedOut) {
        allowance.isTooLittleForKey = true;
        return fmt::format("it does not end in {} s; --timeout allows more", limit);
      }
      const auto hasFailed = [](const Attempt& attempt) { return attempt.verdict.is == Verdict::Is::Failed; };
      // What is undefined is the key's mistake, and no weakness of the engine that finds it.
      if (!first || result.isUndefined) first = result;
      const bool isUnfit = result.status == Status::TimedOut || (hasFailed(result) && !hasFailed(*first));
      allowance.on(engine) = isUnfit ? 0 : std::max(timeout, kLeeway * result.seconds);
    }
    return first ? first->verdict.message : "";
  }

  const Scheme& scheme_;
  Examiner examiner_;
  std::optional<course::Entry> entry_;
};

}  // namespace

Scheme::Scheme(course::Key given, const Conditions& conditions) : key(std::move(given)) {
  Allowance usual;
  for (const Engine engine : kFastestEnginesFirst)
    usual.on(engine) = conditions.rules.uses(engine) ? conditions.timeoutSeconds : 0;
  allowances.assign(key.demands().size(), usual);
}

bool checkKey(const Sources& sources, const front::Settings& settings) {
  std::shared_ptr<const front::CompiledSource> compiled = front::compile(sources, settings);
  if (Sources solved = compiled->ok() ? sources : course::solvedIfLesson(sources); solved != sources) {
    solved[FileId{}].name += " (solved)";
    compiled = front::compile(std::move(solved), settings);
  }
  printError(describeDiagnostics(compiled->sources(), compiled->diagnostics()));
  return compiled->ok();
}

std::string tryKey(Scheme& scheme, const Conditions& conditions, unsigned jobs) {
  std::vector<std::string> misses;
  const auto makeJob = [&]() -> Job {
    const auto trial = std::make_shared<KeyTrial>(scheme, conditions);
    return [trial](size_t index) { return trial->answerFor(index); };
  };
  const auto take = [&](size_t index, const Answer& answer) {
    Unpacker unpacker{answer.mishap == Mishap::None ? std::string_view(answer.bytes)
                                                    : "Spillway crashed or hung on it"};
    if (answer.mishap == Mishap::None) unpacker.value(scheme.allowances[index]);
    const claims::Claim& claim = scheme.key.demands()[index].claim();
    if (!unpacker.rest.empty())
      misses.push_back(fmt::format("line {}, {}: {}", claim.line.number(), claim.title, unpacker.rest));
    return true;
  };
  runInWorkers({scheme.allowances.size(), jobs, makeJob, take});
  if (misses.empty()) return "";
  return fmt::format("the key itself misses {} of its {}, first on {}", misses.size(),
                     counted(scheme.allowances.size(), "claim"), misses[0]);
}

}  // namespace spillway::shell
