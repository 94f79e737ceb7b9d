#pragma once

#include <string>
#include <vector>

#include "core/front/compile.h"
#include "core/front/sir/colouring.h"
#include "web/editor/text_buffer.h"

namespace spillway::web {

struct Completion {
  std::string word;
  front::Role role;
  std::string detail;  // its type, or how it is written
  std::string help;
};

struct Completions {
  static constexpr size_t kMost = 200;

  TextRange word;  // that one of them would replace
  std::vector<Completion> choices;
  bool isAlreadyWhole = false;  // the word is one of those that fit
};

/// The words that fit at the caret, and start as the one there does. `compiled` may be of an earlier text, and have
/// errors.
Completions completionsAt(const TextBuffer& buffer, size_t caret, const front::CompiledSource& compiled);

}  // namespace spillway::web
