#include "shell/timer/timer.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <deque>
#include <utility>

#include "shell/hardware/hardware.h"
#include "shell/system/one_core.h"
#include "shell/timer/harness.h"

namespace spillway::shell {
namespace {

/// Long enough that reading the clock does not count, and short enough that most batches go uninterrupted.
constexpr double kBatchSeconds = 40e-6;
/// A call that takes longer is timed alone, since it will seldom have the processor to itself.
constexpr double kLongCallSeconds = 500e-6;
/// Beside this, what only a first call has to do does not count.
constexpr double kSecondsNeedingNoWarmUp = 10e-3;
constexpr double kMostCallsInBatch = 100'000;
constexpr size_t kMostRounds = 1001;

std::string whyUnfit(const Contender& contender) {
  if (contender.outcome.status != Status::Returned) return "it does not return";
  if (contender.outcome.hasExited) return "it ends the process, so it cannot be repeated";
  // The loop that repeats it counts in registers that a callee must preserve.
  if (!contender.outcome.message.empty()) return contender.outcome.message;
  if (!contender.call.input.text().empty()) return "it has standard input, which only its first call would find";
  return "";
}

bool changesItsArrays(const Contender& contender) {
  std::string lent;
  for (const LentArray& array : contender.call.arrays) lent += array.bytes;
  return !contender.outcome.arrays.starts_with(lent);
}

/// Takes one call's samples, in a process that no other call has.
class Sampler {
 public:
  enum class Round : uint8_t { Sampled, Replanned, Failed };

  explicit Sampler(const Contender& contender)
      : contender_(contender), layout_(layoutOf(*contender.compilation, contender.call)) {
    timed_.whyNot = whyUnfit(contender);
  }

  Timed& timed() { return timed_; }

  Round sample(const TimeBudget& budget) {
    if (!timed_.whyNot.empty()) return Round::Failed;
    if (!harness_.image)
      harness_ = harnessFor(*compilation().image(), launchOf(compilation(), contender_.call), layout(), plan_);
    outcome_ = runner_.run(harness_.image, harness_.launch, budget.timeoutSeconds, budget.stop);
    timed_.whyNot = whyUntrustworthy();
    if (!timed_.whyNot.empty()) return Round::Failed;

    if (const RoundPlan better = betterPlan(); better != plan_) {
      plan_ = better;
      if (changesItsArrays(contender_)) timed_.caveat = "each call finds its arrays as the one before has left them";
      harness_ = {};
      return Round::Replanned;
    }
    timed_.samples.push_back(lastSample());
    return Round::Sampled;
  }

 private:
  const Compilation& compilation() const { return *contender_.compilation; }
  const CallLayout& layout() const { return layout_; }
  bool isLong() const { return plan_.waitingCalls == 0; }

  double secondsOf(Reading reading) const {
    const uint64_t ticks = std::max<uint64_t>(outcome_.bits[static_cast<size_t>(reading)], 1);
    return static_cast<double>(ticks) / hardware::ticksPerSecond();
  }

  // The calls of a round share their memory.
  std::string whyUntrustworthy() const {
    if (outcome_.status != Status::Returned || outcome_.hasExited)
      return "when repeated, it " + (outcome_.hasExited ? "exits" : describe(compilation(), contender_.call, outcome_));
    const Type type = layout().result.type;
    const uint64_t last = outcome_.bits[static_cast<size_t>(Reading::LastResult)];
    if (isScalar(type) && cutTo(type, {last}) != cutTo(type, contender_.outcome.bits))
      return "when repeated, it returns something else, so its calls are not alike";
    const auto isMovable = [](const ValuePlace& place) { return isReference(place.type); };
    const bool hasCollected = outcome_.counters[static_cast<size_t>(Counter::Collections)] > 0;
    if (hasCollected && plan_.warmsUp && std::any_of(layout().arguments.begin(), layout().arguments.end(), isMovable))
      return "the collector moves its arguments between calls";
    return "";
  }

  // Noise only ever makes a batch longer, so one that is too short is really so, and batches only grow.
  RoundPlan betterPlan() const {
    const double seconds = secondsOf(Reading::Overlapping);
    if (!plan_.warmsUp) return {.warmsUp = seconds < kSecondsNeedingNoWarmUp};
    if (isLong()) return {.waitingCalls = seconds < kLongCallSeconds ? 1U : 0U, .warmsUp = true};
    return {enoughCalls(plan_.waitingCalls, Reading::Waiting),
            enoughCalls(plan_.overlappingCalls, Reading::Overlapping), true};
  }

