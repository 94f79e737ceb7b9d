#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/text.h"
#include "core/engines/violations.h"
#include "tests/support/compile.h"

namespace spillway::convention {

using Compiled = std::shared_ptr<const front::CompiledSource>;

/// Intel's syntax in main.s, and perhaps a second file: of the IR if it starts with `func`, and else of assembly too.
inline Compiled assemble(const std::string& text, const std::string& other = "") {
  const std::string prefix = ".intel_syntax noprefix; ";
  Sources sources = oneFile(prefix + text + "\n", Language::Gas, "main.s");
  if (other.starts_with("func")) {
    sources.add({"other.sir", Language::Sir, other});
  } else if (!other.empty()) {
    sources.add({"other.s", Language::Gas, prefix + other + "\n"});
  }
  Compiled compiled = front::compile(std::move(sources), {.called = {"f"}});
  EXPECT_TRUE(compiled->ok()) << compiled->firstError().message << " on line " << compiled->firstError().line.number();
  return compiled;
}

/// Of `f()`, which a forged return address may send round for ever.
inline Outcome outcomeOf(const Compiled& compiled) {
  if (!compiled->ok()) return {};
  const std::unique_ptr<Run> run = Run::start(Engine::Stepper, compiled, *parseCall(*compiled, "f", {}));
  const std::optional<Outcome> outcome = run->advance(10'000);
  return outcome ? *outcome : run->abandon();
}

/// A call of `f` must break just the rules that comments such as `#! red_zone` name, each at its comment's line. Gives
/// the messages.
inline std::string expectMarked(const std::string& text, const std::string& other = "") {
  const Compiled compiled = assemble(text, other);
  std::vector<std::string> marked;
  for (const SourceFile& file : compiled->sources()) {
    const std::vector<std::string_view> lines = linesOf(file.text);
    for (size_t i = 0; i < lines.size(); ++i) {
      for (size_t at = 0; (at = lines[i].find("! ", at)) != std::string_view::npos;) {
        const std::string_view rest = lines[i].substr(at += 2);
        marked.push_back(fmt::format("{}:{} {}", file.name, i + 1, rest.substr(0, rest.find(' '))));
      }
    }
  }
  std::vector<std::string> found;
  std::string messages;
  for (const Violation& violation : outcomeOf(compiled).violations) {
    const Line line = lineOf(*compiled, violation);
    found.push_back(
        fmt::format("{}:{} {}", compiled->sources()[line.file()].name, line.number(), nameOf(violation.rule)));
    messages += messageFor(*compiled, violation) + "\n";
  }
  EXPECT_THAT(found, testing::UnorderedElementsAreArray(marked)) << text << "\n" << messages;
  return messages;
}

/// It must also return.
inline void expectNone(const std::string& text, const std::string& other = "") {
  expectMarked(text, other);
  const Outcome outcome = outcomeOf(assemble(text, other));
  EXPECT_EQ(outcome.status, Status::Returned) << text << "\n" << outcome.message;
}

inline const std::string kWin64 = "\n#: options abi=win64";

}  // namespace spillway::convention
