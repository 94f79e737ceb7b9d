#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/engines/run.h"
#include "core/timing/timing.h"

namespace spillway::shell {

/// A call to be timed, which has been run once on the CPU.
struct Contender {
  std::shared_ptr<const Compilation> compilation;
  Call call;
  Outcome outcome;
};

struct TimeBudget {
  // By the wall clock, for all of the calls together.
  double seconds = 0;
  double mostSeconds = 0;  // until which it goes on for the sake of timing::kLeastRounds

  double timeoutSeconds = 0;  // for one call's part of a round
  const std::atomic<bool>* stop = nullptr;
};

/// What came of timing one call.
struct Timed {
  std::vector<timing::Sample> samples;  // one for each round, or none
  std::string whyNot;                   // if there are none: "it does not return"
  std::string caveat;                   // if there are

  const std::string& remark() const { return samples.empty() ? whyNot : caveat; }
  std::optional<timing::Timing> timing() const;
  std::optional<timing::Contrast> against(const Timed& other) const;
};

/// Times calls on the CPU. They take turns in short rounds, so that what disturbs one disturbs the others too.
std::vector<Timed> timeCalls(std::span<const Contender> contenders, const TimeBudget& budget);

}  // namespace spillway::shell
