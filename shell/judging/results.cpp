#include "shell/judging/results.h"

#include <utility>

#include <fmt/format.h>

#include "shell/system/packing.h"

namespace spillway::shell {
namespace {

template <class Archive, class FindingsOrConst>
void transfer(Archive& archive, FindingsOrConst& findings) {
  archive.value(findings.status);
  archive.values(findings.complaints);
  archive.values(findings.newSnapshot);
  auto& advice = findings.advice;
  for (auto* text : {&advice.whyUnread, &advice.error, &advice.call, &advice.link}) archive.values(*text);
  archive.value(advice.opensAtCall);
  archive.value(advice.isFromHiddenClaim);
  archive.length(findings.results);
  for (auto& result : findings.results) {
    archive.value(result.line);
    archive.value(result.verdict.is);
    archive.value(result.status);
    archive.value(result.seconds);
    archive.value(result.isUndecided);
    for (auto* text : {&result.file, &result.title, &result.engine, &result.verdict.message, &result.options,
                       &result.ending, &result.call, &result.command, &result.link})
      archive.values(*text);
  }
}

}  // namespace

std::string Findings::packed() const {
  Packer packer;
  transfer(packer, *this);
  return std::move(packer.bytes);
}

Findings Findings::unpacked(std::string_view bytes) {
  Findings findings;
  Unpacker unpacker{bytes};
  transfer(unpacker, findings);
  return findings;
}

Tally Tally::of(std::span<const TestResult> results) {
  Tally tally;
  tally.add(results);
  return tally;
}

void Tally::add(std::span<const TestResult> results) {
  for (const TestResult& result : results) {
    if (result.verdict.is == Verdict::Is::Passed) ++passed;
    if (result.verdict.is == Verdict::Is::Failed) ++failed;
    if (result.verdict.is == Verdict::Is::Skipped) ++skipped;
  }
}

std::string Tally::text() const { return fmt::format("{} passed, {} failed, {} skipped", passed, failed, skipped); }

std::span<const TestResult> takeClaim(std::span<const TestResult>& results) {
  size_t count = 1;
  while (count < results.size() && results[count].isSameClaimAs(results[0])) ++count;
  return std::exchange(results, results.subspan(count)).first(count);
}

}  // namespace spillway::shell
