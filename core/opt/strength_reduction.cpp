#include <bit>
#include <vector>

#include "core/opt/counted_loop.h"
#include "core/opt/passes.h"
#include "core/ssa/replacements.h"

namespace spillway::opt {
namespace {

using ssa::BlockId;
using ssa::LoopId;
using ssa::ValueId;

// Each new counter takes a register throughout its loop.
constexpr size_t kMostNewCounters = 2;

/// Whether a shift or one `lea` multiplies by it.
bool isCheapFactor(const ssa::Function& function, ValueId factor) {
  if (!function.isConstant(factor)) return false;
  const uint64_t bits = function.bitsOf(factor);
  return std::has_single_bit(bits) || bits == 3 || bits == 5 || bits == 9;
}

/// `counter * factor` as a phi. Both wrap alike, so there is no overflow to rule out.
ValueId addMultiple(const LoopNest& nest, LoopId loop, const Induction& counter, ValueId factor, Origin origin) {
  ssa::Function& function = nest.function;
  ssa::ValueList before;
  const ValueId start = ssa::CodeWriter(function, before, origin.unnamed()).binary(Op::Mul, counter.start, factor);
  const ValueId step = ssa::CodeWriter(function, before, origin.unnamed()).binary(Op::Mul, counter.step, factor);
  insertBeforeTerminator(function.blocks[nest.preheaderOf(loop)], before);

  const ValueId phi = function.add(Op::Phi, function.typeOf(factor), std::array{start, start}, origin);
  function.blocks[nest.loops[loop].header].phis.push_back(phi);
  const ValueId next = function.add(Op::Add, function.typeOf(factor), std::array{phi, step}, origin);
  function.operandsOf(phi)[LoopNest::kFromLatch] = next;
  insertBeforeTerminator(function.blocks[bottomTestOf(nest, loop).value_or(nest.latchOf(loop))], {&next, 1});
  return phi;
}

std::vector<ValueId> productsOnEveryRound(const LoopNest& nest, LoopId loop) {
  std::vector<ValueId> products;
  for (const BlockId block : nest.loops[loop].blocks) {
    if (!nest.dominators.dominates(block, nest.latchOf(loop))) continue;
    for (const ValueId value : nest.function.blocks[block].code) {
      if (nest.function.opOf(value) == Op::Mul && indexOf(value) < nest.homes.size()) products.push_back(value);
    }
  }
  return products;
}

}  // namespace

void reduceStrength(ssa::Function& function, Context& context) {
  const std::optional<LoopNest> nest = LoopNest::of(function);
  if (!nest) return;
  ssa::Replacements replacements(function);
  for (const LoopId loop : nest->copyableLoops()) {
    size_t added = 0;
    for (const ValueId product : productsOnEveryRound(*nest, loop)) {
      const size_t side = nest->isInvariant(function.operand(product, 0), loop) ? 1 : 0;
      const std::optional<Induction> counter = inductionOf(*nest, loop, function.operand(product, side));
      const ValueId factor = function.operand(product, 1 - side);
      if (!counter || !nest->isInvariant(factor, loop) || isCheapFactor(function, factor) ||
          added++ >= kMostNewCounters)
        continue;
      replacements.replace(product, addMultiple(*nest, loop, *counter, factor, function.origins[product].aside()));
      context.remark(function.origins[product].line, "multiplication replaced by an addition on each round");
    }
  }
  if (replacements.apply()) tidy(function);
}

}  // namespace spillway::opt
