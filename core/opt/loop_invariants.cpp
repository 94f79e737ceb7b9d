#include <optional>
#include <string>
#include <vector>

#include "core/opt/aliases.h"
#include "core/opt/loop_nest.h"
#include "core/opt/null_facts.h"
#include "core/opt/passes.h"
#include "core/ssa/vectors.h"

namespace spillway::opt {
namespace {

using ssa::BlockId;
using ssa::LoopId;
using ssa::ValueId;

// Further out, a value would hold a register for much longer and save little more.
constexpr int kMostLevels = 4;

/// What has happened so far on a round, within the loop's header.
struct Prefix {
  bool hasChecked = false;  // a later access may owe its safety to that
  bool hasActed = false;    // a trap must not come before that
};

class Hoister {
 public:
  Hoister(LoopNest& nest, Context& context)
      : nest_(nest),
        function_(nest.function),
        context_(context),
        writes_(nest.findWrites(context)),
        nulls_(function_, nest.dominators) {}

  bool run() {
    for (const BlockId block : function_.blocks.ids()) {
      if (nest_.loops.loopOf(block) != kNo<LoopId>) hoistFrom(block);
    }
    return hasHoisted_;
  }

 private:
  void hoistFrom(BlockId block) {
    const LoopId loop = nest_.loops.loopOf(block);
    const bool isHeader = nest_.loops[loop].header == block;
    Prefix prefix = {!isHeader, !isHeader};
    ssa::ValueList code = function_.blocks[block].code;
    code.eraseIf([&](ValueId value) {
      const bool mayTrapEarly = !prefix.hasChecked && !prefix.hasActed;
      if (mayTrapEarly && function_.values[value].checksNull) hoistNullCheck(value, loop);
      if (canLeave(value, block, loop, prefix)) return moveOut(value, block, loop);
      const Op op = function_.opOf(value);
      prefix.hasChecked = prefix.hasChecked || function_.mayTrap(value) || op == Op::Guard || op == Op::NewArray;
      prefix.hasActed = prefix.hasActed || op == Op::Print || isSafepoint(op) || isVolatile(value);
      return false;
    });
    function_.blocks[block].code = std::move(code);
  }

  bool isVolatile(ValueId value) const {
    const ssa::Instruction& instruction = function_.values[value];
    return instruction.op == Op::ReadVolatile || (instruction.op == Op::Write && instruction.detail != 0);
  }

  // Nothing sees the heap after a trap, so only output and other traps have to keep their order.
  void hoistNullCheck(ValueId access, LoopId loop) {
    const ValueId object = function_.operand(access, 0);
    if (!nest_.isInvariant(object, loop)) return;
    const ValueId check = function_.add(isArray(function_.typeOf(object)) ? Op::Len : Op::Locked, Type::I32,
                                        {&object, 1}, function_.origins[access].unnamed().aside());
    function_.values[check].checksNull = true;
    function_.values[access].checksNull = false;
    insertBeforeTerminator(function_.blocks[nest_.preheaderOf(loop)], {&check, 1});
    context_.remark(function_.origins[access].line, "null check hoisted out of the loop");
    hasHoisted_ = true;
  }

  bool canLeave(ValueId value, BlockId from, LoopId loop, Prefix prefix) {
    const Op op = function_.opOf(value);
    if (op == Op::Addr) return true;
    // Each user of a comparison compares again, and a local stays in its slot for all to see.
    if ((!isArithmetic(op) && !isLoad(op)) || givesTruth(op) || op == Op::LoadLocal) return false;
    for (const ValueId operand : function_.operandsOf(value)) {
      if (!nest_.isInvariant(operand, loop)) return false;
    }
    if (op == Op::Read) return canReadBefore(loop, value, prefix, nest_.loops.loopOf(from) == loop);
    if (isLoad(op) && (setOf(placeOf(value, function_, context_.program())) & writes_[loop]) != 0) return false;
    if (function_.mayTrap(value)) return !prefix.hasChecked && !prefix.hasActed;
    if (!nest_.dominators.dominates(from, nest_.latchOf(loop)) && (isDivision(op) || op == Op::Sqrt)) return false;
    if (!isLoad(op) || !prefix.hasChecked) return true;
    return (op == Op::Get || op == Op::Len) && nulls_.isNotNull(function_.operand(value, 0), nest_.preheaderOf(loop));
  }

  // Nothing checks a read, so it must be one that cannot fault, or that the loop is sure to make.
  bool canReadBefore(LoopId loop, ValueId read, Prefix prefix, bool explains) {
    if (!aliases_) {
      aliases_.emplace(function_, context_);
      rawWriters_ = nest_.findRawWriters(context_);
    }
    const auto keep = [&](const std::string& reason) {
      if (explains) context_.remark(function_.origins[read].line, "load kept in the loop: {}", reason);
      return false;
    };
    const RawRange range = aliases_->rangeOf(read);
    if (!aliases_->isConstant(range)) {
      if (!rawWriters_[loop]) return keep("too much there writes memory");
      if (const std::optional<ValueId> writer = aliases_->findWriter(*rawWriters_[loop], range)) {
        return keep(fmt::format("the {} on line {} may change it", nameOf(function_.opOf(*writer)),
                                function_.origins[*writer].line.number()));
      }
    }
    const bool isSure = !prefix.hasChecked && !prefix.hasActed;
    return isSure || aliases_->isAlwaysMapped(range) || keep("the loop may never make it, and it might fault");
  }

  /// Whether it is only an operand of its line, which stays where it is.
  bool isMereOperand(ValueId value) const {
    return function_.origins[value].variable == kNo<VariableId> &&
           (isPartOfAddress(value) || ssa::knownBitsOf(function_, value));
  }

  /// Whether it mostly has no instruction of its own.
  bool isPartOfAddress(ValueId value) const {
    const Op op = function_.opOf(value);
    return op == Op::Addr || (op == Op::Offset && function_.isConstant(function_.operand(value, 1)));
  }

  bool moveOut(ValueId value, BlockId from, LoopId loop) {
    for (int level = 1; level < kMostLevels; ++level) {
      const LoopId outer = nest_.loops[loop].parent;
      if (outer == kNo<LoopId> || !canLeave(value, from, outer, {true, true})) break;
      loop = outer;
    }
    nest_.homes[value] = nest_.preheaderOf(loop);
    Origin& origin = function_.origins[value];
    origin = isMereOperand(value) ? origin.aside() : origin.ahead();
    insertBeforeTerminator(function_.blocks[nest_.homes[value]], {&value, 1});
    if (!isPartOfAddress(value))
      context_.remark(function_.origins[value].line, "hoisted out of the loop on line {}", nest_.lineOf(loop).number());
    hasHoisted_ = true;
    return true;
  }

  LoopNest& nest_;
  ssa::Function& function_;
  Context& context_;
  IdMap<LoopId, MemorySet> writes_;
  NullFacts nulls_;
  // These two are found for the first read that needs them.
  std::optional<Aliases> aliases_;
  IdMap<LoopId, std::optional<std::vector<ValueId>>> rawWriters_;
  bool hasHoisted_ = false;
};

}  // namespace

void hoistInvariants(ssa::Function& function, Context& context) {
  std::optional<LoopNest> nest = LoopNest::of(function);
  if (nest && Hoister(*nest, context).run()) tidy(function, {numberValues});
}

}  // namespace spillway::opt
