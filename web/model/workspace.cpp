#include "web/model/workspace.h"

#include <utility>

#include "core/base/utf8.h"
#include "core/driver/link.h"
#include "core/source/options.h"

namespace spillway::web {

Workspace::Workspace(std::string_view text, std::string linkBase)
    : document(text), linkBase_(std::move(linkBase)), openedText_(document.editor().text()) {
  attention.selectOpening();
}

void Workspace::open(std::string_view text) {
  Editor& editor = document.editor();
  const std::string previous = editor.text();
  editor.open(decodeText(std::string(text)));
  document.forgetResults();
  document.compile();
  attention.reset();
  attention.selectOpening();
  keyboard = Pane::Source;
  revealsCaret = true;

  notice.reset();
  const bool wasEdited = previous != std::exchange(openedText_, editor.text());
  if (wasEdited && previous != editor.text()) notice = {Notice::Is::TextReplaced, "Your text was replaced."};
}

void Workspace::openLink(std::string_view link) {
  const Result<Link> read = readLink(link);
  if (read) return open(read->source);
  notice = {Notice::Is::BadLink, "Not opened: " + read.error() + "."};
}

void Workspace::setOption(std::string_view key, std::string_view value) {
  document.editor().amend(source::withSetting(document.editor().text(), key, value));
  keyboard = Pane::Source;
  catchUp();
}

void Workspace::undo() {
  document.editor().undo();
  goTo(document.editor().selection().caret);
}

Result<std::string> Workspace::link() const { return writeLink({.source = document.editor().text()}, linkBase_); }

void Workspace::goTo(size_t offset) {
  document.editor().select(Selection::at(offset));
  keyboard = Pane::Source;
  revealsCaret = true;
  attendToCaret();
}

void Workspace::attendToCaret() {
  if (document.isListingCurrent()) attention.selectLine(static_cast<uint32_t>(document.editor().caretLine() + 1));
}

void Workspace::select(const Subject& subject) {
  attention.select(subject);
  keyboard = Pane::Code;
  const uint32_t line = document.listing()[attention.selectedInstruction()].line;
  if (document.isListingCurrent() && line != 0) lineToReveal = line;
}

void Workspace::catchUp() {
  if (!document.isBehind()) return;
  document.compile();
  attention.reset();
  attendToCaret();
  notice.reset();
}

Progress Workspace::work() {
  const bool compiles = document.isCompilationDue(Clock::now());
  if (compiles) catchUp();
  const bool hasVerdicts = !document.isBehind() && document.tests().advanceUntil(endOfSlice());
  return {.hasNews = compiles || hasVerdicts, .hasMore = document.isBehind() || document.tests().isRunning()};
}

}  // namespace spillway::web
