#include "web/source/language_aids.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "core/front/languages.h"
#include "core/front/source/claim_comments.h"
#include "web/source/aids.h"

namespace spillway::web {
namespace {

/// A language may lack either.
struct LanguageAids {
  Completions (*complete)(const Document& document, size_t caret) = nullptr;
  std::optional<Help> (*help)(const Document& document, const SourceWord& word) = nullptr;
};

// In the order of kLanguages.
constexpr std::array<LanguageAids, kLanguages.size()> kAids = {{
    {completeIr, helpInIr},
    {completeAssembly, helpInAssembly},
    {completeAssembly, helpInAssembly},
    {completeBril, helpInBril},
}};

const LanguageAids& aidsFor(const Document& document) { return kAids[static_cast<size_t>(document.language())]; }

bool isDefinedIn(const front::CompiledSource& compiled, std::string_view name) {
  const auto hasName = [name](const auto& each) { return each.name == name; };
  for (const FileId file : compiled.sources().ids()) {
    const front::Outline& outline = compiled.outline(file);
    if (std::any_of(outline.data.begin(), outline.data.end(), hasName)) return true;
    for (const front::Outline::Function& function : outline.functions) {
      if (hasName(function) || std::any_of(function.labels.begin(), function.labels.end(), hasName)) return true;
    }
  }
  return false;
}

std::optional<Help> helpOnLibraryWord(const Document& document, const SourceWord& word) {
  const bool isSymbol =
      word.role == front::Role::Function || (word.role == front::Role::Label && isAssembly(document.language()));
  const std::string_view name = word.text.substr(0, word.text.find('@'));
  return isSymbol && !isDefinedIn(*document.compilation(), name) ? helpOnLibrary(name) : std::nullopt;
}

}  // namespace

Completions completionsAt(const Document& document, size_t caret) {
  const TextBuffer& buffer = document.editor().buffer();
  const TextRange line = buffer.lineRange(buffer.lineAt(caret));
  if (const std::optional<std::string_view> claim = front::claimIn(buffer.slice(line), document.language())) {
    const size_t start = line.end - claim->size();
    return caret < start ? Completions() : completeClaim(document, caret, start);
  }
  return aidsFor(document).complete != nullptr ? aidsFor(document).complete(document, caret) : Completions();
}

std::optional<Help> helpOnSource(const Document& document, size_t line, size_t offsetInLine) {
  const std::string_view text = document.editor().buffer().line(line);
  const bool hasOwnHelp = aidsFor(document).help != nullptr && !front::claimIn(text, document.language());
  for (const auto& [role, span] : front::colourLine(text, document.language())) {
    if (offsetInLine < span.offset || offsetInLine >= span.end()) continue;
    const SourceWord word{span.of(text), role, line};
    const std::optional<Help> help = hasOwnHelp ? aidsFor(document).help(document, word) : std::nullopt;
    return help ? help : helpOnLibraryWord(document, word);
  }
  return std::nullopt;
}

}  // namespace spillway::web
