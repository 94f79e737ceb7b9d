#include "shell/fuzz/shrinker.h"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/front/sir/lexer.h"

namespace spillway::fuzz {
namespace {

using Lines = std::vector<std::string>;
using sir::Token;
using sir::TokenKind;

std::vector<Token> tokensOf(std::string_view line) {
  std::vector<Token> tokens;
  sir::Lexer lexer(line);
  for (Token token = lexer.next(); token.kind != TokenKind::End; token = lexer.next()) tokens.push_back(token);
  return tokens;
}

std::string replaced(std::string line, size_t from, size_t to, std::string_view with) {
  return line.replace(from, to - from, with);
}

/// Without comments or blank lines, and indented as the rest of the shrinker expects: only statements are.
Lines tidied(const Lines& lines) {
  Lines tidy;
  int depth = 0;
  for (const std::string& line : lines) {
    std::vector<Token> tokens = tokensOf(line);
    std::erase_if(tokens,
                  [](const Token& each) { return each.kind == TokenKind::Comment || each.kind == TokenKind::LineEnd; });
    if (tokens.empty()) continue;
    const std::string code = line.substr(tokens[0].span.offset, tokens.back().span.end() - tokens[0].span.offset);
    const bool isStatement = depth > 0 && code != "}" && !code.ends_with(':');
    tidy.push_back(isStatement ? "  " + code : code);
    for (const Token& token : tokens) depth += token.span.of(line) == "{" ? 1 : token.span.of(line) == "}" ? -1 : 0;
  }
  return tidy;
}

/// The line with a literal, or one of the operand's own names, in place of each nested operand.
void addShallowerOperands(const std::string& line, const std::vector<Token>& tokens, Lines& simpler) {
  std::vector<size_t> open;
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].span.of(line) == "(") open.push_back(i);
    if (tokens[i].span.of(line) != ")" || open.empty()) continue;
    const size_t first = open.back();
    open.pop_back();
    const uint32_t start = tokens[first].span.offset;
    const bool holdsArguments = first == 0 || (tokens[first - 1].kind == TokenKind::Name && line[start - 1] != ' ');
    if (holdsArguments) continue;
    for (const char* literal : {"1", "0"}) simpler.push_back(replaced(line, start, tokens[i].span.end(), literal));
    for (size_t inner = first + 2; inner < i; ++inner) {
      if (tokens[inner].kind == TokenKind::Name)
        simpler.push_back(replaced(line, start, tokens[i].span.end(), tokens[inner].span.of(line)));
    }
  }
}

/// The line without one item of a list, for each item: an operand, an argument, a parameter, an option.
void addShorterLists(const std::string& line, Lines& simpler) {
  for (size_t start = line.find_first_of(" ("); start != std::string::npos;
       start = line.find_first_of(" (", start + 1)) {
    const size_t end = std::min(line.find_first_of(line.starts_with("options") ? " " : ",)", start + 1), line.size());
    const bool isLast = end == line.size() || line[end] != ',';
    if (end > start + 1)
      simpler.push_back(isLast ? replaced(line, start > 0 && line[start - 1] == ',' ? start - 1 : start + 1, end, "")
                               : replaced(line, start + 1, std::min(end + 2, line.size()), ""));
  }
}

/// Other lines that might do in a line's place. Each is shorter or names fewer things, so that shrinking ends.
Lines simplerThan(const std::string& line) {
  Lines simpler;
  const std::vector<Token> tokens = tokensOf(line);
  const size_t equals = line.find(" = ");
  const bool branches = line.starts_with("  br ") || line.starts_with("  switch ");
  for (const Token& token : tokens) {
    const bool isOperand = token.kind == TokenKind::Name &&
                           token.span.offset > (equals == std::string::npos ? tokens[0].span.offset : equals);
    if (!isOperand || !line.starts_with(' ')) continue;
    const std::string_view word = token.span.of(line);
    if (branches) simpler.push_back(fmt::format("  jump {}", word));
    if (equals != std::string::npos && line.size() > equals + 3 + word.size())
      simpler.push_back(replaced(line, equals + 3, line.size(), word));
    for (const char* literal : {"1", "0"})
      simpler.push_back(replaced(line, token.span.offset, token.span.end(), literal));
  }
  if (equals != std::string::npos && line.size() > equals + 4)
    simpler.insert(simpler.begin(), replaced(line, equals + 3, line.size(), "1"));
  addShallowerOperands(line, tokens, simpler);
  addShorterLists(line, simpler);
  return simpler;
}

