#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "shell/fuzz/sighting.h"

namespace spillway::fuzz {

struct Forecast {
  StopId stop;
  std::vector<inspect::VariableState> variables;
};

/// Stops that came ahead of their turn. They cannot be compared until the interpreter gets there, if it ever does. In
/// an unrolled loop they may be of any round, so a statement's are wrong only if none of its turns has fulfilled one.
class Forecasts {
 public:
  void add(StopId stop, const inspect::RunState& state, const Sighting& sighting);

  /// The witness is about to run its statement. This is the latest forecast of it that has its values, if any has.
  const Forecast* fulfil(const Witness& witness);

  /// Forgets those of the calls that have ended, and gives the line of one that was wrong.
  std::optional<Line> settleDeeperThan(size_t depth);

 private:
  using Key = std::tuple<size_t, FunctionId, uint32_t>;  // the depth of a frame, and where it is

  struct OfStatement {
    std::vector<Forecast> forecasts;
    std::optional<Line> line;  // once the witness has come to it
    bool isFulfilled = false;
  };

  std::map<Key, OfStatement> waiting_;
};

}  // namespace spillway::fuzz
