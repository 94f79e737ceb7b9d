#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/base/json_writer.h"
#include "core/driver/verdict.h"

namespace spillway::shell {

struct TestResult {
  std::string file;
  uint32_t line = 0;
  std::string title;
  std::string_view engine;  // "compiler" for an expectation, and for a file that does not compile
  Verdict verdict;
};

struct Tally {
  size_t passed = 0;
  size_t failed = 0;
  size_t skipped = 0;

  static Tally of(std::span<const TestResult> results);
};

void writeResults(JsonWriter& json, std::span<const TestResult> results);

/// A JUnit report, with a suite for each file.
std::string junitOf(std::span<const TestResult> results);

}  // namespace spillway::shell
