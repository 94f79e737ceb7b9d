#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "core/front/sir/syntax.h"

namespace spillway::sir {

/// What a name outside all functions stands for.
struct Global {
  std::optional<Symbol> symbol;  // none for an `extern` that nothing defines
  bool isFunction = true;
  bool isBroken = false;  // its header did not parse, so nothing is known of how to call it
  bool isPlain = false;   // it is one of the text's, and Op::Call can call it
  Prototype prototype;
  uint32_t line = 0;  // of its definition in the text
};

/// A text's functions and data, and behind them the names of the library.
class Globals {
 public:
  /// Reports each name that is defined twice, and each `extern` that its definition contradicts.
  Globals(const Tree& tree, Diagnostics& diagnostics);

  /// Null if there is none. What it gives lasts as long as this does.
  const Global* find(std::string_view name);
  bool defines(std::string_view name) const { return byName_.contains(name); }

  // These report a name that will not do, and give null.
  const Global* resolveFunction(Span name);
  const Global* resolveAddress(Span name);

 private:
  void define(Span name, const Global& global);
  void declare(const Extern& declared);
  const Global* usable(const Global& global, Span name);

  const Tree& tree_;
  Diagnostics& diagnostics_;
  std::unordered_map<std::string_view, Global> byName_;
};

}  // namespace spillway::sir
