
#include <vector>

#include "core/opt/passes.h"
#include "core/ssa/editor.h"

namespace spillway::opt {
namespace {

using ssa::ValueId;

/// Whether the register of such an `i32` may have anything in its upper half.
bool mayBeUntidy(Op op) { return op == Op::Parameter || isCall(op) || op == Op::Narrow; }

/// The values that are indices, or become one through phis.
IdMap<ValueId, bool> findIndices(const ssa::Function& function) {
  std::vector<ValueId> pending;
  function.forEachInstruction([&](ssa::BlockId, ValueId value) {
    const Op op = function.opOf(value);
    if (op == Op::Load || op == Op::Store) pending.push_back(function.operand(value, 0));
    if (op == Op::LoadElement || op == Op::StoreElement) pending.push_back(function.operand(value, 1));
  });
  IdMap<ValueId, bool> isIndex(pending.empty() ? 0 : function.values.size());
  while (!pending.empty()) {
    const ValueId value = pending.back();
    pending.pop_back();
    if (isIndex[value]) continue;
    isIndex[value] = true;
    if (function.opOf(value) == Op::Phi)
      pending.insert(pending.end(), function.operandsOf(value).begin(), function.operandsOf(value).end());
  }
  return isIndex;
}

}  // namespace

// An address takes all 64 bits of its index. `and x, -1` is a 32-bit `mov`, which clears the upper half once, where
// each access would otherwise do so. Folding would take it out again, so this comes after the last.
void extendIndices(ssa::Function& function, Context&) {
  const IdMap<ValueId, bool> isIndex = findIndices(function);
  if (isIndex.empty()) return;

  IdMap<ValueId, ValueId> extended(function.values.size(), kNo<ValueId>);
  for (ssa::Block& block : function.blocks) {
    ssa::ValueList code;
    for (const ValueId value : block.code) {
      code.push_back(value);
      if (!isIndex[value] || !mayBeUntidy(function.opOf(value))) continue;
      extended[value] = ssa::CodeWriter(function, code, function.origins[value]).binary(Op::And, value, -1);
    }
    block.code = std::move(code);
  }
  function.forEachInstruction([&](ssa::BlockId, ValueId user) {
    if (indexOf(user) >= extended.size()) return;
    for (ValueId& operand : function.operandsOf(user)) {
      if (extended[operand] != kNo<ValueId>) operand = extended[operand];
    }
  });
}

}  // namespace spillway::opt
