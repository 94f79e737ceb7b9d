#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/line.h"
#include "core/meta/prototype.h"
#include "core/meta/symbol.h"

namespace spillway::front {

/// A function or an item of data that one file offers to the others.
struct Export {
  Symbol symbol;
  Line line;
  std::optional<Prototype> prototype;  // in the Builder's ids. None for data, and for assembly that states no types
  bool isAssembly = false;             // so only Op::CallAt can call it
  bool isWeak = false;                 // another definition takes its place
  bool isBroken = false;               // its header did not parse, so nothing is known of how to call it

  bool isFunction() const { return symbol.is() == Symbol::Is::Function; }
};

/// The names that all files of a program share. They hide those of the library.
class Exports {
 public:
  using ByName = std::map<std::string, Export, std::less<>>;

  /// Gives the earlier definition that forbids this one, or else null.
  const Export* add(std::string_view name, const Export& offered) {
    const auto [entry, isNew] = byName_.try_emplace(std::string(name), offered);
    if (isNew || offered.isWeak) return nullptr;
    if (!entry->second.isWeak) return &entry->second;
    entry->second = offered;
    return nullptr;
  }

  /// Null if there is none.
  const Export* find(std::string_view name) const {
    const auto found = byName_.find(name);
    return found == byName_.end() ? nullptr : &found->second;
  }

  const ByName& all() const { return byName_; }

 private:
  ByName byName_;
};

}  // namespace spillway::front
