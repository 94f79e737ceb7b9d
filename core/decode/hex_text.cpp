#include "core/decode/hex_text.h"

#include <algorithm>
#include <charconv>
#include <optional>

#include <fmt/format.h>

#include "core/base/diagnostic.h"

namespace spillway::decode {
namespace {

constexpr std::string_view kDigits = "0123456789abcdefABCDEF";
constexpr std::string_view kSeparators = " \t,:-_{}[]()\"'\\$%";

std::string_view withoutLeading(std::string_view text, std::string_view characters) {
  return text.substr(std::min(text.find_first_not_of(characters), text.size()));
}

/// Of a line of a listing, the part between the address and the instruction's text. Of any other, all but a comment.
std::string_view bytesOn(std::string_view line) {
  const bool isOurs = line.find("; line ") != std::string_view::npos;
  line = withoutLeading(line.substr(0, std::min(line.find_first_of(";#"), line.find("//"))), " \t");
  if (line.ends_with(':') || line.starts_with("safepoint:")) return {};
  const std::string_view rest = withoutLeading(line.substr(line.starts_with("0x") ? 2 : 0), kDigits);
  if (!isOurs && !rest.starts_with(": ") && !rest.starts_with(":\t")) return line;
  line = withoutLeading(rest, ": \t");
  return line.substr(0, std::min(line.find('\t'), line.find("  ")));
}

class HexReader {
 public:
  std::optional<Failure> readLine(std::string_view line) {
    // `db` is a byte too, so it is a directive only where the numbers after it are marked as such.
    if (line.starts_with("db ") && line.find_first_of("xXhH,") != std::string_view::npos) line.remove_prefix(2);
    if (line.starts_with(".byte") || line.starts_with("b\"") || line.starts_with("b'"))
      line = withoutLeading(line, ".byte");
    for (line = withoutLeading(line, kSeparators); !line.empty(); line = withoutLeading(line, kSeparators)) {
      const std::string_view word = line.substr(0, line.find_first_of(kSeparators));
      if (std::optional<Failure> failure = readWord(word)) return failure;
      line.remove_prefix(word.size());
    }
    return std::nullopt;
  }

  std::vector<uint8_t> take() { return std::move(bytes_); }

 private:
  std::optional<Failure> readWord(std::string_view word) {
    std::string_view digits = word;
    if (digits.starts_with("0x") || digits.starts_with("0X")) digits.remove_prefix(2);
    if (digits.starts_with('x')) digits.remove_prefix(1);
    if (digits.ends_with('h') || digits.ends_with('H')) digits.remove_suffix(1);
    if (digits.empty() || digits.find_first_not_of(kDigits) != std::string_view::npos)
      return Failure{inQuotes(word) + " is not hexadecimal"};

    const bool isMarked = digits.size() < word.size();
    if (isMarked && digits.size() == 3 && digits[0] == '0') digits.remove_prefix(1);
    if (digits.size() % 2 != 0 && !(isMarked && digits.size() == 1))
      return Failure{inQuotes(word) + " has an odd number of digits, and a byte takes two"};
    for (size_t at = 0; at < digits.size(); at += 2) {
      if (bytes_.size() == kMostPastedBytes)
        return Failure{fmt::format("that is more than the limit of {} bytes", kMostPastedBytes)};
      const std::string_view pair = digits.substr(at, 2);
      std::from_chars(pair.data(), pair.data() + pair.size(), bytes_.emplace_back(), 16);
    }
    return std::nullopt;
  }

  std::vector<uint8_t> bytes_;
};

}  // namespace

Result<std::vector<uint8_t>> parseHex(std::string_view text) {
  HexReader reader;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    if (std::optional<Failure> failure = reader.readLine(bytesOn(line))) return std::move(*failure);
    text = withoutLeading(text.substr(line.size()), "\r\n");
  }
  std::vector<uint8_t> bytes = reader.take();
  if (bytes.empty()) return Failure{"there are no bytes in that; write them like 48 89 e5"};
  return bytes;
}

}  // namespace spillway::decode
