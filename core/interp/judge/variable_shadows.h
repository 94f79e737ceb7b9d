#pragma once

#include <cstdint>
#include <vector>

#include "core/interp/judge/shadow.h"
#include "core/meta/ids.h"

namespace spillway::interp {

/// The shadows of all frames' variables. Few have one, so these are a sparse set, and only the innermost frame's can
/// be looked up.
class VariableShadows {
 public:
  void enterFrame(size_t variableCount);
  void leaveFrame();

  /// Whether no variable of the innermost frame has one.
  bool isEmpty() const { return entries_.size() == first_; }
  /// Null if it has none.
  const Shadow* find(VariableId variable) const {
    const uint32_t place = places_[indexOf(variable)];
    const bool isThere = place >= first_ && place < entries_.size() && entries_[place].variable == variable;
    return isThere ? &entries_[place].shadow : nullptr;
  }

  void assign(VariableId variable, const Shadow& shadow);
  void remove(VariableId variable);

  size_t bytesUsed() const { return sizeof(Entry) * entries_.size(); }

 private:
  struct Entry {
    VariableId variable;
    Shadow shadow;
  };

  std::vector<Entry> entries_;
  uint32_t first_ = 0;  // of the innermost frame's entries
  std::vector<uint32_t> outerFirsts_;
  std::vector<uint32_t> places_;  // by variable. One that does not lead to the variable's entry is stale
};

}  // namespace spillway::interp
