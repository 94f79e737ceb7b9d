#include "core/front/sir/pasted_text.h"

#include <array>
#include <utility>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/front/sir/lexer.h"
#include "core/front/sir/synonyms.h"

namespace spillway::sir {
namespace {

/// The first three tokens of a line that has any. One that it lacks is empty.
using Opening = std::array<Span, 3>;

/// The first mistake that `look` finds, which is given each line's opening in turn.
template <class Look>
std::optional<Mistake> searchOpenings(std::string_view text, Look look) {
  Lexer lexer(text);
  Opening opening{};
  size_t count = 0;
  for (Token token = lexer.next();; token = lexer.next()) {
    if (token.kind != TokenKind::LineEnd && token.kind != TokenKind::End) {
      if (token.kind != TokenKind::Comment && count < opening.size()) opening[count++] = token.span;
      continue;
    }
    if (std::exchange(count, 0) > 0) {
      if (std::optional<Mistake> mistake = look(std::exchange(opening, {}))) return mistake;
    }
    if (token.kind == TokenKind::End) return std::nullopt;
  }
}

std::optional<Mistake> findFence(std::string_view text) {
  return searchOpenings(text, [&](const Opening& opening) -> std::optional<Mistake> {
    const Span mark = {opening[0].offset, 3};
    if (mark.of(text) != "```" && mark.of(text) != "~~~") return std::nullopt;
    return Mistake{mark, inQuotes(mark.of(text)) + " is a Markdown fence, and no part of the program",
                   "keep only the lines between the fences"};
  });
}

// A list that wraps has a comma after its number, and one of LLVM's labels only a colon.
std::optional<uint64_t> lineNumberOf(const Opening& opening, std::string_view text) {
  const std::string_view next = opening[1].of(text);
  if (next == "," || next == "]" || (next == ":" && opening[2].length == 0)) return std::nullopt;
  const std::string_view first = opening[0].of(text);
  return numberIn(first.substr(0, first.find_first_not_of("0123456789")));
}

std::optional<Mistake> findLineNumbers(std::string_view text) {
  std::optional<Span> first;
  uint64_t last = 0;
  return searchOpenings(text, [&](const Opening& opening) -> std::optional<Mistake> {
    const std::optional<uint64_t> number = lineNumberOf(opening, text);
    if (!number) return std::nullopt;
    if (first && *number > last)
      return Mistake{*first, "line numbers were pasted with the program",
                     "delete the number at the start of each line"};
    first = opening[0];
    last = *number;
    return std::nullopt;
  });
}

std::optional<Mistake> findMargin(std::string_view text) {
  std::optional<Span> first;
  return searchOpenings(text, [&](const Opening& opening) -> std::optional<Mistake> {
    const std::string_view mark = opening[0].of(text);
    const bool isIncrement = opening[1].of(text) == mark && mark != ">";
    if ((mark != ">" && mark != "+" && mark != "-") || isIncrement) return std::nullopt;
    if (!first) {
      first = opening[0];
      return std::nullopt;
    }
    return Mistake{*first,
                   fmt::format("the marks of {} were pasted with the program", mark == ">" ? "a quotation" : "a diff"),
                   fmt::format("delete the {} at the start of each line", inQuotes(first->of(text)))};
  });
}

std::optional<Mistake> findColourCode(std::string_view text) {
  Lexer lexer(text);
  for (Token token = lexer.next(); token.kind != TokenKind::End; token = lexer.next()) {
    if (!text.substr(token.span.offset).starts_with("\x1b[")) continue;
    return Mistake{token.span, "a terminal's colour codes were saved with the program",
                   "save it again without colours"};
  }
  return std::nullopt;
}

std::optional<Mistake> findBlockComment(std::string_view text) {
  Lexer lexer(text);
  for (Token token = lexer.next(); token.kind != TokenKind::End; token = lexer.next()) {
    for (const std::string_view opener : {"/*", R"(""")", "'''"}) {
      if (!text.substr(token.span.offset).starts_with(opener)) continue;
      return Mistake{{token.span.offset, static_cast<uint32_t>(opener.size())},
                     fmt::format("there are no {} comments", opener),
                     "a comment starts with ';', '#' or '//', and ends with its line"};
    }
  }
  return std::nullopt;
}

std::string_view languageOf(const Opening& opening, std::string_view text) {
  static constexpr std::pair<std::string_view, std::string_view> kSigns[] = {
      {"def", "Python"},          {"fn", "Rust"},         {"pub", "Rust"},
      {"define", "LLVM IR"},      {"declare", "LLVM IR"}, {"public", "Java"},
      {"function", "JavaScript"}, {"void", "C"},          {"static", "C"},
      {"typedef", "C"},           {".globl", "assembly"}, {".text", "assembly"},
      {"section", "assembly"},    {"mov", "assembly"},    {"movl", "assembly"},
      {"movq", "assembly"}};
  const std::string_view first = opening[0].of(text);
  const std::string_view second = opening[1].of(text);
  if (second == "=" || second == ":") return "";
  if (first == "(" && (second == "module" || second == "func")) return "WebAssembly";
  for (const auto& [sign, language] : kSigns) {
    if (first == sign) return language;
  }
  return typeMeantBy(first) && !second.empty() ? "C" : "";
}

}  // namespace

std::optional<Mistake> findWrapping(std::string_view text) {
  for (const auto find : {findColourCode, findFence, findLineNumbers, findMargin, findBlockComment}) {
    if (std::optional<Mistake> mistake = find(text)) return mistake;
  }
  return std::nullopt;
}

std::optional<Mistake> findOtherLanguage(std::string_view text) {
  Span place;
  std::string_view language;
  bool hasFunc = false;
  searchOpenings(text, [&](const Opening& opening) -> std::optional<Mistake> {
    const bool isGo = opening[0].of(text) == "package" && opening[1].of(text) == "main";
    hasFunc = hasFunc || equalsIgnoringCase(opening[0].of(text), "func");
    if (language.empty() && !hasFunc) {
      language = isGo ? "Go" : languageOf(opening, text);
      place = opening[0];
    }
    return std::nullopt;
  });
  if (language.empty() || (hasFunc && language != "Go")) return std::nullopt;
  return Mistake{place, fmt::format("this looks like {}, but Spillway compiles its own IR", language),
                 "a function starts like 'func f(a: i32, b: i32) -> i32 {', and has one instruction to a line, such as "
                 "'c = add a, b' or 'ret c'"};
}

bool recognises(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = trimmed(takeLine(text));
    if (line.starts_with("func ") && line.find('{', line.find('(')) != std::string_view::npos) return true;
  }
  return false;
}

}  // namespace spillway::sir
