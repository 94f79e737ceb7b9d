#include "tests/support/compile.h"

#include <fstream>
#include <sstream>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "core/front/compile.h"
#include "shell/engines/engines.h"

namespace spillway::testing_support {

std::shared_ptr<const front::CompiledSource> compile(const std::string& text) {
  std::shared_ptr<const front::CompiledSource> compilation = front::compile(text, {.verify = true});
  for (const Diagnostic& diagnostic : compilation->diagnostics()) {
    ADD_FAILURE() << diagnostic.line.number() << ":" << diagnostic.column << ": " << diagnostic.message << "\n" << text;
  }
  return compilation;
}

std::vector<std::string> diagnosticsOf(const std::string& text) {
  const auto compilation = front::compile(text, {.verify = true});
  std::vector<std::string> messages;
  for (const Diagnostic& diagnostic : compilation->diagnostics()) {
    messages.push_back(fmt::format("{}:{}: {}", diagnostic.line.number(), diagnostic.column, diagnostic.message));
  }
  return messages;
}

inspect::FunctionReport reportOnLast(const std::string& text) {
  const std::shared_ptr<const Compilation> compilation = compile(text);
  return compilation->ok() ? inspect::reportOn(*compilation, compilation->functionsToShow().back())
                           : inspect::FunctionReport();
}

std::vector<std::string> listingOf(const std::string& text) {
  std::vector<std::string> listing;
  for (inspect::InstructionReport& instruction : reportOnLast(text).instructions)
    listing.push_back(std::move(instruction.text));
  return listing;
}

Outcome runToEnd(Engine engine, const std::shared_ptr<const Compilation>& compilation, const Call& call) {
  constexpr double kPatience = 120;
  static shell::Engines engines;
  return engines.run(engine, compilation, call, kPatience);
}

std::string behaviourOf(Engine engine, const std::shared_ptr<const Compilation>& compilation, const Call& call) {
  const Outcome outcome = runToEnd(engine, compilation, call);
  return describe(*compilation, call, outcome) + "\n" + outcome.output;
}

std::string readProjectFile(const std::string& path) {
  const std::ifstream file(std::string(SPILLWAY_SOURCE_DIR) + "/" + path, std::ios::binary);
  EXPECT_TRUE(file.good()) << path;
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

}  // namespace spillway::testing_support
