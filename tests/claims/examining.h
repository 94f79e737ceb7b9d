#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/claims/examination.h"
#include "tests/support/compile.h"

namespace spillway::testing_support {

/// Takes a test through the interpreter and the stepper.
inline Examination examine(const std::shared_ptr<const Compilation>& compilation, const claims::Test& test) {
  Examination exam(compilation, test, {.hasCpu = false});
  while (const std::optional<Engine> engine = exam.nextEngine()) {
    const claims::Errand& errand = exam.errand();
    exam.record(runToEnd(*engine, errand.compilation, errand.call));
  }
  return exam;
}

/// Of a text's one claim: "passed", why it has not, or the text's errors.
inline std::string verdictOn(const std::string& text) {
  const std::shared_ptr<const front::CompiledSource> compiled = front::compile(text);
  if (!compiled->ok()) return "error: " + compiled->firstError().message;
  const claims::Claims& all = compiled->claims();
  const Verdict verdict =
      all.tests.empty() ? judge(*compiled, all.expectations.at(0), text) : examine(compiled, all.tests[0]).verdict();
  if (verdict.is == Verdict::Is::Passed) return "passed";
  return verdict.is == Verdict::Is::Failed ? verdict.message : "skipped: " + verdict.message;
}

}  // namespace spillway::testing_support
