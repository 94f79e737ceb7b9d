#include "web/source/source_feature.h"

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "web/run/variable_words.h"
#include "web/sheet/sheet.h"
#include "web/source/language_aids.h"
#include "web/source/line_facts.h"
#include "web/workspace/workspace.h"

namespace spillway::web {
namespace {

std::optional<Help> helpOnValuePointedAt(const Workspace& workspace) {
  const DebugSession* run = workspace.run().paused();
  if (!run) return std::nullopt;
  const auto pointed = runVariableOf(workspace.attention().hovered(), workspace.document().listing(), run->state());
  const VariableList::Entry* variable = pointed ? run->variables().find(*pointed) : nullptr;
  if (!variable) return std::nullopt;
  return helpOnVariable(*run, *variable, workspace.run().showsHexadecimal());
}

}  // namespace

void SourceFeature::describe(Sheet& sheet) {
  fileCommands_.describe(sheet);
  sheet.editor({"editor", "Source"});
  sheet.text("The caret is on " + status() + ".", {"caret", Tone::Quiet});
  if (workspace().document().isListingCurrent()) describeCaretLine(sheet);
}

std::optional<Subject> SourceFeature::subjectAt(size_t line, std::optional<size_t> offsetInLine) const {
  const Document& document = workspace().document();
  const std::optional<FunctionId> function = document.listing().functionOn(document.lineAt(line));
  if (!function || !document.isListingCurrent()) return std::nullopt;
  const size_t start = document.editor().buffer().lineRange(line).begin;
  const auto variable = offsetInLine ? variableAt(document.listing(), *function, start + *offsetInLine) : std::nullopt;
  if (variable) return Subject{Subject::Is::Variable, *function, indexOf(*variable)};
  return Subject{Subject::Is::Line, *function, numberOfLine(line)};
}

std::optional<Help> SourceFeature::helpAt(size_t line, size_t offsetInLine) const {
  if (std::optional<Help> help = helpOnValuePointedAt(workspace())) return help;
  return helpOnSource(workspace().document(), line, offsetInLine);
}

std::string SourceFeature::status() const {
  const Document& document = workspace().document();
  const std::optional<Subject>& pointed = workspace().attention().hovered();
  if (pointed && pointed->is == Subject::Is::Variable) {
    const inspect::VariableReport& variable =
        document.listing()[pointed->function].variables[idAt<LocalId>(pointed->index)];
    return fmt::format("{}: {}", variable.name, variable.type.name);
  }
  const Editor& editor = document.editor();
  const TextRange beforeCaret{editor.buffer().lineRange(editor.caretLine()).begin, editor.selection().caret};
  return fmt::format("line {}, column {}", numberOfLine(editor.caretLine()),
                     countCharacters(editor.buffer().slice(beforeCaret)) + 1);
}

void SourceFeature::describeCaretLine(Sheet& sheet) {
  const Document& document = workspace().document();
  const size_t line = document.editor().caretLine();
  const uint32_t number = numberOfLine(line);
  const LineFacts facts = LineFacts::of(workspace(), line);
  const Command toggle{.id = "breakpoint:line",
                       .label = fmt::format("Breakpoint on line {}", number),
                       .hint = "That is the caret's line",
                       .isEnabled = document.listing().functionOn(document.caretLine()).has_value()};
  if (sheet.toggle(toggle, facts.breakpoint != LineFacts::Breakpoint::None))
    workspace().run().toggleBreakpoint(document.caretLine());
  if (facts.breakpoint == LineFacts::Breakpoint::Idle)
    sheet.text(fmt::format("Line {}: {}", number, LineFacts::kWhyIdle), {.tone = Tone::Bad});
  for (const std::string& note : facts.notes)
    sheet.text(fmt::format("Line {}: {}", number, note), {.tone = Tone::Quiet});
}

}  // namespace spillway::web
