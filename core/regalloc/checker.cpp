#include "core/regalloc/checker.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/regalloc/facts.h"

namespace spillway::regalloc {
namespace {

using namespace lir;

class Checker {
 public:
  Checker(const Function& function, const Allocation& allocation, std::span<const Reg> allocatable,
          RegisterSet calleeSaved)
      : function_(function),
        allocation_(allocation),
        unsaved_(calleeSaved - allocation.written),
        atEntry_(function.blocks.size()),
        facts_(function) {
    for (const Reg reg : allocatable) allocatable_.add(reg);
    for (const Request& request : function.requests) allocatable_.add(request.reg);
  }

  // Facts are only ever lost, so whatever is found missing on the way would be missing at the fixed point too. Each
  // sweep goes on to the end before any loop is run again, so a nest takes no more sweeps than one loop does.
  std::optional<std::string> run() {
    atEntry_[BlockId{0}].emplace();
    pending_ = {BlockId{0}};
    for (BlockId last{}; !pending_.empty() && !fault_;) {
      const auto next = pending_.upper_bound(last);
      last = pending_.extract(next == pending_.end() ? pending_.begin() : next).value();
      runBlock(last);
    }
    return fault_;
  }

 private:
  void expect(bool holds, std::string_view complaint) {
    if (holds || fault_) return;
    fault_ =
        fmt::format("instruction {}, of line {}: {}", index_, function_.instructions[index_].line.number(), complaint);
  }

  void runBlock(BlockId block) {
    facts_.restore(*atEntry_[block]);
    // Only where edges meet is there anything to compare the next arrival with.
    if (function_.predecessors[block].size() < 2) atEntry_[block].reset();
    const Slice instructions = function_.blocks[block].instructions;
    for (index_ = instructions.first; index_ < instructions.end(); ++index_) runInstruction();
    for (const BlockId successor : function_.successors[block]) {
      // No edge is critical, so a block that has phis is the only successor.
      assignPhis(block, successor);
      if (flowInto(successor)) pending_.insert(successor);
    }
  }

  /// Puts each phi, all at once, where the allocation says that it starts, provided that its input is there.
  void assignPhis(BlockId from, BlockId to) {
    Facts::List gained;
    for (const Phi& phi : function_.phisOf(to)) {
      const Location place = allocation_.pieces[phi.result].front().location;
      if (facts_.holds(place, function_.inputFrom(from, phi))) gained.emplace_back(place, phi.result);
    }
    for (const Phi& phi : function_.phisOf(to)) facts_.forget(phi.result);
    for (const auto& [place, result] : gained) facts_.add(place, result);
  }

  /// Says whether the block has to be run, or run again.
  bool flowInto(BlockId block) {
    std::optional<Facts::List>& known = atEntry_[block];
    if (known)
      return std::erase_if(*known, [&](const auto& fact) { return !facts_.holds(fact.first, fact.second); }) > 0;
    // Forgetting proves nothing false, and keeps what has died in its slot from being carried through every block.
    const Position start = earlyOf(function_.blocks[block].instructions.first);
    known = facts_.list();
    std::erase_if(*known, [&](const auto& fact) {
      const std::span<const Range> ranges = allocation_.ranges[fact.second];
      return !ranges.empty() && ranges.back().to <= start;
    });
    known->shrink_to_fit();
    return true;
  }

  void runInstruction() {
    const Instruction& instruction = function_.instructions[index_];
    const std::span<const Operand> operands = function_.operandsOf(instruction);
    const std::span<const Location> locations = instruction.operands.of(allocation_.operands);
    for (const Move& move : allocation_.moves[gapBefore(index_)]) runMove(move);
    for (size_t i = 0; i < operands.size(); ++i) {
      expect(meetsConstraint(operands[i], locations[i], locations[0]), "an operand's place breaks its constraint");
      expect(operands[i].access != Access::Use || facts_.holds(locations[i], operands[i].vreg),
             "an operand's place does not hold its value");
    }
    expect(operandsSurviveUntilRead(instruction),
           "an operand shares a register with something written before it is read");
    for (const Reg reg : instruction.clobbers) {
      // What a callee must save, it gives back: only a vector that is too wide for that is lost.
      if (instruction.callsFunction() && unsaved_.contains(reg)) continue;
      write(reg, {});
    }
    if (instruction.safepoint != kNo<SafepointId>) collect(instruction);
    for (size_t i = 0; i < operands.size(); ++i) {
      if (operands[i].access == Access::Use) continue;
      // A definition in a loop makes the copies of the last round's value stale.
      facts_.forget(operands[i].vreg);
      write(locations[i], {&operands[i].vreg, 1});
    }
    for (const Move& move : allocation_.moves[gapAfter(index_)]) runMove(move);
  }

