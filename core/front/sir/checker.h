#pragma once

#include <string>
#include <string_view>

#include "core/base/name_table.h"
#include "core/front/sir/syntax.h"

namespace spillway::sir {

/// Resolves names, and gives every variable and literal its type. What any language needs checked is left to the
/// Builder.
class Checker {
 public:
  /// Reports each function that has the name of an earlier one.
  Checker(const Tree& tree, Diagnostics& diagnostics);

  /// Of the tree's other functions it needs only the headers.
  void check(Function& function);

  /// Whether the name is that of a function whose header did not parse, so that nothing is known of how to call it.
  bool isBeyondUse(std::string_view function) const;

 private:
  FunctionId resolve(Span name);
  void checkLabelsExist(const Function& function);
  void checkVariablesExist(const Function& function);
  std::string hintForVariable(const Function& function, std::string_view name) const;

  const Tree& tree_;
  Diagnostics& diagnostics_;
  NameTable<FunctionId> functions_;
};

}  // namespace spillway::sir
