#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/inspect/code/safepoint_report.h"
#include "core/inspect/run/debugger.h"

namespace spillway::inspect {

/// What a run has in the places that a SafepointReport names. Each list is parallel to the report's.
struct SafepointValues {
  enum class Source : uint8_t {
    Machine,      // the run stands at the safepoint, with the values in its registers and slots
    Interpreter,  // the last step has made interpreter frames of them
  };

  /// The machine has none for a dead local or a virtual object.
  using List = std::vector<std::optional<Value>>;

  struct OfFrame {
    List locals;
    List stack;
    List locks;
  };

  struct OfObject {
    std::optional<uint64_t> rebuiltAt;
    List fields;
  };

  Source source = Source::Machine;
  std::vector<OfFrame> frames;
  std::vector<OfObject> objects;
};

/// There are some if the run is just before this safepoint of `function`, or has just been deoptimised at it.
std::optional<SafepointValues> valuesAt(const SafepointReport& safepoint, FunctionId function,
                                        const Debugger& debugger);

}  // namespace spillway::inspect
