#pragma once

#include "shell/testing/results.h"

namespace spillway::shell {

/// What failed or was skipped in one subject, for people.
std::string describeResults(std::span<const TestResult> results);

/// The members of the JSON report.
void writeResults(JsonWriter& json, std::span<const TestResult> results);

/// A JUnit report, with a suite for each file.
std::string junitOf(std::span<const TestResult> results);

}  // namespace spillway::shell
