#pragma once

#include <string_view>

#include "core/base/name_table.h"
#include "core/front/sir/reader.h"
#include "core/front/sir/syntax.h"

namespace spillway::sir {

/// The names within the function that is being parsed. A name may be used before it is defined, so its first mention
/// makes its variable or label.
class Scope {
 public:
  Scope(Function& function, const Reader& reader) : function_(function), reader_(reader) {}

  VariableId variableAt(Span span) {
    const std::string_view name = reader_.textOf(span);
    return variables_.findOrAdd(
        name, [&] { return function_.variables.add({.name = name, .firstMention = span, .line = reader_.line()}); });
  }

  /// For the value of an operand in parentheses.
  VariableId temporaryAt(Span span) {
    return function_.variables.add({.firstMention = span, .line = reader_.line(), .isAssigned = true});
  }

  /// For the statement that is added next.
  LabelId namelessLabelAt(Span span) {
    const auto next = static_cast<uint32_t>(function_.statements.size());
    const LabelId id =
        function_.labels.add({.span = span, .isDefined = true, .line = reader_.line(), .statement = next});
    function_.labelsInOrder.push_back(id);
    return id;
  }

  LabelId labelAt(Span span) {
    const std::string_view name = reader_.textOf(span);
    return labels_.findOrAdd(name, [&] { return function_.labels.add({.name = name, .span = span}); });
  }

  bool hasVariable(std::string_view name) const { return variables_.find(name) != kNo<VariableId>; }
  bool hasLabel(std::string_view name) const { return labels_.find(name) != kNo<LabelId>; }

 private:
  Function& function_;
  const Reader& reader_;
  NameTable<VariableId> variables_;
  NameTable<LabelId> labels_;
};

}  // namespace spillway::sir
