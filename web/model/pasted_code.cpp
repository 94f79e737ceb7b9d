#include "web/model/pasted_code.h"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "core/decode/hex_text.h"
#include "core/decode/refusal.h"

namespace spillway::web {
namespace {

std::string describeRest(std::span<const uint8_t> rest, size_t offset) {
  constexpr size_t kMostQuoted = 8;
  return fmt::format("No instruction starts at offset {:#x} ({:02x}{}): {}.", offset,
                     fmt::join(rest.first(std::min(rest.size(), kMostQuoted)), " "),
                     rest.size() > kMostQuoted ? " …" : "", decode::whyNoInstruction(rest));
}

}  // namespace

PastedCode PastedCode::of(std::string_view hex, decode::Syntax syntax) {
  const Result<std::vector<uint8_t>> bytes = decode::parseHex(hex);
  if (!bytes) return {.problem = "Not read: " + bytes.error() + "."};
  PastedCode code;
  for (uint32_t offset = 0; offset < bytes->size();) {
    const std::span<const uint8_t> rest = std::span(*bytes).subspan(offset);
    std::optional<decode::Instruction> instruction = decode::instructionAt(*bytes, offset, syntax);
    if (!instruction) {
      code.problem = describeRest(rest, offset);
      break;
    }
    code.instructions.push_back({{rest.begin(), rest.begin() + instruction->length}, std::move(instruction->text)});
    offset += instruction->length;
  }
  return code;
}

}  // namespace spillway::web
