#include "web/workspace/selection_keys.h"

#include <optional>
#include <string>

#include "core/base/text.h"
#include "web/document/subject_text.h"

namespace spillway::web {
namespace {

void writeCaret(ViewKeys& keys, Selection selection) {
  if (!selection.empty()) keys.emplace_back("anchor", std::to_string(selection.anchor));
  if (selection != Selection()) keys.emplace_back("caret", std::to_string(selection.caret));
}

// The run's keys select its own place.
bool isPlaceOfRun(InstructionRef instruction, const DebugSession* session) {
  return session && (session->isMoving() || session->here().value_or(instruction) == instruction);
}

void writeSubject(ViewKeys& keys, const Workspace& workspace) {
  const Listing& listing = workspace.document().listing();
  const std::optional<Subject>& selected = workspace.attention().selected();
  const InstructionRef instruction = workspace.attention().selectedInstruction();
  if (selected && selected->is == Subject::Is::Slot) {
    keys.emplace_back("slot", subjectText(listing, selected->function, selected->index));
  } else if (selected && selected->is == Subject::Is::Variable) {
    keys.emplace_back("variable", subjectText(listing, selected->function, selected->index));
  } else if (!isPlaceOfRun(instruction, workspace.run().session())) {
    keys.emplace_back("select", subjectText(listing, instruction.function, instruction.index));
  }
}

std::optional<size_t> parseOffset(std::string_view number, const std::string& text) {
  const std::optional<uint64_t> offset = numberIn(number);
  if (!offset || *offset > text.size()) return std::nullopt;
  const bool isInsideCharacter = (text[static_cast<size_t>(*offset)] & 0xc0) == 0x80;
  return isInsideCharacter ? std::nullopt : std::optional(static_cast<size_t>(*offset));
}

}  // namespace

void writeSelectionKeys(ViewKeys& keys, const Workspace& workspace) {
  if (workspace.keys().areAtSource()) {
    writeCaret(keys, workspace.document().editor().selection());
  } else {
    writeSubject(keys, workspace);
  }
  const FunctionId inView = workspace.attention().chosenFunction();
  if (inView != workspace.attention().selectedInstruction().function)
    keys.emplace_back("func", workspace.document().listing().nameOf(inView));
}

void readSelectionKeys(const Link& link, Workspace& workspace) {
  const Document& document = workspace.document();
  const std::string& text = document.editor().text();
  if (const std::optional<size_t> caret = parseOffset(link["caret"], text))
    workspace.goTo(Selection{parseOffset(link["anchor"], text).value_or(*caret), *caret});
  if (const auto selected = parseInstruction(link["select"], document)) workspace.selectDespiteMove(*selected);
  if (const auto slot = parseSubject(Subject::Is::Slot, link["slot"], document)) workspace.select(*slot);
  if (const auto variable = parseSubject(Subject::Is::Variable, link["variable"], document))
    workspace.select(*variable);
  if (const auto function = document.compilation()->program().functionNamed(link["func"]))
    workspace.attention().turnTo(*function);
}

}  // namespace spillway::web
