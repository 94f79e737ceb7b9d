#pragma once

#include <string_view>

#include "core/base/name_table.h"
#include "core/program/program.h"

namespace spillway::sir {

/// The names within the function that is being parsed. A name may be used before it is defined, so its first mention
/// makes its variable or label.
class Scope {
 public:
  Scope(Function& function, std::string_view text) : function_(function), text_(text) {}

  VariableId variableAt(Span span) {
    const std::string_view name = span.of(text_);
    return variables_.findOrAdd(name, [&] { return function_.variables.add({.name = name, .firstMention = span}); });
  }

  LabelId labelAt(Span span) {
    const std::string_view name = span.of(text_);
    return labels_.findOrAdd(name, [&] { return function_.labels.add({.name = name, .span = span}); });
  }

  bool hasVariable(std::string_view name) const { return variables_.find(name) != kNo<VariableId>; }
  bool hasLabel(std::string_view name) const { return labels_.find(name) != kNo<LabelId>; }

 private:
  Function& function_;
  std::string_view text_;
  NameTable<VariableId> variables_;
  NameTable<LabelId> labels_;
};

}  // namespace spillway::sir
