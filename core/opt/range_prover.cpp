#include "core/opt/range_prover.h"

#include <algorithm>

#include "core/base/bits.h"
#include "core/base/limits.h"
#include "core/opt/counted_loop.h"
#include "core/ssa/editor.h"

namespace spillway::opt {
namespace {

using ssa::BlockId;
using ssa::ValueId;
using Term = RangeProver::Term;

constexpr int kFuel = 120;
constexpr int kDeepest = 7;
constexpr size_t kMostFactsTried = 8;
constexpr int64_t kHalfRange = int64_t{1} << 30;

}  // namespace

RangeProver::RangeProver(const ssa::Function& function, const ssa::Dominators& dominators)
    : function_(function), dominators_(dominators), homes_(findHomes(function)) {
  for (const BlockId block : dominators.preorder()) gatherFrom(block);
}

void RangeProver::gatherFrom(BlockId block) {
  if (const std::optional<Relation> relation = relationOnEntryTo(function_, block)) learn(*relation, {block, 0});
  const ssa::ValueList& code = function_.blocks[block].code;
  for (size_t i = 0; i < code.size(); ++i) {
    const Op op = function_.opOf(code[i]);
    const Place after = {block, i + 1};
    if (op == Op::Guard) {
      if (const auto relation = relationOf(function_, function_.operand(code[i], 0), true)) learn(*relation, after);
    } else if (op == Op::NewArray) {
      add({{function_.operand(code[i], 0)}, 0, {code[i], true}, after, true});
      add({{code[i], true}, 0, {function_.operand(code[i], 0)}, after, false});
    } else if (op == Op::LoadElement || op == Op::StoreElement) {
      add({{function_.operand(code[i], 1)},
           function_.elementCountOf(code[i]),
           {function_.operand(code[i], 0), true},
           after,
           true});
    }
  }
}

void RangeProver::learn(const Relation& relation, Place place) {
  if (function_.typeOf(relation.a) != Type::I32 || relation.op == Op::Ne) return;
  const bool isReversed =
      relation.op == Op::Gt || relation.op == Op::Ge || relation.op == Op::Ugt || relation.op == Op::Uge;
  const Op op = isReversed ? mirrored(relation.op) : relation.op;
  const Term low = {isReversed ? relation.b : relation.a};
  const Term high = {isReversed ? relation.a : relation.b};
  add({low, op == Op::Lt || op == Op::Ult ? 1 : 0, high, place, isUnsignedComparison(op)});
  if (op == Op::Eq) add({high, 0, low, place, false});
}

// A constant becomes part of the gap, after which it no longer shows whether it was negative.
void RangeProver::add(const Fact& fact) {
  if (fact.isUnsigned && !fact.high.isLength && numberOf(function_, fact.high.value).value_or(0) < 0) return;
  const Goal plain = normalised({fact.low, fact.gap, fact.high});
  for (const Term term : {plain.low, plain.high}) {
    if (term != Term())
      factsAbout_[term.key()].push_back({plain.low, plain.gap, plain.high, fact.place, fact.isUnsigned});
  }
}

RangeProver::Goal RangeProver::normalised(Goal goal) const {
  const auto plain = [&](Term& term) -> int64_t {
    if (term == Term() || term.isLength) return 0;
    if (function_.isConstant(term.value)) return *numberOf(function_, std::exchange(term, {}).value);
    if (function_.opOf(term.value) == Op::Len) term = {function_.operand(term.value, 0), true};
    return 0;
  };
  goal.gap += plain(goal.low);
  goal.gap -= plain(goal.high);
  return goal;
}

bool RangeProver::holdsAt(const Fact& fact, Place place) const {
  return fact.place.block == place.block ? fact.place.position <= place.position
                                         : dominators_.dominates(fact.place.block, place.block);
}

bool RangeProver::proves(Term a, int64_t gap, Term b, Place place) {
  // A short proof should not have to wait for a long search that fails.
  for (const int deepest : {2, kDeepest}) {
    fuel_ = kFuel;
    depth_ = deepest;
    if (prove({a, gap, b}, place)) return true;
  }
  return false;
}

bool RangeProver::prove(Goal goal, Place place) {
  goal = normalised(goal);
  if (goal.low == goal.high) return goal.gap <= 0;
  if (rangeOf(goal.low).second + goal.gap <= rangeOf(goal.high).first || byAssumption(goal)) return true;
  if (depth_ == 0 || --fuel_ < 0 || rangeOf(goal.low).first + goal.gap > rangeOf(goal.high).second) return false;
  --depth_;
  const bool holds = byHighsDefinition(goal, place) || byFacts(goal, place) || byLowsDefinition(goal, place) ||
                     byInduction(goal, true) || byInduction(goal, false);
  ++depth_;
  return holds;
}

bool RangeProver::byAssumption(const Goal& goal) const {
  return std::any_of(assumed_.begin(), assumed_.end(), [&](const Goal& known) {
    return known.low == goal.low && known.high == goal.high && known.gap >= goal.gap;
  });
}

bool RangeProver::byFacts(const Goal& goal, Place place) {
  for (const Term term : {goal.low, goal.high}) {
    const auto found = factsAbout_.find(term.key());
    if (found == factsAbout_.end()) continue;
    const std::vector<Fact>& facts = found->second;
    const auto isEarlier = [&](const Fact& fact) {
      const bool isBefore = dominators_.placeInPreorder(fact.place.block) < dominators_.placeInPreorder(place.block);
      return isBefore || (fact.place.block == place.block && fact.place.position <= place.position);
    };
    // The nearest are the likeliest to help, but the first often says what an array's length is.
    const size_t count = std::partition_point(facts.begin(), facts.end(), isEarlier) - facts.begin();
    for (size_t i = 0; i < std::min(count, kMostFactsTried); ++i) {
      const Fact& fact = facts[i + 1 == kMostFactsTried ? 0 : count - 1 - i];
      if (!holdsAt(fact, place)) continue;
      const auto applies = [&] { return !fact.isUnsigned || prove({{}, 0, fact.high}, place); };
      if (term == goal.low && fact.low == term && prove({fact.high, goal.gap - fact.gap, goal.high}, place) &&
          applies())
        return true;
      if (term == goal.high && fact.high == term && prove({goal.low, goal.gap - fact.gap, fact.low}, place) &&
          applies())
        return true;
      if (term == goal.high && fact.low == term && fact.isUnsigned && prove({goal.low, goal.gap, {}}, place) &&
          applies())
        return true;
    }
  }
  return false;
}

// A sum that wraps upwards only gets smaller, so just one that may wrap downwards needs more proof.
bool RangeProver::byLowsDefinition(const Goal& goal, Place place) {
  if (goal.low == Term() || goal.low.isLength) return false;
  const std::span<const ValueId> operands = function_.operandsOf(goal.low.value);
  const auto with = [&](ValueId low, int64_t more = 0) { return prove({{low}, goal.gap + more, goal.high}, place); };
  const auto isAtLeast = [&](ValueId value, int64_t least) { return prove({{}, least, {value}}, place); };
  switch (function_.opOf(goal.low.value)) {
    case Op::Add: {
      const std::optional<int64_t> addend = numberOf(function_, operands[1]);
      return addend && with(operands[0], *addend) && (*addend >= 0 || isAtLeast(operands[0], INT32_MIN - *addend));
    }
    case Op::Min:
      return with(operands[0]) || with(operands[1]);
    case Op::Max:
      return with(operands[0]) && with(operands[1]);
    case Op::And:
      return (with(operands[1]) && isAtLeast(operands[1], 0)) || (with(operands[0]) && isAtLeast(operands[0], 0));
    case Op::Rem:
    case Op::Urem:
      return with(operands[1], -1) && isAtLeast(operands[1], 0);
    case Op::Shr:
    case Op::Ushr:
      return with(operands[0]) && isAtLeast(operands[0], 0);
    default:
      return false;
  }
}

bool RangeProver::byHighsDefinition(const Goal& goal, Place place) {
  if (goal.high == Term() || goal.high.isLength) return false;
  const std::span<const ValueId> operands = function_.operandsOf(goal.high.value);
  const auto with = [&](ValueId high, int64_t more = 0) { return prove({goal.low, goal.gap - more, {high}}, place); };
  const auto isAtMost = [&](ValueId value, int64_t most) { return prove({{value}, -most, {}}, place); };
  const auto isNatural = [&](ValueId value) { return prove({{}, 0, {value}}, place); };
  const auto zeroWillDo = [&] { return prove({goal.low, goal.gap, {}}, place); };
  switch (function_.opOf(goal.high.value)) {
    case Op::Add:
      if (const std::optional<int64_t> addend = numberOf(function_, operands[1])) {
        return with(operands[0], *addend) && (*addend <= 0 || isAtMost(operands[0], INT32_MAX - *addend));
      }
      return with(operands[0]) && isNatural(operands[1]) && isAtMost(operands[0], kHalfRange) &&
             isAtMost(operands[1], kHalfRange - 1);
    case Op::Min:
      return with(operands[0]) && with(operands[1]);
    case Op::Max:
      return with(operands[0]) || with(operands[1]);
    case Op::And:
      return zeroWillDo() && (isNatural(operands[1]) || isNatural(operands[0]));
    case Op::Urem:
      return zeroWillDo() && isNatural(operands[1]);
    case Op::Rem:
    case Op::Shr:
      return zeroWillDo() && isNatural(operands[0]);
    default:
      return false;
  }
}

// The other side must be the same on every edge, so it has to be computed before the phi's block is ever reached.
bool RangeProver::byInduction(const Goal& goal, bool onLow) {
  const Term term = onLow ? goal.low : goal.high;
  const Term other = onLow ? goal.high : goal.low;
  if (term == Term() || term.isLength || function_.opOf(term.value) != Op::Phi) return false;
  const BlockId block = homes_[term.value];
  const BlockId home = other == Term() ? kNo<BlockId> : homes_[other.value];
  if (home != kNo<BlockId> && (home == block || !dominators_.dominates(home, block))) return false;

  const ssa::BlockList& predecessors = function_.blocks[block].predecessors;
  const std::vector<Goal> outer = assumed_;
  bool holds = true;
  for (size_t i = 0; holds && i < predecessors.size(); ++i) {
    // Only on a back edge has the phi a value, that of the round before.
    assumed_ = outer;
    if (dominators_.dominates(block, predecessors[i])) assumed_.push_back(goal);
    const Term operand = {function_.operand(term.value, i)};
    holds = prove(onLow ? Goal{operand, goal.gap, goal.high} : Goal{goal.low, goal.gap, operand}, {predecessors[i]});
  }
  assumed_ = outer;
  return holds;
}

// No array is longer than the largest heap has bytes.
std::pair<int64_t, int64_t> RangeProver::rangeOf(Term term) const {
  if (term == Term()) return {0, 0};
  if (term.isLength) return {0, limits::kHeapBytes};
  const Op op = function_.opOf(term.value);
  const std::span<const ValueId> operands = function_.operandsOf(term.value);
  const int64_t constant = operands.size() == 2 ? numberOf(function_, operands[1]).value_or(-1) : -1;
  if (givesTruth(op)) return {0, 1};
  if (op == Op::Clz || op == Op::Ctz || op == Op::Popcnt) return {0, 32};
  if (op == Op::Zext) return {0, static_cast<int64_t>(lowMask(widthOf(function_.typeOf(operands[0]))))};
  if (op == Op::And && constant >= 0) return {0, constant};
  if (op == Op::Ushr && constant > 0 && constant < 32) return {0, int64_t{UINT32_MAX} >> constant};
  return {INT32_MIN, INT32_MAX};
}

}  // namespace spillway::opt
