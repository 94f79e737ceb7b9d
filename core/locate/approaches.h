#pragma once

#include <vector>

#include "core/locate/locate.h"

namespace spillway::locate {

/// Tells whether a run has passed the end of a block, from the code that it ran last before reaching the next.
class Approaches {
 public:
  explicit Approaches(const Compiled& compiled);

  /// The blocks after whose code the successor of `block` is reached by way of `block`, and by no other way. The entry
  /// block counts as having code.
  std::vector<lir::BlockId> through(lir::BlockId block) const;

 private:
  const lir::Function& function_;
  IdMap<lir::BlockId, bool> hasCode_;
  IdMap<lir::BlockId, bool> hasTwin_;  // another way out of the same branch leads to the same instruction
};

}  // namespace spillway::locate
