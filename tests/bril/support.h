#pragma once

#include <memory>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/engines/call_text.h"
#include "core/front/compile.h"
#include "tests/support/compile.h"

namespace spillway::bril {

using Compiled = std::shared_ptr<const front::CompiledSource>;

inline Compiled compileBril(const std::string& text, const std::string& setting = "opt=1") {
  return front::compile(oneFile(text, Language::Bril), {{*program::parseOverride(setting)}, true});
}

/// Each as "line:column: message".
inline std::vector<std::string> messagesOf(const std::string& text) {
  const Compiled compiled = compileBril(text);
  std::vector<std::string> messages;
  for (const Diagnostic& each : compiled->diagnostics()) {
    messages.push_back(fmt::format("{}:{}: {}{}", each.line.number(), each.column,
                                   each.severity == Severity::Warning ? "warning: " : "", each.message));
  }
  return messages;
}

inline Outcome outcomeOf(const Compiled& compiled, Engine engine, const std::string& callText = "main()") {
  if (!compiled->ok()) return Outcome::fault(compiled->firstError().message);
  const Result<Call> call = parseCallText(*compiled, callText);
  return call ? testing_support::runToEnd(engine, compiled, *call) : Outcome::fault(call.error());
}

/// What the interpreter prints. It fails the test unless the call returns, and prints the same on each machine.
inline std::string outputOf(const std::string& text, const std::string& call = "main()") {
  const Outcome reference = outcomeOf(compileBril(text), Engine::Interpreter, call);
  EXPECT_EQ(reference.status, Status::Returned) << reference.message << "\n" << text;
  for (const char* setting : {"opt=0", "opt=1", "opt=2"}) {
    const Compiled compiled = compileBril(text, setting);
    for (const Engine engine : {Engine::Stepper, Engine::Native}) {
      const Outcome outcome = outcomeOf(compiled, engine, call);
      if (outcome.status == Status::Skipped) continue;
      EXPECT_EQ(outcome.status, Status::Returned) << outcome.message;
      EXPECT_EQ(outcome.output, reference.output) << nameOf(engine) << " with " << setting << "\n" << text;
    }
  }
  return reference.output;
}

/// Its first instruction is on line 2.
inline std::string inMain(const std::string& body) { return "@main {\n" + body + "\n}\n"; }

}  // namespace spillway::bril
