#pragma once

#include <string>
#include <string_view>

#include "core/front/sir/globals.h"
#include "core/front/sir/syntax.h"

namespace spillway::sir {

/// Resolves names, and gives every variable and literal its type. What any language needs checked is left to the
/// Builder.
class Checker {
 public:
  Checker(const Tree& tree, Globals& globals, Diagnostics& diagnostics)
      : tree_(tree), globals_(globals), diagnostics_(diagnostics) {}

  /// Of the tree's other functions it needs only the headers.
  void check(Function& function);

 private:
  void checkLabelsExist(const Function& function);
  void checkVariablesExist(const Function& function);
  void warnOfAssignedData(const Function& function);
  std::string hintForOuterName(std::string_view name) const;
  std::string hintForVariable(const Function& function, std::string_view name) const;

  const Tree& tree_;
  Globals& globals_;
  Diagnostics& diagnostics_;
};

}  // namespace spillway::sir
