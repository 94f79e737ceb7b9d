#include "core/timing/timing.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "core/base/check.h"

namespace spillway::timing {
namespace {

using Figure = double Sample::*;

// Where code happens to lie can make this much of a difference, in every round alike.
constexpr double kResolutionCycles = 0.6;
constexpr double kResolutionShare = 0.03;

std::vector<double> sorted(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values;
}

double quantileOf(std::span<const double> ascending, double share) {
  const double place = share * static_cast<double>(ascending.size() - 1);
  const auto below = static_cast<size_t>(place);
  const size_t above = std::min(below + 1, ascending.size() - 1);
  return ascending[below] + (ascending[above] - ascending[below]) * (place - static_cast<double>(below));
}

// A latency is a difference, which noise can take below 0.
Spread spreadOf(std::span<const Sample> samples, Figure figure) {
  std::vector<double> values;
  for (const Sample& sample : samples) values.push_back(std::max(sample.*figure, 0.0));
  values = sorted(std::move(values));
  return {quantileOf(values, 0.25), quantileOf(values, 0.5), quantileOf(values, 0.75)};
}

/// How many rounds may point the other way: as many as the sign test allows at 1%, and no more than a quarter.
size_t dissentersAllowedAmong(size_t rounds) {
  constexpr double kDeviations = 2.58;
  const auto count = static_cast<double>(rounds);
  return static_cast<size_t>(std::clamp((count - kDeviations * std::sqrt(count)) / 2, 0.0, count / 4));
}

// Both calls of a round met much the same machine, so it is their difference in each round that is judged.
Difference differenceIn(Figure figure, std::span<const Sample> samples, std::span<const Sample> others) {
  std::vector<double> gaps;
  for (size_t round = 0; round < samples.size(); ++round)
    gaps.push_back(samples[round].*figure - others[round].*figure);
  gaps = sorted(std::move(gaps));
  const double own = spreadOf(samples, figure).median;
  const double other = spreadOf(others, figure).median;

  Difference difference = {.cycles = own - other};
  const size_t dissenters = dissentersAllowedAmong(gaps.size());
  const bool doRoundsAgree = own > other ? gaps[dissenters] > 0 : gaps[gaps.size() - 1 - dissenters] < 0;
  const double resolution = std::max(kResolutionCycles, kResolutionShare * std::max(own, other));
  difference.isClear = gaps.size() >= kLeastRounds && doRoundsAgree && std::abs(difference.cycles) > resolution;
  if (std::min(own, other) > kResolutionCycles) difference.ratio = own / other;
  return difference;
}

}  // namespace

Timing summarise(std::span<const Sample> samples) {
  require(!samples.empty(), "a timing needs a sample");
  return {spreadOf(samples, &Sample::latency), spreadOf(samples, &Sample::throughput),
          spreadOf(samples, &Sample::emptyCall).median, spreadOf(samples, &Sample::gigahertz).median,
          static_cast<uint32_t>(samples.size())};
}

Contrast contrast(std::span<const Sample> samples, std::span<const Sample> others) {
  require(!samples.empty() && samples.size() == others.size(), "a contrast needs samples of the same rounds");
  return {differenceIn(&Sample::latency, samples, others), differenceIn(&Sample::throughput, samples, others)};
}

}  // namespace spillway::timing
