#include "core/front/sir/globals.h"

#include <array>
#include <utility>

#include <fmt/format.h>

#include "core/base/words.h"
#include "core/meta/library.h"
#include "core/program/problems.h"

namespace spillway::sir {
namespace {

Global globalFor(FunctionId id, const Function& function) {
  Prototype prototype = function.prototype();
  const bool isPlain = prototype.isPlain();
  return {.symbol = id,
          .isBroken = function.hasBrokenHeader,
          .isPlain = isPlain,
          .prototype = std::move(prototype),
          .line = function.line.number};
}

Global globalFor(LibraryId id) {
  const LibrarySymbol& row = symbolOf(id);
  Global global = {.symbol = Symbol(Symbol::Is::Library, indexOf(id)), .isFunction = row.isFunction};
  global.prototype = {.result = {row.result}, .isVariadic = row.isVariadic};
  for (const Type type : row.parameters) global.prototype.parameters.push_back({type});
  return global;
}

// A short name is near one of the library's by chance, as `pop` is near `pow`.
std::string describeMissing(std::string_view name, const Tree& tree) {
  static constexpr std::array<std::string_view, 4> kNeedFiles = {"fopen", "fclose", "freopen", "open"};
  if (findWord(name, kNeedFiles)) return fmt::format("the library lacks {}, since it has no files", inQuotes(name));
  constexpr size_t kShortestTypo = 5;
  Suggestion suggestion(name);
  for (const Function& function : tree.functions) suggestion.consider(function.name);
  if (suggestion.hint().empty() && name.size() >= kShortestTypo && !opNamed(name)) {
    for (const LibrarySymbol& symbol : librarySymbols()) {
      if (symbol.isFunction && !symbol.header.empty()) suggestion.consider(symbol.name);
    }
  }
  return program::describeMissingFunction(name, suggestion);
}

/// A caller may ignore a result.
bool serves(const Prototype& real, Prototype declared) {
  if (declared.result.type == Type::None && !real.result.isAggregate()) declared.result = real.result;
  return declared == real;
}

}  // namespace

Globals::Globals(const Tree& tree, Diagnostics& diagnostics) : tree_(tree), diagnostics_(diagnostics) {
  for (const FunctionId id : tree.functions.ids()) define(tree.functions[id].span, globalFor(id, tree.functions[id]));
  for (const DataId id : tree.data.ids())
    define(tree.data[id].span, {.symbol = id, .isFunction = false, .line = tree.data[id].line.number});
  for (const Extern& declared : tree.externs) declare(declared);
}

void Globals::define(Span name, const Global& global) {
  const std::string_view text = name.of(tree_.text);
  const auto [first, isNew] = byName_.try_emplace(text, global);
  if (isNew || text.empty()) return;
  diagnostics_.error(name, global.isFunction
                               ? program::describeSecondDefinition(text, first->second.line)
                               : fmt::format("{} is also defined on line {}", inQuotes(text), first->second.line));
}

// C lets a program lie about the library, and a course may want to show what comes of it. So that is only a warning.
void Globals::declare(const Extern& declared) {
  const std::string_view name = declared.span.of(tree_.text);
  const bool isKnown = find(name) != nullptr;
  Global& global = byName_[name];
  if (!isKnown) global = {.isFunction = declared.isFunction, .prototype = declared.prototype};
  if (!declared.isWhole) global.isBroken = true;
  if (global.isBroken || !global.symbol) return;
  if (global.isFunction != declared.isFunction) {
    return diagnostics_.error(declared.span,
                              fmt::format("{} is {}", inQuotes(name), global.isFunction ? "a function" : "data"));
  }
  if (!global.isFunction || serves(global.prototype, declared.prototype)) return;
  const std::string real = tree_.nameOf(global.prototype);
  if (global.symbol->is() != Symbol::Is::Library) {
    return diagnostics_.error(declared.span,
                              fmt::format("line {} defines {} as {}", global.line, inQuotes(name), real));
  }
  diagnostics_.warn(declared.span,
                    fmt::format("the library's {} is {}, so a call of this one is undefined", inQuotes(name), real));
  global.prototype = declared.prototype;
}

const Global* Globals::find(std::string_view name) {
  if (const auto found = byName_.find(name); found != byName_.end()) return &found->second;
  const std::optional<LibraryId> id = librarySymbolNamed(name);
  return id ? &(byName_[name] = globalFor(*id)) : nullptr;
}

const Global* Globals::resolveFunction(Span name) {
  const std::string_view text = name.of(tree_.text);
  const Global* global = find(text);
  if (global != nullptr && global->isFunction) return usable(*global, name);
  if (global != nullptr) {
    diagnostics_.error(name, inQuotes(text) + " is data, and no function");
  } else if (!diagnostics_.full()) {
    diagnostics_.error(name, describeMissing(text, tree_));
  }
  return nullptr;
}

const Global* Globals::resolveAddress(Span name) {
  const std::string_view text = name.of(tree_.text);
  if (const Global* global = find(text)) return usable(*global, name);
  if (diagnostics_.full()) return nullptr;
  Suggestion suggestion(text);
  for (const DataItem& item : tree_.data) suggestion.consider(item.name);
  for (const Function& function : tree_.functions) suggestion.consider(function.name);
  diagnostics_.error(name, "no slot, data or function is called " + inQuotes(text), suggestion.hint());
  return nullptr;
}

const Global* Globals::usable(const Global& global, Span name) {
  if (global.isBroken) return nullptr;
  if (global.symbol) return &global;
  diagnostics_.error(
      name, inQuotes(name.of(tree_.text)) + " is declared extern, but neither the program nor the library has it");
  return nullptr;
}

}  // namespace spillway::sir
