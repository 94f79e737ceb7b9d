#include "core/opt/counted_loop.h"

#include "core/base/bits.h"

namespace spillway::opt {
namespace {

using ssa::BlockId;
using ssa::LoopId;
using ssa::ValueId;

/// The counter that a value is ahead of, and by how much.
std::optional<std::pair<Induction, ValueId>> asCounterAndLead(const LoopNest& nest, LoopId loop, ValueId value) {
  ssa::Function& function = nest.function;
  if (const std::optional<Induction> counter = inductionOf(nest, loop, value))
    return std::pair(*counter, function.constant(function.typeOf(value), 0));
  if (function.opOf(value) != Op::Add) return std::nullopt;
  for (const size_t side : {0, 1}) {
    const std::optional<Induction> counter = inductionOf(nest, loop, function.operand(value, side));
    const ValueId lead = function.operand(value, 1 - side);
    if (counter && (function.isConstant(lead) || lead == counter->step)) return std::pair(*counter, lead);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Induction> inductionOf(const LoopNest& nest, LoopId loop, ValueId phi) {
  const ssa::Function& function = nest.function;
  if (function.opOf(phi) != Op::Phi || nest.isInvariant(phi, loop) || nest.homes[phi] != nest.loops[loop].header)
    return std::nullopt;
  const ValueId next = function.operand(phi, LoopNest::kFromLatch);
  if (!isInteger(function.typeOf(phi)) || function.opOf(next) != Op::Add) return std::nullopt;
  for (const size_t side : {0, 1}) {
    const ValueId step = function.operand(next, 1 - side);
    if (function.operand(next, side) == phi && nest.isInvariant(step, loop))
      return Induction{phi, function.operand(phi, LoopNest::kFromPreheader), next, step};
  }
  return std::nullopt;
}

std::optional<BlockId> bottomTestOf(const LoopNest& nest, LoopId loop) {
  const ssa::Block& latch = nest.function.blocks[nest.latchOf(loop)];
  if (latch.code.size() > 1 || latch.predecessors.size() > 1) return std::nullopt;
  const BlockId test = latch.predecessors[0];
  const ssa::Block& block = nest.function.blocks[test];
  if (nest.function.opOf(block.terminator()) != Op::Br) return std::nullopt;
  const bool leaves =
      !nest.loops.contains(loop, block.successors[0]) || !nest.loops.contains(loop, block.successors[1]);
  return leaves ? std::optional(test) : std::nullopt;
}

std::optional<CountedLoop> countedBy(const LoopNest& nest, LoopId loop, BlockId test) {
  ssa::Function& function = nest.function;
  const ssa::Block& block = function.blocks[test];
  if (function.opOf(block.terminator()) != Op::Br) return std::nullopt;
  const bool staysIfSo = nest.loops.contains(loop, block.successors[0]);
  if (staysIfSo == nest.loops.contains(loop, block.successors[1])) return std::nullopt;

  const ValueId condition = function.operand(block.terminator(), 0);
  const bool compares = isComparison(function.opOf(condition));
  ValueId tested = compares ? function.operand(condition, 0) : condition;
  ValueId limit = compares ? function.operand(condition, 1) : function.constant(function.typeOf(condition), 0);
  Op relation = compares ? function.opOf(condition) : Op::Ne;
  if (!nest.isInvariant(limit, loop)) {
    std::swap(tested, limit);
    relation = mirrored(relation);
  }
  const auto found = nest.isInvariant(limit, loop) ? asCounterAndLead(nest, loop, tested) : std::nullopt;
  if (!found) return std::nullopt;
  return CountedLoop{found->first, test, found->second, staysIfSo ? relation : opposite(relation), limit};
}

std::optional<int64_t> numberOf(const ssa::Function& function, ValueId value) {
  if (!function.isConstant(value) || !isInteger(function.typeOf(value))) return std::nullopt;
  return signExtend(function.bitsOf(value), widthOf(function.typeOf(value)));
}

}  // namespace spillway::opt
