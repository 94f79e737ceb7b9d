#include "shell/discovery/enclosure.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/base/markup.h"
#include "core/base/text.h"
#include "core/base/typography.h"
#include "core/base/utf8.h"
#include "core/base/words.h"
#include "core/share/link.h"
#include "core/share/link_coding.h"
#include "core/share/link_search.h"

namespace spillway::shell {
namespace {

void skipPast(std::string_view& text, std::string_view end) {
  const size_t place = text.find(end);
  text.remove_prefix(place == std::string_view::npos ? text.size() : place + end.size());
}

bool startsWithTag(std::string_view html) {
  return html.size() > 1 && html[0] == '<' && (isLetterOrDigit(html[1]) || html[1] == '/' || html[1] == '!');
}

std::string_view takeTag(std::string_view& html) {
  static constexpr std::array<std::string_view, 8> kBreaks = {"br", "p", "/p", "div", "/div", "pre", "/pre", "li"};
  const std::string_view name = html.substr(1, html.find_first_of(" \t\r\n/>", 2) - 1);
  skipPast(html, name.starts_with("!--") ? "-->" : ">");
  for (const std::string_view unseen : {"style", "script", "title"}) {
    if (equalsIgnoringCase(name, unseen)) skipPast(html, fmt::format("</{}>", name));
  }
  return findWord(name, kBreaks) ? "\n" : "";
}

/// Such as `data count: i32 = 0`, which has no braces. A sentence may start with the same word.
bool declaresOnOneLine(std::string_view line) {
  if (line.starts_with("extern func ")) return true;
  if (!line.starts_with("data ") && !line.starts_with("const ")) return false;
  const std::string_view named = trimmed(line.substr(line.find(' ')));
  const std::string_view rest = trimmed(named.substr(std::min(named.find_first_of(" :="), named.size())));
  return rest.size() > 1 && (rest.starts_with(':') || rest.starts_with('='));
}

bool opensItem(std::string_view line) {
  const bool isClass = line.starts_with("class ") && line.find(' ') == line.rfind(' ');
  return !line.starts_with('>') && !isCommentLine(line) &&
         (isClass || declaresOnOneLine(line) || looksLikeProgram(line) || line.find('{') != std::string_view::npos);
}

bool closesItem(std::string_view line) {
  return !line.starts_with('>') && !isCommentLine(line) &&
         (line.find('}') != std::string_view::npos || declaresOnOneLine(line) || line == "]");
}

}  // namespace

std::string textOfPage(std::string_view html) {
  std::string text;
  while (!html.empty()) {
    if (startsWithTag(html)) {
      text += takeTag(html);
    } else if (const std::optional<Character> entity = firstEntity(html)) {
      appendUtf8(text, isTypesetSpace(entity->code) ? ' ' : entity->code);
      html.remove_prefix(entity->length);
    } else {
      text += html.front();
      html.remove_prefix(1);
    }
  }
  return text;
}

std::optional<std::string> findEnclosedProgram(std::string_view message) {
  std::vector<std::string_view> lines = linesOf(message);
  for (std::string_view& line : lines) line = trimmed(line);
  const auto first = std::find_if(lines.begin(), lines.end(), opensItem);
  auto end = std::find_if(lines.rbegin(), lines.rend(), closesItem).base();
  if (end <= first) return std::nullopt;
  // A last function that was never closed is a mistake in the program, and no signature.
  if (std::any_of(end, lines.end(), opensItem)) end = lines.end();
  std::string program(first - lines.begin(), '\n');
  for (auto line = first; line != end; ++line) program.append(*line).push_back('\n');
  return looksLikeProgram(program) ? std::optional(std::move(program)) : std::nullopt;
}

bool hasExcerpt(std::string source, std::string excerpt) {
  const auto isSpace = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  std::erase_if(source, isSpace);
  std::erase_if(excerpt, isSpace);
  return source.find(excerpt) != std::string::npos;
}

}  // namespace spillway::shell
