#include <algorithm>
#include <map>
#include <vector>

#include "core/opt/passes.h"
#include "core/ssa/dominators.h"
#include "core/ssa/editor.h"

namespace spillway::opt {
namespace {

using ssa::BlockId;
using ssa::ValueId;

bool needsFrame(const ssa::Function& function, const ssa::Block& block) {
  return std::any_of(block.code.begin(), block.code.end(), [&](ValueId value) {
    const Op op = function.opOf(value);
    return isSafepoint(op) || op == Op::Print || op == Op::Slot || op == Op::Lock;
  });
}

/// Follows branches that have a plain return on one side, and gives the block that the last leads to on its other.
BlockId findStartOfWork(const ssa::Function& function) {
  const auto returnsAtOnce = [&](BlockId id) {
    return function.blocks[id].successors.empty() && !needsFrame(function, function.blocks[id]);
  };
  BlockId start = ssa::kEntry;
  while (!needsFrame(function, function.blocks[start]) && function.blocks[start].successors.size() == 2) {
    const ssa::BlockList& sides = function.blocks[start].successors;
    if (returnsAtOnce(sides[0]) == returnsAtOnce(sides[1])) break;
    start = sides[returnsAtOnce(sides[0]) ? 1 : 0];
  }
  return start;
}

}  // namespace

// A value that lives across a call wants a callee-saved register or a slot from its very definition. With a copy where
// the work starts, only the copy does, and the emitter finds that the code before it needs no frame.
void separateEarlyReturns(ssa::Function& function, Context&) {
  const BlockId start = findStartOfWork(function);
  const auto isFramed = [&](const ssa::Block& block) { return needsFrame(function, block); };
  if (start == ssa::kEntry || std::none_of(function.blocks.begin(), function.blocks.end(), isFramed)) return;

  const ssa::Dominators dominators(function);
  const IdMap<ValueId, BlockId> homes = findHomes(function);
  std::map<ValueId, ValueId> copies;
  ssa::ValueList code;
  function.forEachInstruction([&](BlockId block, ValueId user) {
    for (size_t i = 0; dominators.dominates(start, block) && i < function.operandsOf(user).size(); ++i) {
      const ValueId value = function.operand(user, i);
      // Selection makes a symbol's address again where it is needed.
      if (function.isConstant(value) || function.opOf(value) == Op::Addr || dominators.dominates(start, homes[value]))
        continue;
      const auto [entry, isNew] = copies.try_emplace(value);
      if (isNew)
        entry->second = ssa::CodeWriter(function, code, function.origins[value].aside())
                            .add(Op::Copy, function.typeOf(value), {value});
      function.operandsOf(user)[i] = entry->second;
    }
  });
  ssa::ValueList& first = function.blocks[start].code;
  first.insert(first.begin(), code);
}

}  // namespace spillway::opt
