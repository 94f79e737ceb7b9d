#pragma once

#include <initializer_list>
#include <memory>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "core/claims/verdict.h"
#include "core/front/compile.h"
#include "tests/support/compile.h"

namespace spillway::assembled {

struct NamedText {
  std::string name;  // whose ending gives the language
  std::string text;
};

using Compiled = std::shared_ptr<const front::CompiledSource>;

inline Compiled attempt(std::initializer_list<NamedText> files, const front::Settings& settings = {}) {
  Sources sources;
  for (const NamedText& file : files) sources.add({file.name, *languageOfFile(file.name), file.text});
  return front::compile(sources, settings);
}

/// Each as "line: message", on a line of its own.
inline std::string errorsOf(const Compiled& compilation) {
  std::string text;
  for (const Diagnostic& each : compilation->diagnostics())
    text += fmt::format("{}: {}\n", each.line.number(), each.message);
  return text;
}

inline std::string errorsOf(std::initializer_list<NamedText> files) { return errorsOf(attempt(files)); }

/// The errors, or else what each claim that fails on the stepper or on the CPU has to say.
inline std::string failuresOf(const Compiled& compilation) {
  if (!compilation->ok()) return errorsOf(compilation);
  std::string text;
  const auto note = [&](const claims::Claim& claim, const Verdict& verdict) {
    if (verdict.is == Verdict::Is::Failed) text += fmt::format("{}: {}\n", claim.text, verdict.message);
  };
  for (const claims::Test& test : compilation->claims().tests) {
    for (const Engine engine : {Engine::Stepper, Engine::Native})
      note(test, judge(*compilation, test, engine, testing_support::runToEnd(engine, compilation, test.call)));
  }
  for (const claims::Expectation& each : compilation->claims().expectations) note(each, judge(*compilation, each));
  return text;
}

inline std::string failuresOf(std::initializer_list<NamedText> files) {
  const Compiled compilation = attempt(files);
  EXPECT_TRUE(!compilation->ok() || compilation->claims().tests.size() + compilation->claims().expectations.size() > 0);
  return failuresOf(compilation);
}

inline std::vector<std::string> functionsOf(const Compiled& compilation) {
  EXPECT_EQ(errorsOf(compilation), "");
  std::vector<std::string> names;
  for (const program::Function& function : compilation->program().functions) names.push_back(function.name);
  return names;
}

}  // namespace spillway::assembled
