#pragma once

#include <span>
#include <string>
#include <string_view>

#include "web/sheet/sheet.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// What the tests of a function take on the CPU, as it was pinned and as it is now. It shows one test at a time.
class ComparedTimes {
 public:
  /// It says nothing where there is no server, or no test that calls the function.
  void describe(Sheet& sheet, Workspace& workspace, FunctionId function, const Sources& pinned);

 private:
  const claims::Test& chooseTest(Sheet& sheet, std::span<const claims::Test* const> tests);

  std::string chosenTitle_;
};

}  // namespace spillway::web
