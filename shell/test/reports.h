#pragma once

#include "shell/judging/results.h"

namespace spillway::shell {

/// What failed or was skipped in one candidate, for people.
std::string describeResults(std::span<const TestResult> results);

/// The members of the JSON report.
void writeResults(JsonWriter& json, std::span<const TestResult> results);

/// "[stepper opt=2]".
std::string conditionsOf(const TestResult& result);

/// The command and the link of a failure, a line each.
std::string waysToRepeat(const TestResult& result);

}  // namespace spillway::shell
