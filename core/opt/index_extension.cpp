#include <array>
#include <map>
#include <optional>
#include <vector>

#include "core/opt/counted_loop.h"
#include "core/opt/passes.h"
#include "core/opt/range_prover.h"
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

/// The values that an `offset` adds, once any constant factor is taken off, and that are sign extensions of an i32.
IdMap<ValueId, bool> findSignExtendedDistances(const ssa::Function& function) {
  IdMap<ValueId, bool> isFound;
  function.forEachInstruction([&](ssa::BlockId, ValueId value) {
    if (function.opOf(value) != Op::Offset) return;
    ValueId distance = function.operand(value, 1);
    if (function.opOf(distance) == Op::Mul || function.opOf(distance) == Op::Shl)
      distance = function.operand(distance, 0);
    if (function.opOf(distance) != Op::Sext || function.typeOf(function.operand(distance, 0)) != Type::I32) return;
    isFound.resize(function.values.size());
    isFound[distance] = true;
  });
  return isFound;
}

// Extending with zeros mostly takes no instruction. And where neither i nor i + k is negative, k can be added after
// the extension, and so go into the displacement.
void dropSignExtensions(ssa::Function& function, Context& context) {
  const IdMap<ValueId, bool> isDistance = findSignExtendedDistances(function);
  if (isDistance.empty()) return;
  const ssa::Dominators dominators(function);
  RangeProver prover(function, dominators);
  for (const ssa::BlockId block : function.blocks.ids()) {
    std::map<ValueId, ValueId> extensions;
    const ssa::ValueList& code = function.blocks[block].code;
    for (size_t i = 0; i < code.size(); ++i) {
      if (!isDistance[code[i]]) continue;
      const ValueId index = function.operand(code[i], 0);
      if (!prover.isNotNegative(index, {block, i})) continue;
      context.remark(function.origins[code[i]].line, "sign extension removed: the index is never negative");
      const std::optional<int64_t> addend =
          function.opOf(index) == Op::Add ? numberOf(function, function.operand(index, 1)) : std::nullopt;
      if (addend && extensions.contains(function.operand(index, 0))) {
        const ValueId distance = function.constant(Type::I64, static_cast<uint64_t>(*addend));
        function.rewrite(code[i], Op::Add, std::array{extensions[function.operand(index, 0)], distance});
      } else {
        function.values[code[i]].op = Op::Zext;
      }
      extensions[index] = code[i];
    }
  }
  tidy(function, {removeDeadCode});
}

}  // namespace

// An address takes all 64 bits of its index. `and x, -1` is a 32-bit `mov`, which clears the upper half once, where
// each access would otherwise do so. Folding would take it out again, so this comes after the last.
void extendIndices(ssa::Function& function, Context& context) {
  dropSignExtensions(function, context);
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