class Shrinker {
 public:
  Shrinker(const std::string& program, const std::function<bool(const std::string&)>& stillFails)
      : stillFails_(stillFails) {
    for (const std::string_view line : linesOf(program)) lines_.emplace_back(line);
  }

  std::string run() {
    tryInstead(tidied(lines_));
    for (bool hasShrunk = true; hasShrunk;) {
      const Lines before = lines_;
      removeFunctions();
      for (size_t length = lines_.size() / 2; length > 0; length -= (length + 2) / 3) removeRuns(length);
      simplifyLines();
      removeParameters();
      hasShrunk = lines_ != before;
    }
    return textOf(lines_);
  }

 private:
  static std::string textOf(const Lines& lines) { return fmt::format("{}\n", fmt::join(lines, "\n")); }

  bool tryInstead(Lines candidate) {
    if (candidate == lines_ || !stillFails_(textOf(candidate))) return false;
    lines_ = std::move(candidate);
    return true;
  }

  bool tryWithout(size_t first, size_t end) {
    Lines candidate = lines_;
    candidate.erase(candidate.begin() + static_cast<ptrdiff_t>(first), candidate.begin() + static_cast<ptrdiff_t>(end));
    return tryInstead(std::move(candidate));
  }

  void removeFunctions() {
    for (size_t first = lines_.size(); first-- > 0;) {
      if (!lines_[first].starts_with("func ")) continue;
      const auto brace = std::find(lines_.begin() + static_cast<ptrdiff_t>(first), lines_.end(), "}");
      if (brace != lines_.end()) tryWithout(first, brace - lines_.begin() + 1);
    }
  }

  // From the end, since a line can go only after those that use it.
  void removeRuns(size_t length) {
    for (size_t end = lines_.size(); end >= length;) end -= tryWithout(end - length, end) ? length : (length + 1) / 2;
  }

  void simplifyLines() {
    for (size_t i = lines_.size(); i-- > 0;) {
      for (std::string& simpler : simplerThan(lines_[i])) {
        Lines candidate = lines_;
        candidate[i] = std::move(simpler);
        if (tryInstead(std::move(candidate))) break;
      }
    }
  }

  // A parameter of a function or a label has to go together with its argument wherever that is passed.
  void removeParameters() {
    for (size_t i = 0; i < lines_.size(); ++i) {
      const size_t bracket = lines_[i].find('(');
      if (bracket == std::string::npos || lines_[i].starts_with(' ') || lines_[i].starts_with("test ")) continue;
      const size_t start = lines_[i].starts_with("func ") ? std::string_view("func ").size() : 0;
      const std::string name = lines_[i].substr(start, bracket - start);
      for (size_t index = std::count(lines_[i].begin(), lines_[i].end(), ',') + 1; index-- > 0;) {
        Lines candidate = lines_;
        for (std::string& line : candidate) line = withoutArgument(line, name, index);
        tryInstead(std::move(candidate));
      }
    }
  }

  static std::string withoutArgument(const std::string& line, std::string_view name, size_t index) {
    std::string kept;
    std::string_view previous;
    bool isInList = false;
    size_t position = 0;
    int depth = 0;
    size_t copied = 0;
    for (const Token& token : tokensOf(line)) {
      const std::string_view word = token.span.of(line);
      if (word == ")" && depth == 0) isInList = false;
      if (isInList) depth += word == "[" || word == "(" ? 1 : word == "]" || word == ")" ? -1 : 0;
      const bool separates = isInList && word == "," && depth == 0;
      if (separates) ++position;
      // The first takes the comma after it along, and any other the comma before it.
      const bool goes = (isInList && position == index) || (separates && index == 0 && position == 1);
      if (!goes) kept += line.substr(copied, token.span.end() - copied);
      copied = token.span.end();
      if (word == "(" && previous == name && !isInList) {
        isInList = true;
        position = 0;
      }
      previous = word;
    }
    return kept;
  }

  const std::function<bool(const std::string&)>& stillFails_;
  Lines lines_;
};

}  // namespace

std::string shrink(const std::string& program, const std::function<bool(const std::string&)>& stillFails) {
  return Shrinker(program, stillFails).run();
}

std::string withOnlyTest(const std::string& program, const std::string& test) {
  if (test.empty()) return program;
  std::string text;
  for (const std::string_view line : linesOf(program)) {
    if (!line.starts_with("test ")) text += fmt::format("{}\n", line);
  }
  return text + test + '\n';
}

}  // namespace spillway::fuzz
