#pragma once

#include <string_view>
#include <unordered_map>

#include "core/source/program.h"

namespace spillway::source {

/// The names within the function that is being parsed. A name may be used before it is defined, so its first mention
/// makes its variable or label.
class Scope {
 public:
  Scope(Function& function, std::string_view text) : function_(function), text_(text) {}

  VariableId variableAt(Span name) {
    const auto [entry, isNew] = variables_.try_emplace(name.of(text_));
    if (isNew) entry->second = function_.variables.add({.name = entry->first, .firstMention = name});
    return entry->second;
  }

  LabelId labelAt(Span name) {
    const auto [entry, isNew] = labels_.try_emplace(name.of(text_));
    if (isNew) entry->second = function_.labels.add({.name = entry->first, .span = name});
    return entry->second;
  }

  bool hasVariable(std::string_view name) const { return variables_.contains(name); }
  bool hasLabel(std::string_view name) const { return labels_.contains(name); }

 private:
  Function& function_;
  std::string_view text_;
  std::unordered_map<std::string_view, VariableId> variables_;
  std::unordered_map<std::string_view, LabelId> labels_;
};

}  // namespace spillway::source
