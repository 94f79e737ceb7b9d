#pragma once

#include <string>
#include <vector>

#include "core/inspect/run/runtime_events.h"

namespace spillway::inspect {

struct StateRow {
  std::string part;  // "local", "stack", "lock" or "field"
  std::string name;
  std::string type;
  std::string place;  // where compiled code has it: "rbx", "rsp+8", "const:5", "virtual:0"
  std::string value;  // empty where there is no run to read it from
};

/// One frame of a safepoint's chain, or one of its virtual objects.
struct StateTable {
  std::string title;   // "halve", "virtual:0"
  std::string remark;  // "bci 2, line 7", "a Point"
  uint32_t line = 0;
  std::vector<StateRow> rows;
  std::vector<std::string> dead;
};

/// Where the values of a safepoint's tables come from.
enum class StateSource : uint8_t {
  None,
  Machine,      // the run stands at the safepoint, with the values in its registers and slots
  Interpreter,  // the last step has made interpreter frames of them
};

struct StateTables {
  StateSource source = StateSource::None;
  std::vector<StateTable> tables;  // the frames, the innermost first, and then the virtual objects
};

/// Without a run.
StateTables tablesOf(const SafepointReport& safepoint);

/// With the values, if the run is just before this safepoint of `function` or has just been deoptimised at it.
StateTables tablesOf(const SafepointReport& safepoint, FunctionId function, const Debugger& debugger);

}  // namespace spillway::inspect
