#include "shell/reduce/symptom.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <functional>
#include <memory>
#include <vector>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/front/compile.h"
#include "shell/fuzz/comparison.h"
#include "shell/fuzz/isolation.h"
#include "shell/judging/examiner.h"
#include "shell/system/deadline.h"
#include "shell/system/packing.h"

namespace spillway::shell {
namespace {

using Is = Symptom::Is;
using ClaimFilter = std::function<bool(const claims::Claim&)>;

class Diagnosis {
 public:
  Diagnosis(const Sources& sources, double timeoutSeconds)
      : conditions_{.compiler = {.verify = true}, .timeoutSeconds = timeoutSeconds}, examiner_(conditions_) {
    examiner_.allowFor(sources);
    compilation_ = front::compile(sources, conditions_.compiler);
  }

  Symptom findAny() {
    if (!compilation_->ok()) return findDiagnostic(compilation_->firstError().message);
    const Symptom disagreement = compareEngines();
    if (disagreement.is == Is::Disagreement) return disagreement;
    const Symptom claim = findFailingClaim([](const claims::Claim&) { return true; });
    return claim.is == Is::None ? disagreement : claim;
  }

  Symptom findDiagnostic(const std::string& words) const {
    Symptom symptom = {.subject = words};
    for (const Diagnostic& each : compilation_->diagnostics()) {
      if (each.severity == Severity::Error) symptom.detail += each.message + '\n';
      if (symptom.is != Is::None || each.message.find(words) == std::string::npos) continue;
      symptom.is = Is::Diagnostic;
      symptom.description = each.message;
    }
    return symptom;
  }

  Symptom compareEngines() const {
    // Each test may take its time on one engine, and ten times that on two.
    const auto testCount = static_cast<double>(compilation_->claims().tests.size());
    deadline::extend(21 * testCount * conditions_.timeoutSeconds + limits::kRunSeconds);
    Engines engines;
    const fuzz::Comparison comparison = fuzz::compareEngines(compilation_, engines, conditions_.timeoutSeconds);
    if (comparison.disagreement.empty()) return {};
    return {.is = comparison.isOfTrace ? Is::Trace : Is::Disagreement,
            .description = comparison.disagreement,
            .test = comparison.test};
  }

  Symptom findFailingClaim(const ClaimFilter& isMeant) {
    for (const claims::Test& test : compilation_->claims().tests) {
      Symptom symptom = isMeant(test) ? examine(test) : Symptom();
      if (symptom.is != Is::None) return symptom;
    }
    // Unlike a wrong result, a wrong measure or listing need not stay just as it was.
    for (const claims::Expectation& expectation : compilation_->claims().expectations) {
      const Verdict verdict = isMeant(expectation) ? examiner_.check(*compilation_, expectation).verdict : Verdict();
      if (verdict.is == Verdict::Is::Failed) return failureOf(expectation, verdict, "");
    }
    return {};
  }

 private:
  static Symptom failureOf(const claims::Claim& claim, const Verdict& verdict, std::string detail) {
    return {.is = Is::Claim,
            .description = fmt::format("{}: {}", claim.title, verdict.message),
            .subject = claim.text,
            .detail = std::move(detail)};
  }

  // The engines before the first that fails must go on passing. Those after it no longer matter.
  Symptom examine(const claims::Test& test) {
    Examination exam(compilation_, test, conditions_.rules);
    while (exam.nextEngine()) {
      const Attempt& attempt = examiner_.advance(exam, conditions_.timeoutSeconds);
      if (attempt.verdict.is != Verdict::Is::Failed) continue;
      return failureOf(test, exam.verdict(), fmt::format("{}: {}", nameOf(attempt.engine), attempt.verdict.message));
    }
    return {};
  }

  Conditions conditions_;
  Examiner examiner_;
  std::shared_ptr<const front::CompiledSource> compilation_;
};

Symptom diagnoseApart(const Sources& sources, double timeoutSeconds, const std::function<Symptom(Diagnosis&)>& find) {
  const auto start = std::chrono::steady_clock::now();
  const fuzz::Isolated isolated = fuzz::runIsolated([&] {
    Diagnosis diagnosis(sources, timeoutSeconds);
    const Symptom found = find(diagnosis);
    Packer packer;
    Symptom::transfer(packer, found);
    return packer.bytes;
  });
  Symptom symptom = {.is = Is::Crash, .description = isolated.mishap()};
  Unpacker unpacker{isolated.answer.bytes};
  if (symptom.description.empty()) Symptom::transfer(unpacker, symptom);
  symptom.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return symptom;
}

bool hasNoNewLine(const std::string& text, const std::string& before) {
  const std::vector<std::string_view> lines = linesOf(text);
  const std::vector<std::string_view> known = linesOf(before);
  return std::all_of(lines.begin(), lines.end(),
                     [&](std::string_view line) { return std::find(known.begin(), known.end(), line) != known.end(); });
}

/// A message may say on which line something happened, and lines move.
std::string withoutLineNumbers(std::string message) {
  constexpr std::string_view kWord = "line ";
  for (size_t at = message.find(kWord); at != std::string::npos; at = message.find(kWord, at + 1)) {
    const size_t number = at + kWord.size();
    message.erase(number, message.find_first_not_of("0123456789", number) - number);
  }
  return message;
}

bool isLike(const Symptom& found, const Symptom& known) {
  if (found.is != known.is) return false;
  if (known.is == Is::Crash) return fuzz::isSameMishap(found.description, known.description);
  if (known.is == Is::Trace) return fuzz::isSameTraceFault(found.description, known.description);
  if (known.is == Is::Diagnostic) return hasNoNewLine(found.detail, known.detail);
  return withoutLineNumbers(found.detail) == withoutLineNumbers(known.detail);
}

}  // namespace

std::string_view nameOf(Symptom::Is kind) {
  constexpr std::array<std::string_view, 6> kNames = {"none", "diagnostic", "crash", "disagreement", "claim", "trace"};
  return kNames[static_cast<size_t>(kind)];
}

Symptom findSymptom(const Sources& sources, const Complaint& complaint) {
  return diagnoseApart(sources, complaint.timeoutSeconds, [&](Diagnosis& diagnosis) {
    if (complaint.message) return diagnosis.findDiagnostic(*complaint.message);
    if (!complaint.line) return diagnosis.findAny();
    return diagnosis.findFailingClaim([&](const claims::Claim& claim) { return claim.line == *complaint.line; });
  });
}

std::optional<Symptom> findSymptomLike(const Symptom& known, const Sources& sources, double timeoutSeconds) {
  Symptom found = diagnoseApart(sources, timeoutSeconds, [&](Diagnosis& diagnosis) {
    if (known.is == Is::Diagnostic) return diagnosis.findDiagnostic(known.subject);
    if (known.is == Is::Crash) return diagnosis.findAny();
    if (known.is != Is::Claim) return diagnosis.compareEngines();
    return diagnosis.findFailingClaim([&](const claims::Claim& claim) { return claim.text == known.subject; });
  });
  return isLike(found, known) ? std::optional(std::move(found)) : std::nullopt;
}

}  // namespace spillway::shell
