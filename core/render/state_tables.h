#pragma once

#include <string>
#include <vector>

#include "core/inspect/run/safepoint_values.h"

namespace spillway::render {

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
  Line line;
  std::vector<StateRow> rows;
  std::vector<std::string> dead;
};

/// The frames, the innermost first, and then the virtual objects.
std::vector<StateTable> tablesOf(const inspect::SafepointReport& safepoint);
std::vector<StateTable> tablesOf(const inspect::SafepointReport& safepoint, const inspect::SafepointValues& values,
                                 const inspect::RunState& state);

}  // namespace spillway::render
