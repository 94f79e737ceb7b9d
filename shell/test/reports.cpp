#include "shell/test/reports.h"

#include <set>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "shell/hardware/hardware.h"
#include "shell/io/terminal.h"

namespace spillway::shell {
namespace {

std::string lineFor(const TestResult& result) {
  const std::string place =
      !result.line.exists() ? result.file : fmt::format("{}:{}", result.file, result.line.number());
  return fmt::format("{}: {} {} {}: {}\n", printable(place),
                     painted(nameOf(result.verdict.is), result.hasFailed() ? Colour::Red : Colour::Yellow),
                     conditionsOf(result), result.title, printable(result.verdict.message));
}

std::string describeFailure(std::span<const TestResult> claim) {
  std::string failures;
  std::string others;
  std::string ways;
  for (const TestResult& result : claim) {
    if (result.verdict.is != Verdict::Is::Passed) failures += lineFor(result);
    if (result.verdict.is == Verdict::Is::Passed)
      others += fmt::format("  passed {}: it {}\n", conditionsOf(result), result.ending);
    if (result.hasFailed()) ways = waysToRepeat(result);
  }
  return failures + others + ways;
}

}  // namespace

std::string conditionsOf(const TestResult& result) {
  return fmt::format("[{}{}{}]", result.engine, result.options.empty() ? "" : " ", result.options);
}

std::string waysToRepeat(const TestResult& result) {
  std::string text;
  if (!result.command.empty()) text += fmt::format("  repeat: {}\n", result.command);
  if (!result.link.empty()) text += fmt::format("  open: {}\n", result.link);
  return text;
}

std::string describeResults(std::span<const TestResult> results) {
  std::string text;
  std::set<std::string> reasonsToSkip;
  while (!results.empty()) {
    const std::span<const TestResult> claim = takeClaim(results);
    if (Tally::of(claim).failed > 0) {
      text += describeFailure(claim);
      continue;
    }
    for (const TestResult& result : claim) {
      if (result.verdict.is != Verdict::Is::Skipped) continue;
      // The matrix would give the same reason hundreds of times.
      if (reasonsToSkip.insert(result.verdict.message).second || result.options.empty()) text += lineFor(result);
    }
  }
  return text;
}

void writeResults(JsonWriter& json, std::span<const TestResult> results) {
  const Tally tally = Tally::of(results);
  json.member("passed", tally.passed);
  json.member("failed", tally.failed);
  json.member("skipped", tally.skipped);
  json.member("cpu", hardware::cpuName());
  json.key("results").objects(results, [&](const TestResult& result) {
    json.member("file", result.file);
    json.member("line", result.line.number());
    json.member("name", result.title);
    json.member("engine", result.engine);
    json.member("status", nameOf(result.verdict.is));
    json.member("message", result.verdict.message);
    if (!result.options.empty()) json.member("options", result.options);
    if (!result.call.empty()) json.member("call", result.call);
    if (!result.command.empty()) json.member("command", result.command);
    if (!result.link.empty()) json.member("link", result.link);
  });
}

}  // namespace spillway::shell
