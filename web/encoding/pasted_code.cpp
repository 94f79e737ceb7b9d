#include "web/encoding/pasted_code.h"

#include <algorithm>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "core/decode/hex_text.h"
#include "core/decode/refusal.h"

namespace spillway::web {
namespace {

std::string describeRest(const decode::ByteRun& run, size_t offset) {
  constexpr size_t kMostQuoted = 8;
  const std::span<const uint8_t> rest = std::span(run.bytes).subspan(offset);
  return fmt::format("No instruction starts at {} {:#x} ({:02x}{}): {}.", run.address ? "address" : "offset",
                     run.address.value_or(0) + offset, fmt::join(rest.first(std::min(rest.size(), kMostQuoted)), " "),
                     rest.size() > kMostQuoted ? " …" : "", decode::whyNoInstruction(rest));
}

/// Returns how many of the run's bytes were instructions.
size_t addInstructions(PastedCode& code, const decode::ByteRun& run, decode::Syntax syntax) {
  size_t offset = 0;
  while (offset < run.bytes.size()) {
    const std::span<const uint8_t> rest = std::span(run.bytes).subspan(offset);
    const uint64_t address = run.address.value_or(0) + offset;
    std::optional<decode::Instruction> instruction = decode::instructionLoadedAt(address, rest, syntax);
    if (!instruction) break;
    code.instructions.push_back({{rest.begin(), rest.begin() + instruction->length},
                                 std::move(instruction->text),
                                 run.address ? std::optional(address) : std::nullopt});
    offset += instruction->length;
  }
  return offset;
}

}  // namespace

std::string PastedCode::Instruction::addressText() const { return address ? fmt::format("{:x}: ", *address) : ""; }

PastedCode PastedCode::of(std::string_view hex, decode::Syntax syntax) {
  const decode::PastedBytes pasted = decode::readHex(hex);
  if (pasted.runs.empty()) return {.problem = "Not read: " + pasted.problem + "."};
  PastedCode code;
  std::vector<std::string> problems;
  for (const decode::ByteRun& run : pasted.runs) {
    const size_t end = addInstructions(code, run, syntax);
    const bool isCutByLimit =
        pasted.passesLimit && &run == &pasted.runs.back() && decode::endsTooSoon(std::span(run.bytes).subspan(end));
    if (end < run.bytes.size() && !isCutByLimit && problems.empty()) problems.push_back(describeRest(run, end));
  }
  if (pasted.passesLimit)
    problems.push_back(
        fmt::format("That is more than the limit of {} bytes, so the rest is left out.", decode::kMostPastedBytes));
  code.problem = fmt::format("{}", fmt::join(problems, " "));
  return code;
}

bool isListing(std::string_view text) { return text.find_first_of("\r\n\t:") != std::string_view::npos; }

std::string condensed(std::string_view listing) {
  const std::string line = decode::onOneLine(listing);
  return line.empty() ? printable(listing.substr(0, decode::kMostPastedBytes)) : line;
}

}  // namespace spillway::web
