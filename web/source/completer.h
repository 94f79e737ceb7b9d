#pragma once

#include <cstddef>
#include <cstdint>

#include "web/document/document.h"
#include "web/source/completion.h"

namespace spillway::web {

/// The list of completions that is on offer, if any. One that nobody asked for must not get in the way of typing: it
/// shows only while a name is unfinished, and Enter takes from it only once the user has moved in it.
class Completer {
 public:
  bool isOpen() const { return !completions_.choices.empty(); }
  const Completions& completions() const { return completions_; }
  size_t chosen() const { return chosen_; }
  bool isWanted() const { return isWanted_; }

  void ask(const Document& document);
  /// After a character has been typed or, while it is open, erased.
  void followTyping(const Document& document);
  /// Closes it if the text or the caret has changed in any other way.
  void closeIfStale(const Editor& editor);
  void close() { *this = {}; }

  void move(ptrdiff_t steps);
  void accept(Editor& editor, size_t choice);

 private:
  Completions completions_;
  size_t chosen_ = 0;
  bool isWanted_ = false;
  Selection selection_;
  uint64_t revision_ = 0;
};

}  // namespace spillway::web
