#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "web/reference/help.h"
#include "web/source/completion.h"

/// Each language's part of language_aids.h. Claims in comments and the library's names are not their concern.
namespace spillway::web {

/// A token of the file that is shown.
struct SourceWord {
  std::string_view text;
  front::Role role;
  size_t line;  // from 0
};

Completions completeIr(const Document& document, size_t caret);
/// In a comment that holds a claim, which starts at `start` and is in IR.
Completions completeClaim(const Document& document, size_t caret, size_t start);
std::optional<Help> helpInIr(const Document& document, const SourceWord& word);

Completions completeAssembly(const Document& document, size_t caret);
std::optional<Help> helpInAssembly(const Document& document, const SourceWord& word);

Completions completeBril(const Document& document, size_t caret);
std::optional<Help> helpInBril(const Document& document, const SourceWord& word);

}  // namespace spillway::web
