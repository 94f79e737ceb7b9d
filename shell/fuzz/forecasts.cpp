#include "shell/fuzz/forecasts.h"

#include <algorithm>

namespace spillway::fuzz {
namespace {

// Objects and arrays may have changed or moved meanwhile, so only numbers are compared.
bool hasComeTrue(const Forecast& forecast, const Witness& witness) {
  return std::all_of(forecast.variables.begin(), forecast.variables.end(), [&](const inspect::VariableState& shown) {
    const inspect::Value& value = shown.value;
    if (!shown.isHeld() || value.is != inspect::Value::Is::Bits || !isNumeric(value.type)) return true;
    return witness.local(shown.variable).admits(value.bits, value.type);
  });
}

}  // namespace

void Forecasts::add(StopId stop, const inspect::RunState& state, const Sighting& sighting) {
  const inspect::Frame& frame = state.frames().back();
  waiting_[{sighting.depth(), frame.function, frame.statement}].forecasts.push_back({stop, sighting.innermost()});
}

const Forecast* Forecasts::fulfil(const Witness& witness) {
  const Witness::Frame& frame = witness.frames().back();
  const auto found = waiting_.find({witness.frames().size(), frame.function, frame.statement});
  if (found == waiting_.end()) return nullptr;
  OfStatement& all = found->second;
  all.line = witness.line();
  const auto right = std::find_if(all.forecasts.rbegin(), all.forecasts.rend(),
                                  [&](const Forecast& each) { return hasComeTrue(each, witness); });
  if (right == all.forecasts.rend()) return nullptr;
  all.isFulfilled = true;
  return &*right;
}

std::optional<Line> Forecasts::settleDeeperThan(size_t depth) {
  std::optional<Line> wrong;
  for (auto each = waiting_.lower_bound({depth + 1, {}, 0}); each != waiting_.end(); each = waiting_.erase(each)) {
    if (!wrong && !each->second.isFulfilled) wrong = each->second.line;
  }
  return wrong;
}

}  // namespace spillway::fuzz
