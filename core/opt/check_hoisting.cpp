#include <algorithm>
#include <array>
#include <set>
#include <tuple>
#include <vector>

#include "core/opt/counted_loop.h"
#include "core/opt/loop_copier.h"
#include "core/opt/null_facts.h"
#include "core/opt/passes.h"

namespace spillway::opt {
namespace {

using ssa::BlockId;
using ssa::LoopId;
using ssa::ValueId;

constexpr uint32_t kLargestCopied = 600;
constexpr size_t kMostChecks = 24;
constexpr int kDeepestIndex = 4;
constexpr int64_t kLargestLead = 1 << 20;

/// The counter's values, if the loop tests at its bottom and counts towards its limit.
std::optional<CountedLoop> countedTowardsLimit(const LoopNest& nest, LoopId loop) {
  const std::optional<BlockId> test = bottomTestOf(nest, loop);
  const std::optional<CountedLoop> counted = test ? countedBy(nest, loop, *test) : std::nullopt;
  if (!counted || nest.function.typeOf(counted->limit) != Type::I32) return std::nullopt;
  const std::optional<int64_t> step = numberOf(nest.function, counted->counter.step);
  const std::optional<int64_t> lead = numberOf(nest.function, counted->lead);
  if (!step) return counted->ascends() && !lead ? counted : std::nullopt;
  const bool ascends = counted->ascends() && *step > 0 && *lead >= 0 && *lead <= kLargestLead;
  const bool descends = counted->descends() && *step < 0 && *lead <= 0 && *lead >= -kLargestLead;
  return ascends || descends ? counted : std::nullopt;
}

/// The checks of one loop that can be made before it.
struct Hoisting {
  LoopId loop;
  std::optional<CountedLoop> counted;
  std::vector<ValueId> nullChecks;
  std::vector<ValueId> boundsChecks;
};

bool isInFrame(const ssa::Function& function, ValueId access) {
  return function.opOf(access) == Op::Load || function.opOf(access) == Op::Store;
}

ValueId indexIn(const ssa::Function& function, ValueId access) {
  return function.operand(access, isInFrame(function, access) ? 0 : 1);
}

/// Whether a value is `a * counter + b`, for invariant a and b. One product of two `i32` cannot overflow 64 bits.
bool isLinear(const LoopNest& nest, const Hoisting& plan, ValueId value, int depth = kDeepestIndex,
              bool mayMultiply = true) {
  const ssa::Function& function = nest.function;
  if (nest.isInvariant(value, plan.loop) || (plan.counted && value == plan.counted->counter.phi)) return true;
  const Op op = function.opOf(value);
  if (depth == 0 || (op != Op::Add && op != Op::Sub && op != Op::Mul && op != Op::Shl)) return false;
  const ValueId a = function.operand(value, 0);
  const ValueId b = function.operand(value, 1);
  if (op == Op::Add || op == Op::Sub)
    return isLinear(nest, plan, a, depth - 1, mayMultiply) &&
           isLinear(nest, plan, b, depth - 1, mayMultiply && nest.isInvariant(a, plan.loop));
  if (op == Op::Shl)
    return mayMultiply && function.isConstant(b) && function.bitsOf(b) < 16 &&
           isLinear(nest, plan, a, depth - 1, false);
  const bool scales = nest.isInvariant(a, plan.loop) || nest.isInvariant(b, plan.loop);
  return mayMultiply && scales && isLinear(nest, plan, a, 0, false) && isLinear(nest, plan, b, 0, false);
}

Hoisting hoistingFor(const LoopNest& nest, LoopId loop) {
  const ssa::Function& function = nest.function;
  Hoisting plan = {loop, countedTowardsLimit(nest, loop)};
  for (const BlockId block : nest.loops[loop].blocks) {
    for (const ValueId value : function.blocks[block].code) {
      const ssa::Instruction& access = function.values[value];
      if (!function.mayTrap(value) || access.op == Op::NewArray || isArithmetic(access.op)) continue;
      if (!isInFrame(function, value) && !nest.isInvariant(function.operand(value, 0), loop)) continue;
      if (access.checksNull) plan.nullChecks.push_back(value);
      // A branch around an access is often just what keeps it in bounds, so the fast loop would never run.
      const bool isOnEveryRound = nest.dominators.dominates(block, nest.latchOf(loop));
      if (access.checksBounds && isOnEveryRound && isLinear(nest, plan, indexIn(function, value)))
        plan.boundsChecks.push_back(value);
    }
  }
  return plan;
}

/// Makes two versions of a loop, and tests before them which one to run. A linear index is in bounds on every round if
/// it is at both ends of the counter's range, worked out in 64 bits where nothing wraps. The slow version is the loop
/// as it was, so a trap comes just where it did.
class Versioner {
 public:
  Versioner(const LoopNest& nest, const NullFacts& nulls, ssa::Editor& editor, const Hoisting& plan)
      : nest_(nest),
        nulls_(nulls),
        function_(nest.function),
        editor_(editor),
        plan_(plan),
        header_(nest.loops[plan.loop].header),
        block_(nest.preheaderOf(plan.loop)) {}

