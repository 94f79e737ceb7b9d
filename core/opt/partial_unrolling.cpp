#include <algorithm>
#include <bit>
#include <cstdlib>
#include <unordered_map>
#include <vector>

#include "core/opt/counted_loop.h"
#include "core/opt/loop_copier.h"
#include "core/opt/passes.h"

namespace spillway::opt {
namespace {

using ssa::BlockId;
using ssa::LoopId;
using ssa::ValueId;

// Only a very small body spends a share of its time on the test and the jump that is worth having.
constexpr uint32_t kLargestUnrolledBody = 100;
constexpr uint32_t kMostCopies = 4;
constexpr int64_t kLargestStep = 1 << 20;

struct Unrolling {
  LoopId loop;
  CountedLoop counted;
  uint32_t copies;
  int64_t reach;  // the last test that the copies do without is on the counter plus this
};

/// The loop as one block and its back edge, if it is so, and the same on every round.
std::optional<CountedLoop> asPlainLoop(const LoopNest& nest, LoopId loop) {
  const ssa::Function& function = nest.function;
  const BlockId header = nest.loops[loop].header;
  const ssa::ValueList& code = function.blocks[header].code;
  const auto isSlow = [&](ValueId value) {
    return isSafepoint(function.opOf(value)) || function.opOf(value) == Op::Print;
  };
  if (bottomTestOf(nest, loop) != header || std::any_of(code.begin(), code.end(), isSlow)) return std::nullopt;
  return countedBy(nest, loop, header);
}

std::optional<Unrolling> unrollingFor(const LoopNest& nest, LoopId loop, Context& context) {
  const std::optional<CountedLoop> counted = asPlainLoop(nest, loop);
  if (!counted || widthOf(nest.function.typeOf(counted->limit)) < 32) return std::nullopt;
  const int64_t step = numberOf(nest.function, counted->counter.step).value_or(0);
  const int64_t lead = numberOf(nest.function, counted->lead).value_or(0);
  const bool ascends = counted->ascends() && step > 0 && lead >= step && lead <= kLargestStep;
  const bool descends = counted->descends() && step < 0 && lead <= step && lead >= -kLargestStep;
  if (!ascends && !descends) return std::nullopt;

  const uint32_t size = nest.sizeOf(loop);
  const uint32_t copies = std::bit_floor(std::min(kMostCopies, kLargestUnrolledBody / size));
  if (copies < 2) {
    context.remark(nest.lineOf(loop), "loop not unrolled: size {} twice, budget {}", size, kLargestUnrolledBody);
    return std::nullopt;
  }
  context.remark(nest.lineOf(loop), "loop unrolled {} times: size {}, budget {}", copies, copies * size,
                 kLargestUnrolledBody);
  return Unrolling{loop, *counted, copies, (copies - 2) * step + lead};
}

/// Before the loop goes one whose body is several copies, and which runs while at least that many rounds are left:
///
///     if counter < limit - reach:  do { body; body; ... } while counter < limit - reach;  if not test: leave
///     do { body } while test
class Unroller {
 public:
  Unroller(const LoopNest& nest, ssa::Editor& editor, const Unrolling& plan)
      : nest_(nest),
        function_(nest.function),
        editor_(editor),
        plan_(plan),
        header_(nest.loops[plan.loop].header),
        origin_(nest.originOf(plan.loop)) {}

  void run() {
    const BlockId preheader = nest_.preheaderOf(plan_.loop);
    const BlockId fits = editor_.addBlockAfter(preheader);
    const BlockId enters = editor_.addBlockAfter(fits);
    main_ = editor_.addBlockAfter(enters);
    const BlockId again = editor_.addBlockAfter(main_);
    const BlockId after = editor_.addBlockAfter(again);
    const BlockId skips = editor_.addBlockAfter(after);
    const BlockId remainder = editor_.addBlockAfter(skips);
    const std::vector<ValueId> starts = editor_.phiOperands(header_, LoopNest::kFromPreheader);

    editor_.reopen(preheader);
    const ValueId limit = write(preheader).binary(Op::Sub, plan_.counted.limit, plan_.reach);
    const ValueId hasNotWrapped = write(preheader).binary(plan_.counted.relation, limit, plan_.counted.limit);
    editor_.branch(preheader, hasNotWrapped, fits, skips);
    editor_.branch(fits, write(fits).binary(plan_.counted.relation, plan_.counted.counter.start, limit), enters, skips);

    const std::vector<ValueId> firsts = addPhis(main_);
    editor_.jump(enters, main_, starts);
    std::vector<ValueId> nexts = firsts;
    for (uint32_t i = 0; i < plan_.copies; ++i) nexts = copyRound(nexts);
    editor_.branch(main_, write(main_).binary(plan_.counted.relation, copyOf(plan_.counted.counter.next), limit), again,
                   after);
    editor_.jump(again, main_, nexts);

    const std::vector<ValueId> merged = addPhis(remainder);
    editor_.jump(skips, remainder, starts);
    repeatTestIn(after, remainder, nexts);
    editor_.jump(remainder, header_, merged);
    editor_.removePredecessor(header_, LoopNest::kFromPreheader);
    function_.blocks[header_].isRare = true;
  }

