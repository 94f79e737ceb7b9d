#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "web/run/debug_session.h"
#include "web/run/readings.h"

namespace spillway::web {

struct FlagRow {
  std::string_view name;
  std::string_view meaning;
  std::string_view value;  // "0", "1", or "?" where it is undefined
  bool hasChanged = false;

  bool isDefined() const { return value != "?"; }
};

struct RegisterRow {
  inspect::RegisterState state;
  std::string name;  // at the width of its value: "ymm3"
  Reading reading;
  std::vector<std::string> lanes;  // of a vector, or the bits of a mask
  bool hasChanged = false;
};

/// What is worth showing of the processor at the present step.
struct RegisterRows {
  RegisterRows(const DebugSession& session, bool hexadecimal);

  std::vector<FlagRow> flags;
  std::vector<RegisterRow> withLanes;
  std::vector<RegisterRow> scalars;
};

/// Whose value it holds, and what it held a step ago.
std::string detailOf(const RegisterRow& row, const DebugSession& session);

}  // namespace spillway::web
