#include "web/source/line_facts.h"

#include <algorithm>

#include "core/front/languages.h"

namespace spillway::web {
namespace {

std::vector<LineFacts::Mark> marksOn(const Document& document, size_t line) {
  std::vector<LineFacts::Mark> marks;
  if (document.isBehind()) return marks;
  const TextRange range = document.editor().buffer().lineRange(line);
  const auto inLine = [range](size_t offset) { return std::clamp(offset, range.begin, range.end) - range.begin; };
  for (const Diagnostic& diagnostic : document.compilation()->diagnostics()) {
    if (diagnostic.line != document.lineAt(line)) continue;
    const TextRange marked{inLine(diagnostic.span.offset), inLine(diagnostic.span.end())};
    marks.push_back({marked, diagnostic.severity == Severity::Error, diagnostic.message});
  }
  return marks;
}

LineFacts::Mark markOfFailure(const DebugSession& run, std::string_view line) {
  const TextRange code{std::min(line.find_first_not_of(" \t"), line.size()), line.size()};
  if (!run.hasFailed()) return {code, true, nameOf(run.violations().front().rule)};
  const Outcome& outcome = *run.now().outcome();
  return {code, true, outcome.status == Status::Trapped ? nameOf(outcome.trap) : run.remark()};
}

/// What is true only while the listing is of the text in the editor.
void tieToCode(LineFacts& facts, const Workspace& workspace, size_t line) {
  const TextBuffer& buffer = workspace.document().editor().buffer();
  const Listing& listing = workspace.document().listing();
  const Relatives& lit = workspace.attention().lit();
  const Line number = workspace.document().lineAt(line);
  facts.isLit = lit.lines.contains(number);
  facts.hasCode = listing.firstInstructionOn(number).has_value();
  facts.notes = listing.remarksOn(number);
  const bool hasMentions = !lit.mentions.empty() && listing.fileOf(lit.function) == number.file();
  for (LineFacts::Word& word : facts.words)
    word.isLit = hasMentions && lit.mentions.contains(buffer.lineRange(line).begin + word.range.begin);
  if (workspace.run().breakpoints().isIdle(number)) facts.breakpoint = LineFacts::Breakpoint::Idle;

  const DebugSession* run = workspace.run().session();
  if (!run || run->line() != number) return;
  facts.run = run;
  if (run->hasFailed() || !run->violations().empty())
    facts.marks.insert(facts.marks.begin(), markOfFailure(*run, buffer.line(line)));
}

}  // namespace

LineFacts LineFacts::of(const Workspace& workspace, size_t line) {
  const Document& document = workspace.document();
  LineFacts facts{.marks = marksOn(document, line)};
  for (const auto& [role, span] : front::colourLine(document.editor().buffer().line(line), document.language()))
    facts.words.push_back({{span.offset, span.end()}, role, false});
  if (workspace.run().breakpoints().lines().contains(document.lineAt(line))) facts.breakpoint = Breakpoint::Set;
  if (document.isListingCurrent()) tieToCode(facts, workspace, line);
  return facts;
}

}  // namespace spillway::web
