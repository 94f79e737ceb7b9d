#pragma once

#include <atomic>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/result.h"
#include "core/base/sources.h"
#include "shell/hardware/hardware.h"

namespace spillway::shell {

struct CpuRequest {
  Sources sources;
  /// An earlier version, in which each test's call is timed too.
  std::optional<Sources> pinned;

  /// From `{"files": [{"name", "lang", "text"}], "pinned": [...]}`. Only the text is required.
  static Result<CpuRequest> fromJson(std::string_view body);
};

/// Compiles a program, runs and times each of its tests on the CPU, and gives the results as JSON. The tests share
/// one time limit: those that it leaves no time for are skipped, and timing gets what they leave. Setting `stop` ends
/// the test that is running, and skips the rest.
std::string runOnCpu(hardware::Runner& runner, CpuRequest request, const std::atomic<bool>& stop);

}  // namespace spillway::shell
