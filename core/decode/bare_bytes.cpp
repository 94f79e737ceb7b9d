// Bytes as people type them, and as they stand in the source of C, Python or an assembler.

#include <string>
#include <utility>

#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "core/decode/hex_words.h"

namespace spillway::decode {
namespace {

constexpr std::string_view kByteSeparators = " \t,:-_{}[]()\"'\\$%";

/// What follows `code[] =` or `db`. An assignment of no list or string, such as a length, has no bytes.
std::string_view withoutDeclaration(std::string_view line) {
  line = withoutLeading(line, kBlanks);
  const size_t mark = line.find_first_of("=\"';#/");
  if (mark != line.npos && line[mark] == '=') {
    const size_t opening = line.find_first_of("{[(\"'", mark);
    return opening == line.npos ? "" : line.substr(opening);
  }
  // `db` is a byte too, so it is a directive only where the numbers after it are marked as such.
  if (line.starts_with("db ") && line.substr(0, mark).find_first_of("xXhH,") != line.npos) return line.substr(2);
  return line.starts_with(".byte") ? line.substr(5) : line;
}

class BareReader {
 public:
  std::optional<Failure> readLine(std::string_view line) {
    for (rest_ = isInComment_ ? line : withoutDeclaration(line); !rest_.empty();) {
      if (std::optional<Failure> failure = readNext()) return failure;
    }
    return std::nullopt;
  }

  std::vector<ByteRun> take() { return std::move(runs_); }

 private:
  std::optional<Failure> readNext() {
    if (isInComment_ || rest_.starts_with("/*")) {
      skipBlockComment();
    } else if (rest_.starts_with(';') || rest_.starts_with('#') || rest_.starts_with("//") ||
               rest_.starts_with("```")) {
      rest_ = {};
    } else if (rest_.starts_with("b\"") || rest_.starts_with("b'")) {
      rest_.remove_prefix(1);
      return readString();
    } else if (isAtStringOfEscapes()) {
      return readString();
    } else if (kByteSeparators.find(rest_[0]) != kByteSeparators.npos) {
      rest_.remove_prefix(1);
    } else {
      return readWord(takeWord());
    }
    return std::nullopt;
  }

  void skipBlockComment() {
    const size_t end = rest_.find("*/");
    isInComment_ = end == rest_.npos;
    rest_.remove_prefix(isInComment_ ? rest_.size() : end + 2);
  }

  bool isAtStringOfEscapes() const {
    return (rest_[0] == '"' || rest_[0] == '\'') && rest_.substr(0, rest_.find(rest_[0], 1)).find("\\x") != rest_.npos;
  }

  // Python prints a byte as a character where it can, so the 1 in b'1\xc0' is 0x31.
  std::optional<Failure> readString() {
    const char quote = takeLetter();
    while (!rest_.empty()) {
      const char letter = takeLetter();
      if (letter == quote) break;
      if (letter != '\\') {
        bytes().push_back(static_cast<uint8_t>(letter));
      } else if (std::optional<Failure> failure = readEscape()) {
        return failure;
      }
    }
    return std::nullopt;
  }

  std::optional<Failure> readEscape() {
    constexpr std::string_view kLetters = "nrt\\'\"";
    constexpr std::string_view kMeant = "\n\r\t\\'\"";
    if (rest_.size() >= 3 && rest_[0] == 'x' && isHex(rest_.substr(1, 2))) {
      appendPairs(bytes(), rest_.substr(1, 2));
      rest_.remove_prefix(3);
    } else if (!rest_.empty() && kLetters.find(rest_[0]) != kLetters.npos) {
      bytes().push_back(static_cast<uint8_t>(kMeant[kLetters.find(takeLetter())]));
    } else {
      return Failure{inQuotes("\\" + std::string(rest_.substr(0, 3))) + " is not a byte such as \\x0c"};
    }
    return std::nullopt;
  }

  std::optional<Failure> readWord(std::string_view word) {
    std::string_view digits = word.substr(word.starts_with('@') ? 1 : 0);
    if (digits.starts_with("0x") || digits.starts_with("0X")) digits.remove_prefix(2);
    if (digits.starts_with('x')) digits.remove_prefix(1);
    if (digits.ends_with('h') || digits.ends_with('H')) digits.remove_suffix(1);
    if (!isHex(digits)) return Failure{inQuotes(word) + " is not hexadecimal"};
    if (word.starts_with('@')) {
      runs_.push_back({numberIn(digits, 16)});
      if (!runs_.back().address) return Failure{inQuotes(word) + " is too large for an address"};
      return std::nullopt;
    }
    const bool isMarked = digits.size() < word.size();
    if (isMarked && digits.size() == 3 && digits[0] == '0') digits.remove_prefix(1);
    if (digits.size() % 2 != 0 && !(isMarked && digits.size() == 1))
      return Failure{inQuotes(word) + " has an odd number of digits, and a byte takes two"};
    appendPairs(bytes(), digits);
    return std::nullopt;
  }

  char takeLetter() { return std::exchange(rest_, rest_.substr(1))[0]; }

  std::string_view takeWord() {
    const auto endsWord = [](char letter) {
      return kByteSeparators.find(letter) != kByteSeparators.npos || letter == ';' || letter == '#' || letter == '/';
    };
    const size_t length = std::find_if(rest_.begin() + 1, rest_.end(), endsWord) - rest_.begin();
    return std::exchange(rest_, rest_.substr(length)).substr(0, length);
  }

  std::vector<uint8_t>& bytes() { return runs_.back().bytes; }

  std::string_view rest_;
  bool isInComment_ = false;
  std::vector<ByteRun> runs_ = {ByteRun()};
};

}  // namespace

Result<std::vector<ByteRun>> readBareBytes(TextLines lines) {
  BareReader reader;
  for (const std::string_view line : lines) {
    if (std::optional<Failure> failure = reader.readLine(line)) return std::move(*failure);
  }
  return reader.take();
}

}  // namespace spillway::decode
