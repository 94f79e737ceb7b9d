#include "core/opt/passes.h"

namespace spillway::opt {
namespace {

using ssa::ValueId;

bool mustStay(const ssa::Function& function, ValueId value) {
  return !onlyGivesValue(function.opOf(value)) || function.mayTrap(value);
}

}  // namespace

// Marking from the effects, and not counting uses, also removes a cycle of phis that only feed each other.
void removeDeadCode(ssa::Function& function) {
  IdMap<ValueId, uint8_t> isLive(function.values.size());
  std::vector<ValueId> pending;
  const auto mark = [&](ValueId value) {
    if (std::exchange(isLive[value], 1) == 0) pending.push_back(value);
  };

  function.forEachInstruction([&](ssa::BlockId, ValueId value) {
    if (mustStay(function, value)) mark(value);
  });
  while (!pending.empty()) {
    const ValueId value = pending.back();
    pending.pop_back();
    for (const ValueId operand : function.operandsOf(value)) mark(operand);
  }
  function.removeIf([&](ValueId value) { return isLive[value] == 0; });
}

}  // namespace spillway::opt