 private:
  ssa::CodeWriter write(BlockId block) { return {function_, function_.blocks[block].code, origin_}; }

  ValueId copyOf(ValueId value) const {
    const auto found = copies_.find(value);
    return found == copies_.end() ? value : found->second;
  }

  ValueId duplicate(ValueId original) {
    const ValueId copy = editor_.copy(original, [&](ValueId operand) { return copyOf(operand); });
    points_.redirect(function_.origins[copy]);
    return copy;
  }

  std::vector<ValueId> addPhis(BlockId block) {
    for (const ValueId phi : function_.blocks[header_].phis)
      editor_.addPhi(block, function_.typeOf(phi), {}, function_.origins[phi]);
    return {function_.blocks[block].phis.begin(), function_.blocks[block].phis.end()};
  }

  std::vector<ValueId> copyRound(const std::vector<ValueId>& inputs) {
    const ssa::Block& original = function_.blocks[header_];
    for (size_t i = 0; i < inputs.size(); ++i) copies_[original.phis[i]] = inputs[i];
    const ssa::Trail trail = function_.trails.copy(original.trail, points_);
    for (const ValueId value : std::span<const ValueId>(original.code).first(original.code.size() - 1)) {
      const ValueId copy = duplicate(value);
      copies_[value] = copy;
      function_.blocks[main_].code.push_back(copy);
    }
    function_.trails.rewrite(trail, [&](ValueId value) { return copyOf(value); });
    function_.trails.join(function_.blocks[main_].trail, trail);
    std::vector<ValueId> nexts = editor_.phiOperands(header_, LoopNest::kFromLatch);
    for (ValueId& next : nexts) next = copyOf(next);
    return nexts;
  }

  void repeatTestIn(BlockId block, BlockId remainder, const std::vector<ValueId>& nexts) {
    const ssa::Block& original = function_.blocks[header_];
    function_.blocks[block].code = {duplicate(original.terminator())};
    for (const BlockId successor : original.successors) {
      const bool stays = nest_.loops.contains(plan_.loop, successor);
      std::vector<ValueId> operands = stays ? nexts : editor_.phiOperands(successor, 0);
      for (size_t i = 0; !stays && i < operands.size(); ++i) operands[i] = copyOf(operands[i]);
      function_.blocks[block].successors.push_back(stays ? remainder : successor);
      editor_.addPredecessor(stays ? remainder : successor, block, operands);
    }
  }

  const LoopNest& nest_;
  ssa::Function& function_;
  ssa::Editor& editor_;
  const Unrolling& plan_;
  BlockId header_;
  BlockId main_{};
  Origin origin_;
  std::unordered_map<ValueId, ValueId> copies_;  // of the latest round
  ssa::PointCopies points_;                      // likewise
};

}  // namespace

void unrollPartially(ssa::Function& function, Context& context) {
  const std::optional<LoopNest> nest = LoopNest::of(function);
  if (!nest) return;
  std::vector<LoopId> loops = nest->copyableLoops();
  std::vector<Unrolling> plans;
  std::erase_if(loops, [&](LoopId loop) {
    const std::optional<Unrolling> plan = unrollingFor(*nest, loop, context);
    if (plan) plans.push_back(*plan);
    return !plan;
  });
  if (loops.empty()) return;

  ssa::Editor editor(function);
  closeLoops(*nest, editor, loops);
  for (Unrolling& plan : plans) {
    // A start or a limit that comes out of an earlier loop has just been given a phi.
    plan.counted = *countedBy(*nest, plan.loop, plan.counted.test);
    Unroller(*nest, editor, plan).run();
  }
  editor.finish();
  tidy(function);
}

}  // namespace spillway::opt
