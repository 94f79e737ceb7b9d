#include "core/decode/hex_text.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/decode/hex_words.h"
#include "core/decode/plain_text.h"

namespace spillway::decode {
namespace {

Result<std::vector<ByteRun>> piecesIn(std::string_view text) {
  const std::string plain = plainTextOf(text);
  const std::vector<std::string_view> lines = linesOf(plain);
  Result<std::vector<ByteRun>> bare = readBareBytes(lines);
  const bool mayBeBare = bare && !(bare->size() == 1 && bare->front().bytes.empty());
  Result<std::vector<ByteRun>> dump = readDump(lines, mayBeBare);
  return dump && dump->empty() ? std::move(bare) : std::move(dump);
}

bool goesOnFrom(const ByteRun& run, const ByteRun& piece) {
  return !piece.address || (run.address && *run.address + run.bytes.size() == *piece.address);
}

PastedBytes readUpTo(size_t limit, std::string_view text) {
  const Result<std::vector<ByteRun>> pieces = piecesIn(text);
  if (!pieces) return {.problem = pieces.error()};
  PastedBytes pasted;
  size_t room = limit;
  for (const ByteRun& piece : *pieces) {
    const size_t count = std::min(piece.bytes.size(), room);
    pasted.passesLimit |= count < piece.bytes.size();
    if (count == 0) continue;
    if (pasted.runs.empty() || !goesOnFrom(pasted.runs.back(), piece)) pasted.runs.push_back({piece.address});
    pasted.runs.back().bytes.insert(pasted.runs.back().bytes.end(), piece.bytes.begin(), piece.bytes.begin() + count);
    room -= count;
  }
  if (pasted.runs.empty()) pasted.problem = "there are no bytes in that; write them like 48 89 e5";
  return pasted;
}

/// A text that was not read stays as it is, to be mended. Of a long one, a line with the same problem has to do.
std::string unreadOnOneLine(std::string_view text, std::string_view problem) {
  constexpr size_t kLongest = 4 * kMostPastedBytes;
  const std::string plain = plainTextOf(text);
  std::string_view kept = plain;
  if (kept.size() > kLongest) {
    const std::vector<std::string_view> lines = linesOf(plain);
    const auto hasProblem = [&](std::string_view line) { return !line.empty() && readHex(line).problem == problem; };
    const auto found = std::find_if(lines.begin(), lines.end(), hasProblem);
    kept = (found == lines.end() ? kept : *found).substr(0, kLongest);
  }
  std::string line;
  for (const char letter : kept) line += letter == '\n' ? "¶" : letter == '\t' ? "  " : std::string(1, letter);
  return printable(line);
}

}  // namespace

PastedBytes readHex(std::string_view text) { return readUpTo(kMostPastedBytes, text); }

std::string onOneLine(std::string_view text) {
  // With one byte too many, the line passes the limit as the text does.
  const PastedBytes pasted = readUpTo(kMostPastedBytes + 1, text);
  if (pasted.runs.empty()) return unreadOnOneLine(text, pasted.problem);
  std::vector<std::string> words;
  for (const ByteRun& run : pasted.runs) {
    if (run.address) words.push_back(fmt::format("@{:x}", *run.address));
    words.push_back(fmt::format("{:02x}", fmt::join(run.bytes, " ")));
  }
  return fmt::format("{}", fmt::join(words, " "));
}

}  // namespace spillway::decode
