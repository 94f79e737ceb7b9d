#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "core/front/sir/placement.h"
#include "core/front/sir/syntax.h"

namespace spillway::sir {

/// What a name outside all functions stands for.
struct Global {
  std::optional<Symbol> symbol;  // none for an `extern` that nothing defines
  bool isFunction = true;
  bool isBroken = false;  // its header did not parse, so nothing is known of how to call it
  bool isPlain = false;   // it is one of the program's, and Op::Call can call it
  Prototype prototype;
  bool isAssembly = false;
  bool isUntyped = false;  // it is assembly that states no types
  Line line;               // of its definition
  std::string lacking;     // a class or struct in its types that the text does not declare alike
};

/// A text's functions and data, behind them those of the program's other files, and then the names of the library.
class Globals {
 public:
  /// Reports each name that is defined twice, and each `extern` that its definition contradicts. Without a
  /// placement, the text is all of its program.
  Globals(const Tree& tree, Diagnostics& diagnostics, const Placement* placement = nullptr);

  /// Null if there is none. What it gives lasts as long as this does.
  const Global* find(std::string_view name);

  bool defines(std::string_view name) const { return byName_.contains(name); }

  // These report a name that will not do, and give null.
  const Global* resolveFunction(Span name, size_t argumentCount);
  const Global* resolveAddress(Span name);

 private:
  void define(Span name, const Global& global);
  void declare(const Extern& declared);
  std::optional<Global> findElsewhere(std::string_view name) const;
  std::string nameOf(Line line) const;
  const Global* usable(const Global& global, Span name);

  const Tree& tree_;
  Diagnostics& diagnostics_;
  const Placement* placement_;
  std::unordered_map<std::string_view, Global> byName_;
  std::map<std::pair<const Global*, size_t>, Global> untypedCalls_;
};

}  // namespace spillway::sir
