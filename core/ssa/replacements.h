#pragma once

#include "core/ssa/function.h"

namespace spillway::ssa {

/// Values that a pass has found to equal others. There are no use lists to update: a pass resolves the operands that
/// it looks at, and applies the rest in one sweep at its end.
class Replacements {
 public:
  explicit Replacements(Function& function) : function_(function), replacement_(function.values.size(), kNo<ValueId>) {}

  void replace(ValueId value, ValueId with);
  bool isReplaced(ValueId value) const {
    return indexOf(value) < replacement_.size() && replacement_[value] != kNo<ValueId>;
  }

  ValueId resolve(ValueId value) { return isReplaced(value) ? follow(value) : value; }

  void resolveOperandsOf(ValueId value) {
    for (ValueId& operand : function_.operandsOf(value)) operand = resolve(operand);
  }

  /// Removes the replaced instructions and redirects all their uses. Says whether there were any.
  bool apply();

 private:
  ValueId follow(ValueId value);

  Function& function_;
  IdMap<ValueId, ValueId> replacement_;  // constants that are made later lie beyond its end
  bool any_ = false;
};

/// Removes the phis whose operands are all one value, or the phi itself. Says whether there were any.
bool removeRedundantPhis(Function& function);

}  // namespace spillway::ssa
