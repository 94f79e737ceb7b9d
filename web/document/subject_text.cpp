#include "web/document/subject_text.h"

#include <fmt/format.h>

#include "core/base/text.h"

namespace spillway::web {

std::string subjectText(const Listing& listing, FunctionId function, uint32_t index) {
  return fmt::format("{}.{}", listing.nameOf(function), index);
}

std::optional<Subject> parseSubject(Subject::Is is, std::string_view text, const Document& document) {
  const size_t dot = text.rfind('.');
  if (dot == std::string_view::npos) return std::nullopt;
  const std::optional<FunctionId> function = document.compilation()->program().functionNamed(text.substr(0, dot));
  const std::optional<uint64_t> index = numberIn(text.substr(dot + 1));
  if (!function || !index) return std::nullopt;
  const inspect::FunctionReport& report = document.listing()[*function];
  size_t count = report.instructions.size();
  if (is == Subject::Is::Slot) count = slotCount(report.frame);
  if (is == Subject::Is::Variable) count = report.variables.size();
  if (*index >= count) return std::nullopt;
  return Subject{is, *function, static_cast<uint32_t>(*index)};
}

std::optional<InstructionRef> parseInstruction(std::string_view text, const Document& document) {
  const std::optional<Subject> subject = parseSubject(Subject::Is::Instruction, text, document);
  return subject ? std::optional(InstructionRef{subject->function, subject->index}) : std::nullopt;
}

}  // namespace spillway::web
