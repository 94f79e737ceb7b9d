#pragma once

#include <functional>

#include "core/emit/emitter.h"

namespace spillway::emit {

/// The ways out of a block that ends in a switch. `goTo` and `branch` may fall into the next block, so they come last.
struct Exits {
  lir::BlockId otherwise;
  std::function<Label(lir::BlockId)> labelOf;
  std::function<void(lir::BlockId)> goTo;
  std::function<void(Condition, lir::BlockId ifSo, lir::BlockId ifNot)> branch;
};

void emitSwitch(Emitter& emitter, const Exits& exits);
void emitSearch(Emitter& emitter, const Exits& exits);

}  // namespace spillway::emit
