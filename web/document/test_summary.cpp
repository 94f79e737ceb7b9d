#include "web/document/test_summary.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/base/diagnostic.h"

namespace spillway::web {

TestSummary summaryOf(const Document& document) {
  using enum TestSummary::Is;
  const std::vector<Diagnostic>& diagnostics = document.compilation()->diagnostics();
  const size_t errors = std::count_if(diagnostics.begin(), diagnostics.end(),
                                      [](const Diagnostic& each) { return each.severity == Severity::Error; });
  if (document.hasErrors()) return {Errors, counted(errors, "error")};

  const TestResults& tests = document.tests();
  if (tests.isRunning()) return {Running, "running"};
  if (const size_t failed = tests.count(Verdict::Is::Failed)) return {Failed, fmt::format("{} failed", failed)};
  if (const size_t skipped = tests.count(Verdict::Is::Skipped)) return {Skipped, fmt::format("{} skipped", skipped)};
  if (const size_t passed = tests.count(Verdict::Is::Passed)) return {Passed, fmt::format("{} passed", passed)};
  return {None, "no tests"};
}

std::string_view nameOf(TestSummary::Is summary) {
  constexpr std::array<std::string_view, 6> kNames = {"errors", "running", "failed", "skipped", "passed", "none"};
  return kNames[static_cast<size_t>(summary)];
}

std::string_view detailOf(const ClaimResult& claim) {
  if (!claim.verdict) return {};
  if (claim.verdict->is != Verdict::Is::Passed) return claim.verdict->message;
  const claims::Test* test = claim.test;
  return test && ((!test->result && !test->output) || test->tolerance) ? claim.ending : std::string_view();
}

}  // namespace spillway::web
