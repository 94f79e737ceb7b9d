#include "core/front/sir/globals.h"

#include <array>
#include <utility>

#include <fmt/format.h>

#include "core/base/words.h"
#include "core/meta/library.h"
#include "core/program/problems.h"

namespace spillway::sir {
namespace {

Global globalFor(FunctionId id, const Function& function, FileId file) {
  Prototype prototype = function.prototype();
  const bool isPlain = prototype.isPlain();
  return {.symbol = id,
          .isBroken = function.hasBrokenHeader,
          .isPlain = isPlain,
          .prototype = std::move(prototype),
          .line = {function.line.number, file}};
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
  const bool isOperation = suggestion.hint().empty() && opNamed(name);
  return program::describeMissingFunction(name, suggestion) +
         (isOperation ? "; it is an operation, so it takes neither 'call' nor parentheses" : "");
}

/// A caller may ignore a result.
bool serves(const Prototype& real, Prototype declared) {
  if (declared.result.type == Type::None && !real.result.isAggregate()) declared.result = real.result;
  return declared == real;
}

}  // namespace

Globals::Globals(const Tree& tree, Diagnostics& diagnostics, const Placement* placement)
    : tree_(tree), diagnostics_(diagnostics), placement_(placement) {
  const FileId file = placement == nullptr ? FileId{} : placement->joint().file;
  const auto placed = [&](auto id) { return placement == nullptr ? id : placement->idOf(id); };
  for (const FunctionId id : tree.functions.ids())
    define(tree.functions[id].span, globalFor(placed(id), tree.functions[id], file));
  for (const DataId id : tree.data.ids())
    define(tree.data[id].span, {.symbol = placed(id), .isFunction = false, .line = {tree.data[id].line.number, file}});
  for (const Extern& declared : tree.externs) declare(declared);
}

void Globals::define(Span name, const Global& global) {
  const std::string_view text = name.of(tree_.text);
  const auto [first, isNew] = byName_.try_emplace(text, global);
  if (isNew || text.empty()) return;
  diagnostics_.error(name, global.isFunction ? program::describeSecondDefinition(text, nameOf(first->second.line))
                                             : fmt::format("{} is also defined on line {}", inQuotes(text),
                                                           nameOf(first->second.line)));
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
  if (global.isUntyped) global.prototype = declared.prototype;
  global.isUntyped = false;
  if (!global.isFunction || !global.lacking.empty() || serves(global.prototype, declared.prototype)) return;
  const std::string real = tree_.nameOf(global.prototype);
  if (global.symbol->is() != Symbol::Is::Library) {
    return diagnostics_.error(declared.span,
                              fmt::format("line {} defines {} as {}", nameOf(global.line), inQuotes(name), real));
  }
  diagnostics_.warn(declared.span,
                    fmt::format("the library's {} is {}, so a call of this one is undefined", inQuotes(name), real));
  global.prototype = declared.prototype;
}

const Global* Globals::find(std::string_view name) {
  if (const auto found = byName_.find(name); found != byName_.end()) return &found->second;
  std::optional<Global> global = findElsewhere(name);
  return global ? &(byName_[name] = std::move(*global)) : nullptr;
}

std::optional<Global> Globals::findElsewhere(std::string_view name) const {
  const front::Export* offered = placement_ == nullptr ? nullptr : placement_->joint().exports.find(name);
  if (offered == nullptr) {
    const std::optional<LibraryId> id = librarySymbolNamed(name);
    return id ? std::optional(globalFor(*id)) : std::nullopt;
  }
  Global global = {.symbol = offered->symbol,
                   .isFunction = offered->isFunction(),
                   .isBroken = offered->isBroken,
                   .isAssembly = offered->isAssembly,
                   .isUntyped = offered->isFunction() && !offered->prototype,
                   .line = offered->line};
  if (!offered->prototype) return global;
  const Result<Prototype> ours = placement_->ownFor(*offered->prototype);
  global.prototype = ours ? *ours : Prototype();
  global.lacking = ours.error();
  global.isPlain = ours && ours->isPlain() && !offered->isAssembly;
  return global;
}

std::string Globals::nameOf(Line line) const {
  return placement_ == nullptr ? std::to_string(line.number()) : placement_->joint().builder.draft().nameOf(line);
}

const Global* Globals::resolveFunction(Span name, size_t argumentCount) {
  const std::string_view text = name.of(tree_.text);
  const Global* global = find(text);
  if (global != nullptr && global->isUntyped) {
    Global& typed = untypedCalls_.try_emplace({global, argumentCount}, *global).first->second;
    typed.prototype = {.result = {text == "main" ? Type::I32 : Type::I64}};
    typed.prototype.parameters.assign(argumentCount, {Type::I64});
    return &typed;
  }
  if (global != nullptr && !global->lacking.empty()) {
    diagnostics_.error(name, fmt::format("{} takes or gives {}, which this file must declare as that of line {} does",
                                         inQuotes(text), inQuotes(global->lacking), nameOf(global->line)));
    return nullptr;
  }
  if (global != nullptr && global->isFunction) return usable(*global, name);
  if (global != nullptr) {
    diagnostics_.error(name, inQuotes(text) + " is data, and no function");
  } else if (!diagnostics_.full()) {
    const bool isElsewhere = placement_ != nullptr && placement_->joint().builder.draft().functionNamed(text);
    diagnostics_.error(name, isElsewhere
                                 ? inQuotes(text) + " is local to another file, which would have to make it global"
                                 : describeMissing(text, tree_));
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