  /// Every object moves. What the map names must be a reference, and any other copy of one is lost, so a root that
  /// is missing shows where it is next used. The frame state is read after the move.
  void collect(const Instruction& instruction) {
    const std::span<const Location> given = allocation_.references[instruction.safepoint];
    std::vector<Location> map(given.begin(), given.end());
    std::sort(map.begin(), map.end());
    expect(std::adjacent_find(map.begin(), map.end()) == map.end(), "the reference map names a place twice");
    const auto isReference = [&](VReg vreg) { return function_.vregs[vreg].isReference; };
    for (const Location location : map) {
      const std::vector<VReg> values = facts_.valuesIn(location);
      expect(std::any_of(values.begin(), values.end(), isReference),
             "the reference map names a place that holds no reference");
    }
    facts_.keepReferencesOnlyIn(map);

    for (const StateValue& value : function_.safepoints[instruction.safepoint].values.of(function_.stateValues)) {
      if (value.is != StateValue::Is::Operand) continue;
      const uint32_t operand = instruction.operands.first + value.index;
      expect(value.index < instruction.operands.count &&
                 facts_.holds(allocation_.operands[operand], function_.operands[operand].vreg),
             "a value of the frame state does not survive the safepoint");
    }
  }

  bool meetsConstraint(const Operand& operand, Location location, Location first) const {
    if (operand.constraint == Constraint::Fixed) return location == operand.fixed;
    if (operand.constraint == Constraint::Tied) return location == first;
    const Kind kind = function_.vregs[operand.vreg].kind;
    if (location.isSlot())
      return operand.constraint != Constraint::Register && function_.slots[location.slot()].kind == kind;
    return location.isRegister() && allocatable_.contains(location.reg()) && classOf(location.reg()) == classOf(kind);
  }

  bool operandsSurviveUntilRead(const Instruction& instruction) const {
    const std::span<const Operand> operands = function_.operandsOf(instruction);
    const std::span<const Location> locations = instruction.operands.of(allocation_.operands);
    RegisterSet writtenEarly;
    for (size_t i = 0; i < operands.size(); ++i) {
      if (operands[i].access != Access::EarlyDef || !locations[i].isRegister()) continue;
      if (writtenEarly.contains(locations[i].reg())) return false;
      writtenEarly.add(locations[i].reg());
    }
    for (size_t i = 0; i < operands.size(); ++i) {
      if (!locations[i].isRegister() || operands[i].constraint == Constraint::Tied) continue;
      const Reg reg = locations[i].reg();
      if (operands[i].constraint != Constraint::Fixed && instruction.clobbers.contains(reg)) return false;
      if (operands[i].access != Access::EarlyDef && writtenEarly.contains(reg)) return false;
    }
    return true;
  }

  void runMove(const Move& move) {
    expect(!move.to.isConstant() && !(move.from.isSlot() && move.to.isSlot()),
           "no machine instruction makes this move");
    for (const Location end : {move.from, move.to}) {
      expect(!end.isSlot() || function_.slots[end.slot()].kind == move.kind, "a move's slot is of another kind");
    }
    std::vector<VReg> moved = facts_.valuesIn(move.from);
    std::erase_if(moved, [&](VReg vreg) { return sizeOf(function_.vregs[vreg].kind) > sizeOf(move.kind); });
    if (fault_) return;
    if (move.is == Move::Is::Exchange) write(move.from, facts_.valuesIn(move.to));
    write(move.to, moved);
  }

  void write(Location location, std::span<const VReg> values) {
    expect(!location.isRegister() || !unsaved_.contains(location.reg()),
           "a callee-saved register is changed without being saved");
    facts_.overwrite(location, values);
  }

  const Function& function_;
  const Allocation& allocation_;
  RegisterSet allocatable_;
  RegisterSet unsaved_;
  IdMap<BlockId, std::optional<Facts::List>> atEntry_;
  std::set<BlockId> pending_;
  Facts facts_;
  uint32_t index_ = 0;
  std::optional<std::string> fault_;
};

}  // namespace

std::optional<std::string> check(const Function& function, const Allocation& allocation,
                                 std::span<const Reg> allocatable, RegisterSet calleeSaved) {
  return Checker(function, allocation, allocatable, calleeSaved).run();
}

}  // namespace spillway::regalloc
