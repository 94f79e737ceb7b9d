#include "web/source/completer.h"

#include "web/source/language_aids.h"

namespace spillway::web {

void Completer::ask(const Document& document) {
  const Editor& editor = document.editor();
  completions_ = completionsAt(document, editor.selection().caret);
  chosen_ = 0;
  isWanted_ = true;
  selection_ = editor.selection();
  revision_ = editor.buffer().revision();
}

void Completer::followTyping(const Document& document) {
  const bool wasWanted = isWanted_ && isOpen();
  ask(document);
  isWanted_ = wasWanted;
  const bool isAtEndOfName = !completions_.word.empty() && completions_.word.end == selection_.caret;
  if (!isAtEndOfName || (completions_.isAlreadyWhole && !wasWanted)) close();
}

void Completer::closeIfStale(const Editor& editor) {
  if (editor.selection() != selection_ || editor.buffer().revision() != revision_) close();
}

void Completer::move(ptrdiff_t steps) {
  const auto count = static_cast<ptrdiff_t>(completions_.choices.size());
  chosen_ = static_cast<size_t>((static_cast<ptrdiff_t>(chosen_) + steps % count + count) % count);
  isWanted_ = true;
}

void Completer::accept(Editor& editor, size_t choice) {
  editor.complete(completions_.word, completions_.choices[choice].word);
  close();
}

}  // namespace spillway::web
