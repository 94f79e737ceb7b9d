#include "shell/test_results.h"

#include <algorithm>

#include <fmt/format.h>

#include "shell/markup.h"

namespace spillway::shell {
namespace {

std::string countsOf(std::span<const TestResult> results) {
  const Tally tally = Tally::of(results);
  return fmt::format(R"(tests="{}" failures="{}" errors="0" skipped="{}")", results.size(), tally.failed,
                     tally.skipped);
}

std::string caseOf(const TestResult& result) {
  const std::string opening =
      fmt::format(R"(    <testcase classname="{0}" name="{1} [{2}]" file="{0}" line="{3}")",
                  escapedForMarkup(result.file), escapedForMarkup(result.title), result.engine, result.line);
  if (result.verdict.is == Verdict::Is::Passed) return opening + "/>\n";
  return fmt::format("{}><{} message=\"{}\"/></testcase>\n", opening,
                     result.verdict.is == Verdict::Is::Failed ? "failure" : "skipped",
                     escapedForMarkup(result.verdict.message));
}

}  // namespace

Tally Tally::of(std::span<const TestResult> results) {
  const auto count = [&](Verdict::Is is) -> size_t {
    return std::count_if(results.begin(), results.end(),
                         [&](const TestResult& result) { return result.verdict.is == is; });
  };
  return {count(Verdict::Is::Passed), count(Verdict::Is::Failed), count(Verdict::Is::Skipped)};
}

void writeResults(JsonWriter& json, std::span<const TestResult> results) {
  const Tally tally = Tally::of(results);
  json.object([&] {
    json.member("passed", tally.passed);
    json.member("failed", tally.failed);
    json.member("skipped", tally.skipped);
    json.key("results").objects(results, [&](const TestResult& result) {
      json.member("file", result.file);
      json.member("line", result.line);
      json.member("name", result.title);
      json.member("engine", result.engine);
      json.member("status", nameOf(result.verdict.is));
      json.member("message", result.verdict.message);
    });
  });
}

std::string junitOf(std::span<const TestResult> results) {
  std::string xml = fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {}>\n", countsOf(results));
  while (!results.empty()) {
    const auto end = std::find_if(results.begin(), results.end(),
                                  [&](const TestResult& result) { return result.file != results[0].file; });
    const std::span<const TestResult> suite(results.begin(), end);
    xml += fmt::format("  <testsuite name=\"{}\" {}>\n", escapedForMarkup(suite[0].file), countsOf(suite));
    for (const TestResult& result : suite) xml += caseOf(result);
    xml += "  </testsuite>\n";
    results = results.subspan(suite.size());
  }
  return xml + "</testsuites>\n";
}

}  // namespace spillway::shell
