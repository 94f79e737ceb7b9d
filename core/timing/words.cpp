#include "core/timing/words.h"

#include <array>
#include <cmath>
#include <string_view>

#include <fmt/format.h>

namespace spillway::timing {
namespace {

// More digits would only show noise.
std::string cyclesText(double cycles, double scale) {
  if (scale >= 999'500) return fmt::format("{:.{}f}M", cycles / 1e6, scale < 99.5e6 ? 2 : 0);
  if (scale >= 9'995) return fmt::format("{:.{}f}k", cycles / 1e3, scale < 99'950 ? 1 : 0);
  return fmt::format("{:.{}f}", cycles, scale < 99.95 ? 1 : 0);
}

void writeSpread(JsonWriter& json, const Spread& spread, const Timing& timing) {
  json.object([&] {
    json.member("cycles", spread.median);
    json.member("low", spread.low);
    json.member("high", spread.high);
    json.member("nanoseconds", timing.nanosecondsOf(spread.median));
  });
}

void writeDifference(JsonWriter& json, const Difference& difference) {
  json.object([&] {
    json.member("distinct", difference.isClear);
    json.member("cycles", difference.cycles);
    difference.ratio ? json.member("ratio", *difference.ratio) : json.member("ratio", nullptr);
  });
}

}  // namespace

std::string durationText(double nanoseconds) {
  constexpr std::array<std::string_view, 4> kUnits = {"ns", "µs", "ms", "s"};
  double amount = nanoseconds;
  size_t unit = 0;
  for (; amount >= 999.5 && unit + 1 < kUnits.size(); ++unit) amount /= 1000;
  return fmt::format("{:.{}f} {}", amount, amount < 9.95 ? 1 : 0, kUnits[unit]);
}

std::string describe(const Spread& spread, const Timing& timing) {
  const auto text = [&](double cycles) { return cyclesText(cycles, spread.median); };
  const std::string range =
      timing.rounds > 1 ? fmt::format("{} to {}", text(spread.low), text(spread.high)) : "one round";
  return fmt::format("{} cycles ({}), {}", text(spread.median), range,
                     durationText(timing.nanosecondsOf(spread.median)));
}

std::string describe(const Difference& difference) {
  if (!difference.isClear) return "cannot be told apart";
  if (difference.ratio) {
    const double ratio = *difference.ratio;
    if (ratio < 0.1) return fmt::format("1/{:.0f} as long", 1 / ratio);
    return fmt::format("{:.{}f} times as long", ratio, ratio < 9.995 ? 2 : ratio < 99.95 ? 1 : 0);
  }
  const double cycles = std::abs(difference.cycles);
  return fmt::format("{} cycles {}", cyclesText(cycles, cycles), difference.cycles > 0 ? "more" : "fewer");
}

std::string legendFor(const Timing& timing) {
  return fmt::format(
      "Latency is from the arguments to the result. Throughput is for each of many calls that overlap; an empty call "
      "takes {:.1f} cycles. Each is a median at {:.1f} GHz, with the middle half of the rounds.",
      timing.emptyCall, timing.gigahertz);
}

void write(JsonWriter& json, const std::optional<Timing>& timing) {
  if (!timing) return json.value(nullptr);
  json.object([&] {
    writeSpread(json.key("latency"), timing->latency, *timing);
    writeSpread(json.key("throughput"), timing->throughput, *timing);
    json.member("empty_call", timing->emptyCall);
    json.member("gigahertz", timing->gigahertz);
    json.member("rounds", timing->rounds);
  });
}

void write(JsonWriter& json, const std::optional<Contrast>& contrast) {
  if (!contrast) return json.value(nullptr);
  json.object([&] {
    writeDifference(json.key("latency"), contrast->latency);
    writeDifference(json.key("throughput"), contrast->throughput);
  });
}

}  // namespace spillway::timing
