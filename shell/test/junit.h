#pragma once

#include <span>
#include <string>
#include <string_view>

#include "shell/judging/results.h"

namespace spillway::shell {

/// A JUnit report, with a suite for each file.
std::string junitOf(std::span<const TestResult> results);

bool isJunitReport(std::string_view start);

}  // namespace spillway::shell