  void run() {
    const ssa::Loop& loop = nest_.loops[plan_.loop];
    slow_ = editor_.addBlockAfter(loop.blocks.back());
    const BlockCopy copy(function_, editor_, loop.blocks, slow_);
    for (const BlockId block : loop.blocks) function_.blocks[copy(block)].isRare = true;
    function_.blocks[slow_].isRare = true;
    const std::vector<ValueId> starts = editor_.phiOperands(header_, LoopNest::kFromPreheader);
    editor_.removePredecessor(copy(header_), LoopNest::kFromPreheader);
    editor_.jump(slow_, copy(header_), starts);

    const BlockId preheader = block_;
    editor_.reopen(preheader);
    for (const ValueId access : plan_.nullChecks) requireObject(access);
    for (const ValueId access : plan_.boundsChecks) requireInBounds(access);
    editor_.jump(block_, header_, starts);
    editor_.removePredecessor(header_, LoopNest::kFromPreheader);
  }

 private:
  ssa::CodeWriter write() { return {function_, function_.blocks[block_].code, nest_.originOf(plan_.loop)}; }
  ValueId widened(ValueId value) { return write().add(Op::Sext, Type::I64, {value}); }

  void require(ValueId condition) {
    const BlockId next = editor_.addBlockAfter(block_);
    editor_.branch(std::exchange(block_, next), condition, next, slow_);
  }

  // An access whose null check has gone already may owe that to one within the loop, so its array is looked at as well.
  void requireObject(ValueId access) {
    const ValueId object = function_.operand(access, 0);
    function_.values[access].checksNull = false;
    if (!tested_.emplace(object, kNo<ValueId>, 0).second || nulls_.isNotNull(object, nest_.preheaderOf(plan_.loop)))
      return;
    require(write().binary(Op::Ne, object, 0));
  }

  void requireInBounds(ValueId access) {
    const bool inFrame = isInFrame(function_, access);
    if (!inFrame) requireObject(access);
    function_.values[access].checksBounds = false;
    const ValueId index = indexIn(function_, access);
    const int64_t count = function_.elementCountOf(access);
    const ValueId array =
        inFrame ? function_.constant(Type::I32, function_.arrayLengthOf(access)) : function_.operand(access, 0);
    if (!tested_.emplace(array, index, count).second) return;

    const ValueId length =
        write().add(Op::Zext, Type::I64, {inFrame ? array : write().add(Op::Len, Type::I32, {array})});
    const ValueId room = count == 1 ? length : write().binary(Op::Max, write().binary(Op::Sub, length, count - 1), 0);
    if (nest_.isInvariant(index, plan_.loop) || !plan_.counted)
      return require(write().binary(Op::Ult, indexAt(index, kNo<ValueId>), room));
    if (!ends_) ends_ = findEnds(*plan_.counted);
    for (const ValueId end : *ends_) {
      const ValueId reached = indexAt(index, end);
      require(write().binary(Op::Ult, reached, room));
    }
  }

