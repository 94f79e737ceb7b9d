// The lines of disassemblers and hex dumps: an address, some bytes, and then text that is of no interest.

#include <algorithm>
#include <string>
#include <utility>

#include "core/base/text.h"
#include "core/decode/hex_words.h"

namespace spillway::decode {
namespace {

std::string_view firstWordOf(std::string_view text) { return text.substr(0, text.find_first_of(kBlanks)); }
std::string_view afterFirstWord(std::string_view text) {
  return withoutLeading(text.substr(firstWordOf(text).size()), kBlanks);
}
bool isPairs(std::string_view word) { return isHex(word) && word.size() % 2 == 0; }
bool startsWithByte(std::string_view text) { return firstWordOf(text).size() == 2 && isHex(firstWordOf(text)); }
bool startsWithGap(std::string_view text) {
  return text.starts_with('\t') || text.starts_with("  ") || text.starts_with(" \t");
}
bool isBlankText(std::string_view text) { return withoutLeading(text, kBlanks).empty(); }

/// Takes groups of digits with one space between them. None is wider than the first, and a narrower one is the last.
std::vector<uint8_t> takeGroups(std::string_view& text) {
  std::vector<uint8_t> bytes;
  const size_t width = firstWordOf(text).size();
  for (std::string_view next = text; isPairs(firstWordOf(next)) && firstWordOf(next).size() <= width;) {
    const std::string_view group = firstWordOf(next);
    appendPairs(bytes, group);
    text = next.substr(group.size());
    if (!text.starts_with(' ') || group.size() < width) break;
    next = text.substr(1);
  }
  return bytes;
}

/// What a debugger prints of memory: `0x55  0x48`, or wider numbers, whose lowest byte comes first.
std::vector<uint8_t> takeNumbers(std::string_view text) {
  std::vector<uint8_t> bytes;
  for (; text.starts_with("0x") && isPairs(firstWordOf(text).substr(2)); text = afterFirstWord(text)) {
    const size_t start = bytes.size();
    appendPairs(bytes, firstWordOf(text).substr(2));
    std::reverse(bytes.begin() + start, bytes.end());
  }
  return bytes;
}

/// A line cut after its address and any symbol: `=> 0x1129 <main+4>:`.
struct AddressedLine {
  uint64_t address;
  std::string_view digits;
  bool isMarked;  // by 0x
  bool hasColon;
  std::string_view rest;
};

// The name of a C++ function may have brackets, colons and spaces of its own.
std::string_view afterSymbol(std::string_view text) {
  if (!text.starts_with(" <")) return text;
  for (size_t end = text.find('>'); end != text.npos; end = text.find('>', end + 1)) {
    const std::string_view rest = text.substr(end + 1);
    if (rest.starts_with(":\t") || rest.starts_with(": ") ||
        (rest.starts_with(' ') && startsWithByte(rest.substr(1, 3))))
      return rest;
  }
  return {};
}

std::optional<AddressedLine> addressed(std::string_view line) {
  line = withoutLeading(line, " \t=->");
  // Before it runs, lldb writes `a.out[0x1129]`.
  const size_t bracket = firstWordOf(line).find("[0x");
  if (bracket != line.npos) line.remove_prefix(bracket + 1);
  const bool isMarked = line.starts_with("0x");
  line.remove_prefix(isMarked ? 2 : 0);
  const std::string_view digits = line.substr(0, line.find_first_not_of(kHexDigits));
  const std::optional<uint64_t> address = numberIn(digits, 16);
  std::string_view rest = afterSymbol(withoutLeading(line.substr(digits.size()), "]"));
  const bool hasColon = rest.starts_with(':');
  rest.remove_prefix(hasColon ? 1 : 0);
  if (!address || rest.find_first_of(kBlanks) != 0) return std::nullopt;
  return AddressedLine{*address, digits, isMarked, hasColon, rest};
}

// Each of these reads one kind of line, and gives no bytes for any other.
using LineReader = Result<ByteRun> (*)(std::string_view line);

Result<ByteRun> readDebuggerLine(const AddressedLine& line) {
  std::string_view text = withoutLeading(line.rest, kBlanks);
  if (text.starts_with("0x")) return ByteRun{line.address, takeNumbers(text)};
  std::vector<uint8_t> bytes = startsWithByte(text) ? takeGroups(text) : std::vector<uint8_t>();
  if (bytes.size() <= 1 && withoutLeading(text, kBlanks).find_first_of("-0123456789") == 0)
    return Failure{"those numbers are not in hexadecimal; ask gdb for x/16xb"};
  return ByteRun{line.address, std::move(bytes)};
}

/// objdump, gdb, lldb and xxd: `1129:  48 89 e5  mov`.
Result<ByteRun> readLineWithColon(std::string_view whole) {
  const std::optional<AddressedLine> line = addressed(whole);
  if (!line || !line->hasColon) return ByteRun();
  if (line->isMarked) return readDebuggerLine(*line);
  constexpr std::string_view kJumpArrows = " \t/\\|+->X";
  std::string_view text = withoutLeading(line->rest, kJumpArrows);
  // One mnemonic is also two bytes, which only xxd, with its eight digits of address, would write so.
  if (firstWordOf(text) == "fadd" && line->digits.size() != 8) return ByteRun();
  return ByteRun{line->address, takeGroups(text)};
}

enum class GroupOrder : uint8_t { AsWritten, LowestByteLast };

std::optional<AddressedLine> xxdLine(std::string_view whole) {
  const std::optional<AddressedLine> line = addressed(whole);
  const bool isOne = line && line->hasColon && !line->isMarked && line->digits.size() == 8 && line->rest[0] == ' ';
  return isOne ? line : std::nullopt;
}

/// The bytes of a line of xxd, if in that order they are the characters at its end.
std::vector<uint8_t> bytesAsSpelt(std::string_view text, GroupOrder order) {
  constexpr size_t kWidestLine = 256;
  text = withoutLeading(text.substr(0, text.find_last_not_of(" \r") + 1), kBlanks);
  std::vector<uint8_t> bytes;
  while (isPairs(firstWordOf(text)) && bytes.size() < kWidestLine) {
    const size_t start = bytes.size();
    appendPairs(bytes, firstWordOf(text));
    if (order == GroupOrder::LowestByteLast) std::reverse(bytes.begin() + start, bytes.end());
    text = afterFirstWord(text);
    std::string spelt;
    for (const uint8_t byte : bytes) spelt += byte >= ' ' && byte <= '~' ? static_cast<char>(byte) : '.';
    spelt.erase(spelt.find_last_not_of(' ') + 1);
    if (withoutLeading(spelt, " ") == text) return bytes;
  }
  return {};
}

/// `xxd -e` differs from `xxd -g 4` only in its characters, and in setting a short group to the right.
Result<GroupOrder> groupOrderOf(TextLines lines) {
  bool hasWideGroups = false;
  for (const std::string_view whole : lines) {
    const std::optional<AddressedLine> line = xxdLine(whole);
    if (!line) continue;
    const std::vector<uint8_t> written = bytesAsSpelt(line->rest, GroupOrder::AsWritten);
    const std::vector<uint8_t> turned = bytesAsSpelt(line->rest, GroupOrder::LowestByteLast);
    if (!written.empty() && turned.empty()) return GroupOrder::AsWritten;
    if (!turned.empty() && (written.empty() || startsWithGap(line->rest))) return GroupOrder::LowestByteLast;
    const std::string_view first = firstWordOf(line->rest.substr(1));
    const bool hasCharacters = line->rest.find("  ") < line->rest.find_last_not_of(' ');
    hasWideGroups = hasWideGroups || (first.size() >= 8 && isPairs(first) && hasCharacters);
  }
  if (hasWideGroups) return Failure{"that dump does not show which bytes its groups are; use xxd -g 1"};
  return GroupOrder::AsWritten;
}

Result<ByteRun> readTurnedLine(std::string_view whole) {
  const std::optional<AddressedLine> line = xxdLine(whole);
  if (!line) return ByteRun();
  return ByteRun{line->address, bytesAsSpelt(line->rest, GroupOrder::LowestByteLast)};
}

bool endsInText(std::string_view rest) {
  return startsWithGap(rest) && !isBlankText(rest) && !startsWithByte(withoutLeading(rest, kBlanks));
}

// hexdump -C leaves a gap after eight bytes.
std::vector<uint8_t> takeColumn(std::string_view& text) {
  std::vector<uint8_t> bytes = takeGroups(text);
  if (bytes.size() == 8 && text.starts_with("  ") && startsWithByte(text.substr(2))) {
    text.remove_prefix(2);
    for (const uint8_t byte : takeGroups(text)) bytes.push_back(byte);
  }
  return bytes;
}

/// Our own listing, objdump -s, readelf -x and others: `1a  48 89 e5  mov`.
Result<ByteRun> readLineOfColumns(std::string_view whole) {
  const std::optional<AddressedLine> line = addressed(whole);
  if (!line || line->hasColon || (line->digits.size() < 4 && !startsWithGap(line->rest))) return ByteRun();
  std::string_view text = withoutLeading(line->rest, kBlanks);
  // readelf has only one space between its four groups and the characters.
  constexpr size_t kFourGroups = 35;
  if (line->isMarked && firstWordOf(text).size() == 8) text = text.substr(0, kFourGroups);
  const ByteRun run{line->address, takeColumn(text)};
  return endsInText(text) || (line->isMarked && isBlankText(text)) ? run : ByteRun();
}

/// od and hexdump start at 0 and print six digits or more, which nobody would before bytes that are parted by spaces.
Result<ByteRun> readOffsetLine(std::string_view whole) {
  const std::optional<AddressedLine> line = addressed(whole);
  if (!line || line->hasColon || line->isMarked || line->digits.size() < 6 || !line->digits.starts_with("00"))
    return ByteRun();
  std::string_view text = withoutLeading(line->rest, kBlanks);
  const bool isOctal = line->digits.size() == 7;
  // objdump -s indents its lines.
  const bool isOd = isOctal || (line->digits.size() == 6 && line->digits.ends_with('0') && whole.starts_with('0'));
  if (startsWithByte(text) && !(isOd && startsWithGap(line->rest)))
    return ByteRun{isOctal ? numberIn(line->digits, 8) : line->address, takeColumn(text)};
  if (isOd && isHex(firstWordOf(text))) return Failure{"that dump is not of bytes; use hexdump -C or od -t x1"};
  return readLineOfColumns(whole);
}

/// The listing of `as -al`, in which a line's number comes first: `12 001a 4889E5  mov`, or `12  0000` to go on.
Result<ByteRun> readNumberedLine(std::string_view line) {
  line = withoutLeading(line, kBlanks);
  if (!numberIn(firstWordOf(line), 10)) return ByteRun();
  const std::string_view second = afterFirstWord(line);
  const std::string_view rest = line.substr(firstWordOf(line).size());
  ByteRun run;
  if (rest.starts_with("      ") && isPairs(firstWordOf(second)) && afterFirstWord(second).empty()) {
    appendPairs(run.bytes, firstWordOf(second));
  } else if (!startsWithGap(rest) && firstWordOf(second).size() >= 4 && isPairs(firstWordOf(afterFirstWord(second)))) {
    run.address = numberIn(firstWordOf(second), 16);
    if (run.address) appendPairs(run.bytes, firstWordOf(afterFirstWord(second)));
  }
  return run;
}

/// A snapshot, or objdump --no-addresses: `48 89 e5  mov`.
Result<ByteRun> readLineWithoutAddress(std::string_view line) {
  line = withoutLeading(line, kBlanks);
  if (!startsWithByte(line)) return ByteRun();
  const ByteRun run{std::nullopt, takeGroups(line)};
  return endsInText(line) ? run : ByteRun();
}

/// The rest of a long instruction's bytes, on an indented line of their own.
ByteRun readContinuation(std::string_view line) {
  std::string_view text = withoutLeading(line, " \t-");
  if (text.size() == line.size() || (!startsWithByte(text) && line.find('-') == line.npos)) return {};
  ByteRun run{std::nullopt, takeGroups(text)};
  return isBlankText(text) ? run : ByteRun();
}

Result<std::vector<ByteRun>> readEachLine(TextLines lines, LineReader read) {
  std::vector<ByteRun> runs;
  bool followsBytes = false;
  for (const std::string_view line : lines) {
    Result<ByteRun> run = read(line);
    if (!run) return run.failure();
    if (run->bytes.empty() && followsBytes) *run = readContinuation(line);
    followsBytes = !run->bytes.empty();
    if (followsBytes) runs.push_back(std::move(*run));
  }
  return runs;
}

bool hasAddressAndColon(std::string_view whole) {
  const std::optional<AddressedLine> line = addressed(whole);
  return line && line->hasColon && !isBlankText(line->rest);
}

}  // namespace

// One tool wrote all the lines. So once its kind is known, a line of source among them is never taken for another's.
Result<std::vector<ByteRun>> readDump(TextLines lines, bool mayBeBare) {
  const Result<GroupOrder> order = groupOrderOf(lines);
  if (!order) return order.failure();
  if (*order == GroupOrder::LowestByteLast) return readEachLine(lines, readTurnedLine);
  constexpr LineReader kReaders[] = {readLineWithColon, readOffsetLine, readLineOfColumns, readNumberedLine,
                                     readLineWithoutAddress};
  constexpr size_t kUnlikeBareBytes = 2;
  for (const LineReader read : std::span(kReaders).first(mayBeBare ? kUnlikeBareBytes : std::size(kReaders))) {
    Result<std::vector<ByteRun>> runs = readEachLine(lines, read);
    if (!runs || !runs->empty()) return runs;
  }
  if (std::any_of(lines.begin(), lines.end(), hasAddressAndColon))
    return Failure{"that listing has no bytes; objdump -d prints them, and so does gdb's disassemble /r"};
  return std::vector<ByteRun>();
}

}  // namespace spillway::decode
