#include "core/front/assembly/lexer.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/base/utf8.h"

namespace spillway::assembly {
namespace {

constexpr std::string_view kNoBreakSpace = "\xc2\xa0";
/// How far a demangled name is looked for, which keeps a very long line from taking quadratic time.
constexpr size_t kLongestDemangled = 4096;
constexpr size_t kLongestMisquoted = 100;

bool endsLine(char letter) { return letter == '\n' || letter == '\r'; }

std::string_view restOfLine(std::string_view rest) {
  return rest.substr(0, std::find_if(rest.begin(), rest.end(), endsLine) - rest.begin());
}

/// Compilers write a C name in UTF-8 as it is. Dashes and curly quotes, which slides are full of, start otherwise.
bool isForeignLetter(std::string_view rest) {
  return static_cast<uint8_t>(rest.front()) >= 0x80 && rest.front() != '\xe2' && !rest.starts_with(kNoBreakSpace);
}

size_t numberLength(std::string_view rest) {
  const bool isHexadecimal = rest.size() > 1 && asciiLower(rest[1]) == 'x';
  size_t length = 1;
  for (; length < rest.size(); ++length) {
    const char letter = rest[length];
    const bool isExponentsSign = (letter == '+' || letter == '-') && length + 1 < rest.size() &&
                                 isDigit(rest[length + 1]) &&
                                 asciiLower(rest[length - 1]) == (isHexadecimal ? 'p' : 'e');
    if (!isDigit(letter) && !isLetter(letter) && letter != '_' && letter != '.' && !isExponentsSign) break;
  }
  return length;
}

size_t signLength(std::string_view rest) {
  if (rest.starts_with(">>>") || rest.starts_with("<<<")) return 3;
  for (const std::string_view pair : {"<<", ">>", "<=", ">=", "==", "!=", "<>", "&&", "||", "^^", "//", "%%"}) {
    if (rest.front() == pair.front() && rest.starts_with(pair)) return 2;
  }
  return std::string_view(",:()[]{}+-*/%&|^~!<>=$@").find(rest.front()) == std::string_view::npos ? 0 : 1;
}

size_t characterLength(std::string_view line) {
  size_t length = 1;
  if (line.size() > 2 && line[1] == '\\') {
    length = 3;
    const bool isNumeric = isDigit(line[2]) || line[2] == 'x';
    while (isNumeric && length < line.size() && (isDigit(line[length]) || isLetter(line[length]))) ++length;
  } else if (line.size() > 1) {
    length += firstCharacter(line.substr(1)).length;
  }
  // Text in the wrong quotes is one token, so that it gets one message.
  size_t end = length;
  while (end < line.size() && (isLetter(line[end]) || isDigit(line[end]) || (end > length && line[end] == ' '))) ++end;
  if (end > length) end = std::min(line.find('\'', end), line.size());
  return end < line.size() && line[end] == '\'' ? end + 1 : end;
}

/// What a line has before its comment, if that could be a demangled name.
std::string_view possibleDemangled(std::string_view rest) {
  std::string_view line = restOfLine(rest.substr(0, kLongestDemangled));
  // `{lambda(int)#1}` has the sign of a comment in it.
  size_t hash = line.find('#');
  while (hash != std::string_view::npos && hash > 0 && line[hash - 1] == ')') hash = line.find('#', hash + 1);
  line = trimmed(line.substr(0, hash));
  return line.find_first_of("\";%") == std::string_view::npos && line.find("//") == std::string_view::npos &&
                 line.find("/*") == std::string_view::npos
             ? line
             : std::string_view();
}

bool hasLoneColon(std::string_view name) {
  for (size_t at = name.find(':'); at != std::string_view::npos; at = name.find(':', at + 2)) {
    if (!name.substr(at).starts_with("::") && !name.substr(0, at).ends_with("[abi")) return true;
  }
  return false;
}

size_t longestKnownPrefix(std::string_view rest, const DemangledNames& names) {
  rest = rest.substr(0, kLongestDemangled);
  for (auto after = names.upper_bound(rest); after != names.begin(); after = names.upper_bound(rest)) {
    const std::string_view name = *--after;
    if (rest.starts_with(name)) return name.size();
    rest = rest.substr(0, std::mismatch(rest.begin(), rest.end(), name.begin(), name.end()).first - rest.begin());
  }
  return 0;
}

}  // namespace

bool Token::isWord(std::string_view word) const { return is == Is::Name && equalsIgnoringCase(text, word); }

Token Lexer::next() {
  skipBlanks();
  const std::string_view rest = text_.substr(offset_);
  const Extent extent = rest.empty() ? Extent{Token::Is::End, 0} : measure(rest);
  const Token token{extent.is, rest.substr(0, extent.length), {offset_, static_cast<uint32_t>(extent.length)}};
  offset_ = token.span.end();
  expectsLoneName_ =
      startsLine_ && token.is == Token::Is::Name && isOneOf(token.text, "call callq jmp .local .globl .weak");
  startsLine_ = token.is == Token::Is::Break && token.text != ";";
  return token;
}

void Lexer::seek(uint32_t offset) {
  offset_ = offset;
  startsLine_ = offset == 0 || endsLine(text_[offset - 1]);
  expectsLoneName_ = false;
}

void Lexer::skipBlanks() {
  while (offset_ < text_.size()) {
    const char letter = text_[offset_];
    const std::string_view rest = text_.substr(offset_);
    if (letter == ' ' || letter == '\t' || letter == '\f') {
      ++offset_;
    } else if (letter == kNoBreakSpace.front() && rest.starts_with(kNoBreakSpace)) {
      offset_ += 2;
    } else if (letter == '\\' && dialect_ == Dialect::Nasm && rest.size() > 1 && endsLine(rest[1])) {
      offset_ += rest.starts_with("\\\r\n") ? 3 : 2;
    } else {
      return;
    }
  }
}

Lexer::Extent Lexer::measure(std::string_view rest) const {
  using Is = Token::Is;
  const char first = rest.front();
  if (endsLine(first)) return {Is::Break, rest.starts_with("\r\n") ? 2U : 1U};
  if (const size_t length = commentLength(rest))
    return length == std::string_view::npos ? Extent{Is::Invalid, rest.size()} : Extent{Is::Comment, length};
  if (first == ';') return {Is::Break, 1};
  if (isDigit(first)) return {Is::Number, numberLength(rest)};
  if (first == '"' || first == '\'' || (first == '`' && dialect_ == Dialect::Nasm)) return quoted(rest);
  if (first == '$' && dialect_ == Dialect::Nasm && rest.size() > 1 && isDigit(rest[1]))
    return {Is::Number, 1 + numberLength(rest.substr(1))};
  if (first == '%' && rest.size() > 1 && isLetter(rest[1])) return {Is::Marked, 1 + nameLength(rest.substr(1))};
  if (const size_t length = std::max(nameLength(rest), demangledLength(rest))) return {Is::Name, length};
  if (const size_t length = signLength(rest)) return {Is::Sign, length};
  return {Is::Invalid, firstCharacter(rest).length};
}

/// It is `npos` for one that is never closed.
size_t Lexer::commentLength(std::string_view rest) const {
  if (dialect_ == Dialect::Nasm) return rest.front() == ';' ? restOfLine(rest).size() : 0;
  if (rest.front() != '#' && rest.front() != '/') return 0;
  if (rest.starts_with("/*")) {
    const size_t end = rest.find("*/", 2);
    return end == std::string_view::npos ? end : end + 2;
  }
  return rest.front() == '#' || startsLine_ || rest.starts_with("//") ? restOfLine(rest).size() : 0;
}

size_t Lexer::nameLength(std::string_view rest) const {
  const bool isNasm = dialect_ == Dialect::Nasm;
  size_t length = 0;
  for (; length < rest.size(); ++length) {
    const char letter = rest[length];
    const bool isInside = length > 0;
    const bool belongs = isLetter(letter) || letter == '_' || letter == '.' || (isInside && isDigit(letter)) ||
                         (letter == '$' && (isInside || isNasm)) || (isNasm && (letter == '?' || letter == '@')) ||
                         (isNasm && isInside && (letter == '#' || letter == '~')) ||
                         isForeignLetter(rest.substr(length));
    if (!belongs) break;
  }
  return length;
}

size_t Lexer::demangledLength(std::string_view rest) const {
  const bool couldStartOne = isLetter(rest.front()) || rest.front() == '_' || rest.starts_with("(anonymous ");
  if (dialect_ == Dialect::Nasm || !couldStartOne) return 0;
  if (startsLine_) {
    const std::string_view line = possibleDemangled(rest);
    return line.ends_with(':') && isDemangled(line.substr(0, line.size() - 1)) ? line.size() - 1 : 0;
  }
  if (const size_t length = demangled_ != nullptr ? longestKnownPrefix(rest, *demangled_) : 0) {
    const bool goesOn =
        length < rest.size() && (isLetter(rest[length]) || isDigit(rest[length]) || rest[length] == '_');
    if (!goesOn) return length;
  }
  if (!expectsLoneName_) return 0;
  // What has no label here is known only by its looks.
  const std::string_view line = possibleDemangled(rest);
  const std::string_view target = line.substr(0, line.find('@'));
  return isDemangled(target) && line.find('[') == line.find("[]") ? target.size() : 0;
}

Lexer::Extent Lexer::quoted(std::string_view rest) const {
  const char quote = rest.front();
  if (quote == '\'' && dialect_ == Dialect::Gas)
    return {Token::Is::Character, characterLength(restOfLine(rest.substr(0, kLongestMisquoted)))};
  const bool hasEscapes = dialect_ == Dialect::Gas || quote == '`';
  size_t length = 1;
  for (; length < rest.size() && !endsLine(rest[length]); ++length) {
    if (rest[length] == quote) return {Token::Is::String, length + 1};
    if (rest[length] == '\\' && hasEscapes && length + 1 < rest.size() && !endsLine(rest[length + 1])) ++length;
  }
  return {Token::Is::Invalid, length};
}

bool isDemangled(std::string_view name) {
  const size_t open = name.find('(');
  const bool hasParameters = open != std::string_view::npos && open > 0 &&
                             (name.find("operator") < open || isLetter(name[open - 1]) || isDigit(name[open - 1]) ||
                              name[open - 1] == '_' || name[open - 1] == '>' || name[open - 1] == ']');
  const bool isOdd = hasParameters || name.find("::") != std::string_view::npos ||
                     name.find(" for ") != std::string_view::npos || name.ends_with('>');
  return isOdd && !hasLoneColon(name);
}

std::string lowered(std::string_view word) {
  std::string lower(word);
  std::transform(lower.begin(), lower.end(), lower.begin(), asciiLower);
  return lower;
}

bool isOneOf(std::string_view word, std::string_view list) {
  while (!list.empty()) {
    if (equalsIgnoringCase(takeListed(list), word)) return true;
  }
  return false;
}

std::string_view takeListed(std::string_view& list) {
  const std::string_view word = list.substr(0, list.find(' '));
  list.remove_prefix(std::min(word.size() + 1, list.size()));
  return word;
}

}  // namespace spillway::assembly
