#include "core/course/key.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/base/words.h"
#include "core/claims/verdict.h"
#include "core/front/sir/lexer.h"
#include "core/program/options.h"

namespace spillway::course {
namespace {

using sir::TokenKind;

std::vector<Key::Claim> claimsOf(const Compilation& compilation) {
  std::vector<Key::Claim> claims;
  const auto add = [&](const program::Claim& claim) {
    claims.push_back({claim.line, titleOf(compilation, claim), std::string(claim.span.of(compilation.text()))});
  };
  for (const program::Test& test : compilation.program().tests) add(test);
  for (const program::Expectation& expectation : compilation.program().expectations) add(expectation);
  std::stable_sort(claims.begin(), claims.end(), [](const auto& a, const auto& b) { return a.line < b.line; });
  return claims;
}

/// Blanks the `options`, `test` and `expect` items. It goes by tokens, so that one with a mistake in it goes too.
std::string withoutOwnClaims(std::string_view submission) {
  static constexpr std::array<std::string_view, 3> kReplaced = {"options", "test", "expect"};
  std::string text(submission);
  sir::Lexer lexer(submission);
  int depth = 0;
  bool isAtItem = true;
  bool blanks = false;
  for (sir::Token token = lexer.next(); token.kind != TokenKind::End; token = lexer.next()) {
    const std::string_view word = token.span.of(submission);
    const bool endsLine = token.kind == TokenKind::LineEnd;
    blanks = !endsLine && (blanks || (isAtItem && findWord(word, kReplaced)));
    if (blanks) {
      text.replace(token.span.offset, token.span.length, token.span.length, ' ');
    } else if (word == "{" || word == "}") {
      depth += word == "{" ? 1 : -1;
    }
    isAtItem = depth <= 0 && (endsLine || word == "}");
  }
  return text;
}

std::string optionsLine(const Options& options) {
  std::string line = "options";
  for (const program::OptionInfo& option : program::optionTable())
    line += fmt::format(" {}={}", option.name, option.textIn(options));
  return line;
}

}  // namespace

Key::Key(const Compilation& compilation) : options_(compilation.options()), claims_(claimsOf(compilation)) {
  for (const program::Function& function : compilation.program().functions) functions_.emplace_back(function.name);
}

Key::Entry Key::enter(std::string_view submission, front::Settings settings) const {
  settings.keyFunctions = functions_;
  const std::string program = fmt::format("{} \n{}\n", withoutOwnClaims(submission), optionsLine(options_));
  Entry entry = {.firstClaimLine = static_cast<uint32_t>(linesOf(program).size() + 1),
                 .misfits = std::vector<std::string>(claims_.size())};
  // Only so many errors are reported at once, so it may take more than one round to find all that do not fit.
  for (bool foundMisfit = true; std::exchange(foundMisfit, false);) {
    std::string text = program;
    for (size_t i = 0; i < claims_.size(); ++i) text += (entry.misfits[i].empty() ? claims_[i].text : "") + '\n';
    entry.compilation = front::compile(std::move(text), settings);
    for (const Diagnostic& diagnostic : entry.compilation->diagnostics()) {
      if (diagnostic.severity != Severity::Error) continue;
      const size_t index = diagnostic.line - entry.firstClaimLine;
      if (diagnostic.line < entry.firstClaimLine || index >= claims_.size() || !entry.misfits[index].empty()) continue;
      entry.misfits[index] = diagnostic.message;
      foundMisfit = true;
    }
  }
  return entry;
}

std::optional<std::string> Key::findDeparture(const Compilation& attempt) const {
  for (const program::OptionInfo& option : program::optionTable()) {
    if (option.get(attempt.options()) != option.get(options_))
      return fmt::format("set {} back to {}", option.name, option.textIn(options_));
  }
  const std::vector<Claim> present = claimsOf(attempt);
  for (const Claim& claim : claims_) {
    if (std::none_of(present.begin(), present.end(), [&](const Claim& each) { return each.text == claim.text; }))
      return "bring back the line " + inQuotes(claim.text);
  }
  return std::nullopt;
}

}  // namespace spillway::course
