#include "web/results/visit_search.h"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "core/base/diagnostic.h"

namespace spillway::web {

VisitSearch::VisitSearch(const std::shared_ptr<const Compilation>& compilation, const Objection& objection)
    : line_(objection.line),
      wanted_(objection.visits),
      canStop_(inspect::codeOn(*compilation, line_).canStop()),
      tracer_(compilation, objection.call, {line_}) {}

bool VisitSearch::advanceUntil(Clock::time_point deadline) {
  constexpr uint64_t kFuelInTurn = 20'000;
  // Where the machine has gone another way than the interpreter, it may never end.
  constexpr uint64_t kMostFuel = 500'000'000;
  while (canStop_ && seen_ < wanted_ && tracer_.machine().fuelSpent() < kMostFuel) {
    if (const std::optional<inspect::RunState> state = tracer_.advance(kFuelInTurn)) {
      note(*state);
    } else if (tracer_.machine().outcome()) {
      break;
    }
    if (Clock::now() >= deadline) return false;
  }
  return true;
}

void VisitSearch::note(const inspect::RunState& state) {
  const std::vector<inspect::Stop> stops = inspect::stopsOf(state.compilation(), state.machine());
  const auto isPresent = [&](const inspect::Stop& stop) { return stop.compiled == state.stop()->compiled; };
  found_ = {state.machine().steps(),
            static_cast<size_t>(std::find_if(stops.begin(), stops.end(), isPresent) - stops.begin())};
  ++seen_;
}

std::string VisitSearch::remark() const {
  if (seen_ == wanted_) return "";
  if (seen_ == 0) return fmt::format("Compiled code never comes to line {}. Try opt=0.", line_.number());
  return fmt::format(
      "The interpreter objects on visit {} to line {}, but compiled code stops there only {}. This is the last.",
      wanted_, line_.number(), counted(seen_, "time"));
}

}  // namespace spillway::web
