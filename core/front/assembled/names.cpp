#include "core/front/assembled/names.h"

#include <array>
#include <string>

#include <fmt/format.h>

#include "core/base/words.h"
#include "core/front/assembly/vocabulary.h"
#include "core/meta/library.h"
#include "core/meta/runtime_entry.h"
#include "core/program/declarations.h"

namespace spillway::assembled {
namespace {

std::string hintForUnknown(std::string_view name, const object::Assembly& assembly, const front::Joint& joint) {
  static constexpr std::array<std::string_view, 4> kNeedFiles = {"fopen", "fclose", "freopen", "open"};
  if (findWord(name, kNeedFiles)) return "the library has no files";
  if (name == "read" || name == "write") return fmt::format("make the system call {} with 'syscall'", name);
  const program::Draft& draft = joint.builder.draft();
  const auto hintAtLocal = [&](PositionId position) {
    return fmt::format("{} has one, which it would have to make global", draft.fileOf(position));
  };
  for (const program::Function& function : draft.functions) {
    if (function.name == name) return hintAtLocal(function.position);
  }
  if (name.starts_with('_') && findOutside(name.substr(1), joint.exports))
    return fmt::format("did you mean {}? Only macOS puts an underscore before C's names", inQuotes(name.substr(1)));

  Suggestion suggestion(name);
  for (const object::Assembly::Symbol& symbol : assembly.symbols) {
    if (symbol.is != object::Assembly::Symbol::Is::Undefined) suggestion.consider(symbol.name);
  }
  for (const auto& [exported, meaning] : joint.exports.all()) suggestion.consider(exported);
  if (!suggestion.hint().empty()) return suggestion.hint();
  if (std::string hint = assembly::hintForUnknownName(name); !hint.empty()) return hint;
  for (const LibrarySymbol& symbol : librarySymbols()) {
    if (!symbol.header.empty()) suggestion.consider(symbol.name);
  }
  return suggestion.hint();
}

}  // namespace

std::optional<Symbol> findOutside(std::string_view name, const front::Exports& exports) {
  if (const front::Export* offered = exports.find(name)) return offered->symbol;
  if (const std::optional<LibraryId> id = librarySymbolNamed(name)) return Symbol(Symbol::Is::Library, indexOf(*id));
  for (uint32_t index = 0; name.starts_with("runtime") && index <= kRuntimeEntryCount; ++index) {
    const Symbol stub = {Symbol::Is::Runtime, index};
    if (isOpenToAssembly(stub) && program::nameOf(stub, {}) == name) return stub;
  }
  return std::nullopt;
}

void reportUnknown(std::string_view name, Span span, const object::Assembly& assembly, const front::Joint& joint) {
  if (joint.diagnostics.full()) return;
  joint.diagnostics.error(span, fmt::format("neither the program nor the library has {}", inQuotes(name)),
                          hintForUnknown(name, assembly, joint));
}

}  // namespace spillway::assembled