  // A round starts only if the test of the one before has passed, which bounds the counter as long as it cannot wrap.
  std::array<ValueId, 2> findEnds(const CountedLoop& loop) {
    const int64_t direction = loop.ascends() ? 1 : -1;
    const std::optional<int64_t> step = numberOf(function_, loop.counter.step);
    const int64_t lead = numberOf(function_, loop.lead).value_or(0);
    const int64_t pastLimit = step.value_or(0) - lead - (loop.isStrict() ? direction : 0);
    const ValueId first = widened(loop.counter.start);
    const ValueId limit = widened(loop.limit);
    const ValueId last = write().binary(Op::Add, limit, pastLimit);
    const Op within = loop.ascends() ? Op::Le : Op::Ge;
    require(write().binary(within, first, last));

    const int64_t stride = direction * std::max(direction * step.value_or(0), direction * lead);
    if (!step) require(write().binary(Op::Ge, loop.counter.step, 0));
    if (!step || direction * (pastLimit + stride) > 0) {
      const ValueId furthest = write().binary(
          Op::Add, last,
          step ? function_.constant(Type::I64, static_cast<uint64_t>(stride)) : widened(loop.counter.step));
      require(write().binary(within, furthest, loop.ascends() ? INT32_MAX : INT32_MIN));
    }
    return {first, last};
  }

  ValueId indexAt(ValueId value, ValueId counter) {
    if (nest_.isInvariant(value, plan_.loop)) return widened(value);
    if (function_.opOf(value) == Op::Phi) return counter;
    const Op op = function_.opOf(value);
    const ValueId a = indexAt(function_.operand(value, 0), counter);
    const ValueId b = op == Op::Shl ? function_.operand(value, 1) : indexAt(function_.operand(value, 1), counter);
    return write().binary(op, a, b);
  }

  const LoopNest& nest_;
  const NullFacts& nulls_;
  ssa::Function& function_;
  ssa::Editor& editor_;
  const Hoisting& plan_;
  BlockId header_;
  BlockId block_;  // in which the next test goes
  BlockId slow_{};
  std::optional<std::array<ValueId, 2>> ends_;
  std::set<std::tuple<ValueId, ValueId, int64_t>> tested_;
};

bool isWorthVersions(const LoopNest& nest, LoopId loop, Context& context) {
  const Hoisting plan = hoistingFor(nest, loop);
  const size_t count = plan.nullChecks.size() + plan.boundsChecks.size();
  if (count == 0) return false;
  if (const uint32_t size = nest.sizeOf(loop); size > kLargestCopied || count > kMostChecks) {
    context.remark(nest.lineOf(loop), "checks not hoisted: {} of them and size {}, budgets {} and {}", count, size,
                   kMostChecks, kLargestCopied);
    return false;
  }
  for (const ValueId access : plan.nullChecks)
    context.remark(nest.function.origins[access].line, "null check hoisted out of the loop");
  for (const ValueId access : plan.boundsChecks)
    context.remark(nest.function.origins[access].line, "bounds check hoisted out of the loop");
  return true;
}

bool addVersions(ssa::Function& function, Context& context) {
  const std::optional<LoopNest> nest = LoopNest::of(function);
  if (!nest) return false;
  std::vector<LoopId> loops = nest->copyableLoops();
  std::erase_if(loops, [&](LoopId loop) { return !isWorthVersions(*nest, loop, context); });
  if (loops.empty()) return false;

  const NullFacts nulls(function, nest->dominators);
  ssa::Editor editor(function);
  closeLoops(*nest, editor, loops);
  for (const LoopId loop : loops) {
    const Hoisting plan = hoistingFor(*nest, loop);
    Versioner(*nest, nulls, editor, plan).run();
  }
  editor.finish();
  return true;
}

}  // namespace

// Loads that stood behind the checks can now leave the loop too.
void hoistChecks(ssa::Function& function, Context& context) {
  if (!addVersions(function, context)) return;
  tidy(function);
  hoistInvariants(function, context);
}

}  // namespace spillway::opt
