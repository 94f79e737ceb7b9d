#include "web/source/source_panel.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "web/parts/colours.h"
#include "web/parts/help_view.h"
#include "web/run/variable_words.h"
#include "web/source/completion_view.h"
#include "web/source/source_feature.h"
#include "web/ui/editor_keys.h"
#include "web/ui/theme.h"

namespace spillway::web {
namespace {

// The editor counts lines from 0, and the compiler from 1.
uint32_t numberOf(size_t line) { return static_cast<uint32_t>(line + 1); }

std::vector<LineStyle::Mark> marksOn(const Document& document, size_t line) {
  std::vector<LineStyle::Mark> marks;
  if (document.isBehind()) return marks;
  const TextRange range = document.editor().buffer().lineRange(line);
  const auto inLine = [range](size_t offset) { return std::clamp(offset, range.begin, range.end) - range.begin; };
  for (const Diagnostic& diagnostic : document.compilation()->diagnostics()) {
    if (diagnostic.line != numberOf(line)) continue;
    const TextRange marked{inLine(diagnostic.span.offset), inLine(diagnostic.span.end())};
    marks.push_back({marked, diagnostic.severity == Severity::Error, diagnostic.message});
  }
  return marks;
}

void markRun(LineStyle& style, const DebugSession& session, size_t line, std::string_view text) {
  if (session.line() != numberOf(line)) return;
  style.spotlight = colourOf(session);
  if (!session.hasFailed()) return;
  const TextRange code{std::min(text.find_first_not_of(" \t"), text.size()), text.size()};
  const Outcome& outcome = *session.now().outcome();
  const std::string_view cause = outcome.status == Status::Trapped ? nameOf(outcome.trap) : session.remark();
  style.marks.insert(style.marks.begin(), {code, true, cause});
}

LineStyle styleOf(const Workspace& workspace, size_t line) {
  const Document& document = workspace.document();
  const TextBuffer& buffer = document.editor().buffer();
  const Relatives& lit = workspace.attention().lit();
  const bool isTied = document.isListingCurrent();

  LineStyle style{.marks = marksOn(document, line), .isLit = isTied && lit.lines.contains(numberOf(line))};
  if (isTied && document.listing().firstInstructionOn(numberOf(line))) style.stripe = lineColour(numberOf(line));
  if (isTied) style.notes = document.listing().remarksOn(numberOf(line));
  style.hasBreakpoint = workspace.run().breakpoints().lines().contains(numberOf(line));
  if (isTied && workspace.run().breakpoints().isIdle(numberOf(line))) style.whyIdle = "no code to stop at";
  if (isTied && workspace.run().session()) markRun(style, *workspace.run().session(), line, buffer.line(line));
  for (const auto& [role, span] : sir::colourLine(buffer.line(line))) {
    const bool isLit = isTied && lit.mentions.contains(buffer.lineRange(line).begin + span.offset);
    style.runs.push_back({{span.offset, span.end()}, colourOf(role), isLit});
  }
  return style;
}

std::optional<Subject> subjectAt(const Document& document, const EditorView::Pointed& pointed) {
  const std::optional<FunctionId> function = document.listing().functionOn(numberOf(pointed.line));
  if (!function || !document.isListingCurrent()) return std::nullopt;
  if (pointed.offsetInLine) {
    const size_t offset = document.editor().buffer().lineRange(pointed.line).begin + *pointed.offsetInLine;
    const std::optional<LocalId> variable = variableAt(document.listing(), *function, offset);
    if (variable) return Subject{Subject::Is::Variable, *function, indexOf(*variable)};
  }
  return Subject{Subject::Is::Line, *function, numberOf(pointed.line)};
}

// The header names the variable under the pointer, and otherwise says where the caret is.
std::string statusOf(const Workspace& workspace) {
  const std::optional<Subject>& pointed = workspace.attention().hovered();
  if (pointed && pointed->is == Subject::Is::Variable) {
    const inspect::FunctionReport& function = workspace.document().listing()[pointed->function];
    const inspect::VariableReport& variable = function.variables[idAt<LocalId>(pointed->index)];
    return fmt::format("{}: {}", variable.name, variable.type.name);
  }
  const Editor& editor = workspace.document().editor();
  const TextRange beforeCaret{editor.buffer().lineRange(editor.caretLine()).begin, editor.selection().caret};
  const size_t column = countCharacters(editor.buffer().slice(beforeCaret)) + 1;
  return fmt::format("line {}, column {}", numberOf(editor.caretLine()), column);
}

std::optional<Help> helpOnValuePointedAt(const Workspace& workspace) {
  const DebugSession* run = workspace.run().paused();
  const auto pointed =
      run ? runVariableOf(workspace.attention().hovered(), workspace.document().listing(), run->state()) : std::nullopt;
  const VariableList::Entry* variable = pointed ? run->variables().find(*pointed) : nullptr;
  if (variable == nullptr) return std::nullopt;
  return helpOnVariable(*run, *variable, workspace.run().showsHexadecimal());
}

void offerHelp(const Workspace& workspace, const EditorView::Pointed& pointed) {
  if (!pointed.isResting || !pointed.offsetInLine) return;
  std::optional<Help> help = helpOnValuePointedAt(workspace);
  if (!help) help = helpInSource(workspace.document().editor().buffer().line(pointed.line), *pointed.offsetInLine);
  if (help) showHelp(*help, pointed.word);
}

}  // namespace

void SourcePanel::applyKeys(Workspace& workspace) {
  Document& document = workspace.document();
  if (ImGui::IsKeyPressed(ImGuiKey_F8)) {
    return workspace.goToError(ImGui::GetIO().KeyShift ? Direction::Backwards : Direction::Forwards);
  }
  if (workspace.keys().goTo(KeyHolder::Source) && takeCompletionKeys(completer_, document)) return;
  if (find_.takeKeys(workspace)) return;
  const bool isTyping =
      !ImGui::GetIO().InputQueueCharacters.empty() || (completer_.isOpen() && ImGui::IsKeyPressed(ImGuiKey_Backspace));
  if (applyEditorKeys(document.editor(), view_.linesPerPage()) && isTyping) completer_.followTyping(document);
}

void SourcePanel::draw(Workspace& workspace, Panel& panel) {
  Editor& editor = workspace.document().editor();
  const std::pair before(editor.selection(), editor.buffer().revision());
  if (workspace.keys().goToSourcePanel()) applyKeys(workspace);

  ImRect body = panel.body();
  if (find_.isOpen()) find_.draw(workspace, body);
  if (before != std::pair(editor.selection(), editor.buffer().revision())) {
    view_.revealCaret();
    workspace.attendToCaret();
  }
  const uint64_t reveals = workspace.attention().caretReveals();
  if (std::exchange(seenCaretReveals_, reveals) != reveals) view_.revealCaret();
  if (const auto line = workspace.attention().takeLineToReveal()) view_.revealLine(*line - 1);

  const auto result = view_.draw(editor, body, workspace.keys().goTo(KeyHolder::Source), [&](size_t line) {
    LineStyle style = styleOf(workspace, line);
    style.found = find_.matchesOn(editor.buffer(), line);
    return style;
  });
  followPointer(workspace, result);
  panel.remark(statusOf(workspace), palette().faint);

  completer_.closeIfStale(editor);
  if (completer_.isOpen() && result.caret) drawCompletions(completer_, editor, *result.caret);
}

void SourcePanel::followPointer(Workspace& workspace, const EditorView::Result& result) {
  if (result.pointed) {
    workspace.attention().hover(subjectAt(workspace.document(), *result.pointed));
    offerHelp(workspace, *result.pointed);
  }
  if (result.clickedMargin) workspace.run().toggleBreakpoint(numberOf(*result.clickedMargin));
  if (!result.isSelecting) return;
  workspace.keys().giveTo(KeyHolder::Source);
  workspace.attendToCaret();
}

std::unique_ptr<View> viewOf(SourceFeature&) { return std::make_unique<SourcePanel>(); }

}  // namespace spillway::web
