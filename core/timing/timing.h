#pragma once

#include <cstdint>
#include <optional>
#include <span>

/// What can be said of the time that a call takes, from samples that a busy machine has disturbed. Times are in cycles.
namespace spillway::timing {

/// One round's figures for one call.
struct Sample {
  double latency = 0;     // from its arguments to its result, beyond that of a lone `ret`
  double throughput = 0;  // for each of many calls that do not wait for each other
  double emptyCall = 0;   // the throughput of a lone `ret`, which is the least that any call can have
  double gigahertz = 0;
};

/// A median, and the quartiles around it.
struct Spread {
  double low = 0;
  double median = 0;
  double high = 0;
};

struct Timing {
  Spread latency;
  Spread throughput;
  double emptyCall = 0;
  double gigahertz = 0;
  uint32_t rounds = 0;

  double nanosecondsOf(double cycles) const { return cycles / gigahertz; }
};

/// How one figure of a call stands to that of another.
struct Difference {
  bool isClear = false;         // or else the two cannot be told apart
  double cycles = 0;            // more than the other's
  std::optional<double> ratio;  // none if either takes next to no time
};

struct Contrast {
  Difference latency;
  Difference throughput;
};

/// With fewer rounds, even all of them could agree by chance.
constexpr uint32_t kLeastRounds = 8;

/// There must be a sample.
Timing summarise(std::span<const Sample> samples);

/// Holds `samples` against `others`, which were taken in the same rounds.
Contrast contrast(std::span<const Sample> samples, std::span<const Sample> others);

}  // namespace spillway::timing