  uint32_t enoughCalls(uint32_t calls, Reading reading) const {
    const double shortfall = kBatchSeconds / secondsOf(reading);
    return shortfall < 3 ? calls : static_cast<uint32_t>(std::min(calls * shortfall, kMostCallsInBatch));
  }

  // The clock is read in every round, since its speed changes with the load and with the instructions.
  timing::Sample lastSample() const {
    const double hertz = kClockCycles / secondsOf(Reading::Clock);
    const auto cyclesEach = [&](Reading reading, uint32_t calls) { return hertz * secondsOf(reading) / calls; };
    timing::Sample sample = {.emptyCall = cyclesEach(Reading::OverlappingEmpty, kEmptyCalls), .gigahertz = hertz / 1e9};
    if (isLong()) {
      // Processor time leaves out the turns that others had meanwhile.
      const double own = runner_.secondsClaimedForLastRun() / (plan_.warmsUp ? 2 : 1) - secondsOf(Reading::Clock) -
                         secondsOf(Reading::WaitingEmpty) - secondsOf(Reading::OverlappingEmpty);
      const double elapsed = secondsOf(Reading::Overlapping);
      sample.latency = sample.throughput = hertz * (own > 0 ? std::min(own, elapsed) : elapsed);
      return sample;
    }
    sample.latency = cyclesEach(Reading::Waiting, plan_.waitingCalls) - cyclesEach(Reading::WaitingEmpty, kEmptyCalls);
    sample.throughput = cyclesEach(Reading::Overlapping, plan_.overlappingCalls);
    return sample;
  }

  const Contender& contender_;
  CallLayout layout_;
  hardware::Runner runner_;
  RoundPlan plan_;
  Harness harness_;
  Outcome outcome_;  // of the last round
  Timed timed_;
};

// Among few rounds, a single disturbed one hides any difference, so some more are worth a little longer.
double secondsAllowedAfter(size_t rounds, const TimeBudget& budget) {
  constexpr size_t kComfortableRounds = 25;
  if (rounds < timing::kLeastRounds) return budget.mostSeconds;
  return rounds < kComfortableRounds ? std::min(4 * budget.seconds, budget.mostSeconds) : budget.seconds;
}

/// Says whether the round counts. Samples are compared round by round, so if one call starts afresh, all do.
bool playRound(std::deque<Sampler>& samplers, const TimeBudget& budget) {
  bool hasReplanned = false;
  for (Sampler& sampler : samplers) {
    const Sampler::Round round = sampler.sample(budget);
    if (round == Sampler::Round::Failed) sampler.timed().samples.clear();
    hasReplanned = hasReplanned || round == Sampler::Round::Replanned;
  }
  if (!hasReplanned) return true;
  for (Sampler& sampler : samplers) sampler.timed().samples.clear();
  return false;
}

}  // namespace

std::optional<timing::Timing> Timed::timing() const {
  return samples.empty() ? std::nullopt : std::optional(timing::summarise(samples));
}

std::optional<timing::Contrast> Timed::against(const Timed& other) const {
  if (samples.empty() || other.samples.empty()) return std::nullopt;
  return timing::contrast(samples, other.samples);
}

std::vector<Timed> timeCalls(std::span<const Contender> contenders, const TimeBudget& budget) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  const OnOneCore together;
  std::deque<Sampler> samplers(contenders.begin(), contenders.end());
  const auto isFit = [](Sampler& sampler) { return sampler.timed().whyNot.empty(); };
  for (size_t rounds = 0; rounds < kMostRounds && std::any_of(samplers.begin(), samplers.end(), isFit);) {
    const double elapsed = std::chrono::duration<double>(Clock::now() - start).count();
    if (rounds > 0 && elapsed >= secondsAllowedAfter(rounds, budget)) break;
    rounds = playRound(samplers, budget) ? rounds + 1 : 0;
  }
  std::vector<Timed> results;
  for (Sampler& sampler : samplers) results.push_back(std::move(sampler.timed()));
  return results;
}

}  // namespace spillway::shell
