#include "web/code/listing_words.h"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "core/render/places.h"
#include "core/render/safepoints.h"

namespace spillway::web {
namespace {

std::string constantReadBy(uint32_t instruction, const inspect::FunctionReport& function) {
  constexpr uint32_t kMostBytes = 64;  // the widest vector's; a text to print may be of any length
  const std::vector<inspect::ConstantReport>& all = function.contents.constants;
  const auto isEarlier = [&](const inspect::ConstantReport& constant) { return constant.instruction < instruction; };
  const auto found = std::partition_point(all.begin(), all.end(), isEarlier);
  if (found == all.end() || found->instruction != instruction || found->bytes.count > kMostBytes) return "";
  return render::textOf(*found, function);
}

std::string purposeOf(InstructionRef at, const Listing& listing) {
  const inspect::InstructionReport& instruction = listing[at];
  if (!instruction.note.empty()) return render::textOf(instruction.note);
  if (instruction.target && !listing[at.function].isAssembly) {
    const std::string& label = listing[{at.function, *instruction.target}].label;
    return label.empty() ? "" : "→ " + label;
  }
  if (const std::string constant = constantReadBy(at.index, listing[at.function]); !constant.empty())
    return "constant " + constant;
  const bool isInlined = instruction.line.exists() && instruction.function != at.function;
  return isInlined ? "inlined " + listing.nameOf(instruction.function) : "";
}

std::string upstreamStartingAt(InstructionRef at, const Listing& listing) {
  const auto textAt = [&](uint32_t index) {
    const std::optional<program::Upstream>& origin = listing[{at.function, index}].upstream;
    return origin ? origin->text() : "";
  };
  return at.index > 0 && textAt(at.index - 1) == textAt(at.index) ? "" : textAt(at.index);
}

}  // namespace

std::string conventionOf(const inspect::FunctionReport& function) {
  std::string text;
  for (const inspect::ParameterReport& parameter : function.signature.parameters)
    text += fmt::format("{}{} in {}", text.empty() ? "" : ", ", parameter.name, render::textOf(parameter.passage));
  if (const std::optional<inspect::Passage>& result = function.signature.result)
    text += fmt::format("{}result in {}", text.empty() ? "" : "; ", render::textOf(*result));
  return text;
}

std::string captionOf(const inspect::FunctionReport& function, const Document& document) {
  const std::string convention = conventionOf(function);
  if (document.listed()->sources().size() == 1) return convention;
  return function.file + (convention.empty() ? "" : ": ") + convention;
}

std::string remarkOn(InstructionRef at, const Listing& listing) {
  const std::string upstream = upstreamStartingAt(at, listing);
  const std::string purpose = purposeOf(at, listing);
  return upstream + (upstream.empty() || purpose.empty() ? "" : ", ") + purpose;
}

std::string titleOf(const inspect::SafepointReport& safepoint) {
  return fmt::format("{} safepoint", render::wordFor(safepoint.kind));
}

std::string remarkOn(const render::DataRow& row, const inspect::FunctionReport& function) {
  if (!row.table) return row.bytes.first == 0 ? "constants" : "";
  const uint32_t jump = function.contents.jumpTables[*row.table].jump;
  return row.entry == 0 ? fmt::format("jump table, line {}", function.instructions[jump].line.number()) : "";
}

std::string textToCopy(const std::set<uint32_t>& instructions, const inspect::FunctionReport& function) {
  if (instructions.size() == 1) return function.instructions[*instructions.begin()].text;
  std::string text;
  for (const uint32_t index : instructions) {
    const inspect::InstructionReport& instruction = function.instructions[index];
    if (!instruction.label.empty()) text += instruction.label + ":\n";
    text += "  " + instruction.text + "\n";
  }
  return text;
}

}  // namespace spillway::web
