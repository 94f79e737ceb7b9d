#include "core/compile/accountant.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "core/amd64/convention.h"
#include "core/compile/cargo.h"
#include "core/compile/ruler.h"

namespace spillway {
namespace {

class Accountant {
 public:
  Accountant(const lir::Function& function, const regalloc::Allocation& allocation,
             std::span<const emit::Provenance> origins)
      : function_(function), allocation_(allocation), origins_(origins), ruler_(function, origins) {}

  AllocationAccount run(RegisterSet allocatable, const lir::VariableNamer& nameVariable) {
    account_.allocatable = allocatable;
    for (const emit::Provenance& origin : origins_.first(ruler_.inlineCount()))
      account_.lirNumbers.push_back(origin.instruction);
    for (const lir::VRegInfo& vreg : function_.vregs) {
      const bool isAddress = vreg.pointee != kNo<VariableId>;
      const VariableId variable = isAddress ? vreg.pointee : vreg.variable;
      account_.values.add(
          {vreg.kind, std::string(variable == kNo<VariableId> ? "" : nameVariable(variable)), isAddress});
    }
    account_.cargo = cargoOf(function_, allocation_, origins_);

    addSpills();
    for (const VReg vreg : function_.vregs.ids()) addStays(vreg);
    for (uint32_t index = 0; index < function_.instructions.size(); ++index) addOperands(index);
    for (uint32_t row = 0; row < ruler_.inlineCount(); ++row) addLeadIn(row);
    for (Value& value : account_.values) tidy(value);
    for (const RegisterClass each : {RegisterClass::General, RegisterClass::Vector, RegisterClass::Mask})
      addPressure(each);
    return std::move(account_);
  }

 private:
  using Part = emit::Part;
  using Position = regalloc::Position;
  using Spill = AllocationAccount::Spill;
  using Stay = AllocationAccount::Stay;
  using Use = AllocationAccount::Use;
  using Value = AllocationAccount::Value;
  using VReg = lir::VReg;

  Value& valueOf(VReg vreg) { return account_.values[accountedAs(vreg)]; }

  static AllocationAccount::Place placeOf(lir::Location location) {
    if (location.isRegister()) return {.reg = location.reg()};
    return {.slot = object::SlotId{indexOf(location.slot())}};
  }

  Tick tickOf(Position position, VReg vreg) const {
    const uint32_t index = regalloc::instructionAt(position);
    if (position > regalloc::afterOf(index)) return ruler_[index + 1].top;
    if (position > regalloc::earlyOf(index)) return ruler_[index].work;
    return ruler_.moveOf(vreg, allocation_.locationAt(vreg, position), index, Part::MovesBefore)
        .value_or(ruler_[index].top);
  }

  uint32_t instructionNear(Tick tick) const { return std::min(instructionOf(tick), ruler_.inlineCount() - 1); }

  void addSpills() {
    std::vector<regalloc::Spill> spills = allocation_.spills;
    std::stable_sort(spills.begin(), spills.end(), [&](const regalloc::Spill& a, const regalloc::Spill& b) {
      return tickOf(a.from, a.vreg) < tickOf(b.from, b.vreg);
    });
    for (const regalloc::Spill& spill : spills) {
      spillFrom_[{spill.vreg, spill.from}] = static_cast<uint32_t>(account_.spills.size());
      account_.spills.push_back(retell(spill));
    }
  }

  Spill retell(const regalloc::Spill& recorded) const {
    Spill spill = {.value = accountedAs(recorded.vreg),
                   .slot = placeOf(allocation_.homeOf(recorded.vreg)).slot,
                   .instruction = instructionNear(tickOf(recorded.from, recorded.vreg)),
                   .contestedAt = instructionNear(ruler_[regalloc::instructionAt(recorded.contestedAt)].work),
                   .rival = accountedAs(recorded.rival),
                   .isStoredOnce = allocation_.keptCopies[recorded.vreg].exists()};
    switch (recorded.is) {
      case regalloc::Spill::Is::ArrivedThere:
        spill.cause = SpillCause::PassedThere;
        spill.isStoredOnce = false;
        break;
      case regalloc::Spill::Is::Evicted:
        spill.cause = SpillCause::Evicted;
        break;
      case regalloc::Spill::Is::Uncoloured:
        spill.cause = SpillCause::Uncoloured;
        break;
      case regalloc::Spill::Is::NoneFree:
        std::tie(spill.cause, spill.registers) = shortageAt(recorded.contestedAt, function_.vregs[recorded.vreg].kind);
        break;
    }
    return spill;
  }

  /// What took the last free register: the instruction that is under way there, or else just other values.
  std::pair<SpillCause, RegisterSet> shortageAt(Position position, Kind kind) const {
    const uint32_t index = regalloc::instructionAt(position);
    if (position >= regalloc::afterOf(index)) return {SpillCause::AllTaken, {}};
    const lir::Instruction& instruction = function_.instructions[index];
    const RegisterSet suitable = account_.allocatable & registersOf(classOf(kind));
    RegisterSet demanded = instruction.clobbers & suitable;
    const bool isCall = instruction.callsFunction() || instruction.opcode == lir::Opcode::CallRuntime;
    if (isCall && !demanded.empty()) return {SpillCause::Call, suitable - demanded};
    for (const lir::Operand& operand : function_.operandsOf(instruction)) {
      if (operand.fixed.isRegister() && suitable.contains(operand.fixed.reg())) demanded.add(operand.fixed.reg());
    }
    return {demanded.empty() ? SpillCause::AllTaken : SpillCause::Demand, demanded};
  }

  // A piece may have holes, so a stay may start later than the spill that it is part of.
  std::optional<uint32_t> spillBehind(VReg vreg, Position position) const {
    auto spill = spillFrom_.upper_bound({vreg, position});
    if (spill == spillFrom_.begin() || (--spill)->first.first != vreg) return std::nullopt;
    return spill->second;
  }

  void addStays(VReg vreg) {
    Value& value = valueOf(vreg);
    allocation_.forEachStay(vreg, [&](regalloc::Range range, lir::Location location) {
      const Tick from = std::max(tickOf(range.from, vreg), value.stays.empty() ? 0 : value.stays.back().to);
      value.stays.push_back({from, std::max(from, tickOf(range.to, vreg)), placeOf(location),
                             location.isSlot() ? spillBehind(vreg, range.from) : std::nullopt});
      value.lirStays.push_back(
          {regalloc::instructionAt(range.from), regalloc::instructionAt(range.to - 1), placeOf(location)});
    });
  }

  void addOperands(uint32_t index) {
    const Slice operands = function_.instructions[index].operands;
    for (uint32_t number = operands.first; number < operands.end(); ++number) {
      const lir::Operand& operand = function_.operands[number];
      if (valueOf(operand.vreg).stays.empty() || operand.constraint == lir::Constraint::Kept) continue;
      if (operand.access == lir::Access::Use) {
        addUse(valueOf(operand.vreg), readingOf(number, index));
      } else if (operand.constraint == lir::Constraint::Fixed) {
        addArrival(operand, index);
      } else {
        addDefinition(number, index);
      }
    }
  }

  /// Where an operand is read: by the copy that the instruction needs of it, or else by the instruction.
  Tick readingOf(uint32_t number, uint32_t index) const {
    const lir::Operand& operand = function_.operands[number];
    lir::Location copy = operand.fixed;
    if (operand.constraint == lir::Constraint::Tied)
      copy = allocation_.operands[function_.instructions[index].operands.first];
    return ruler_.moveOf(operand.vreg, copy, index, Part::MovesBefore).value_or(ruler_[index].work);
  }

  // To the allocator, a value that is copied for an instruction has been read before it, even if the copy was needless.
  static void addUse(Value& value, Tick at) {
    value.uses.push_back({at, false});
    const auto later = std::partition_point(value.stays.begin() + 1, value.stays.end(),
                                            [&](const Stay& stay) { return stay.from <= at; });
    later[-1].to = std::max(later[-1].to, at);
  }

  // Likewise, an early result has its register before the moves do, but nothing is in it yet.
  void addDefinition(uint32_t number, uint32_t index) {
    Value& value = valueOf(function_.operands[number].vreg);
    const Slice operands = function_.instructions[index].operands;
    const bool isTied = number == operands.first && operands.count > 1 &&
                        function_.operands[number + 1].constraint == lir::Constraint::Tied;
    Stay& first = value.stays[0];
    first.from =
        std::min(first.to, std::max(first.from, isTied ? readingOf(number + 1, index) : ruler_[index].opening));
    value.uses.push_back({ruler_[index].work, true});
  }

  // A parameter or a call's result is where the convention puts it, until a move takes it to its own place.
  void addArrival(const lir::Operand& operand, uint32_t index) {
    Value& value = valueOf(operand.vreg);
    const Tick at = ruler_[index].work;
    value.uses.push_back({at, true});
    const lir::Location own = allocation_.locationAt(operand.vreg, regalloc::afterOf(index));
    const std::optional<Tick> move = ruler_.moveOf(operand.vreg, own, index, Part::MovesAfter);
    if (!move || !operand.fixed.isRegister()) return;
    value.stays[0].from = std::min(*move, value.stays[0].to);
    value.stays.insert(value.stays.begin(), {at, value.stays[0].from, placeOf(operand.fixed)});
  }

  // A phi starts at its label. But where a constant is put in its place on the way there, it can be seen to start
  // sooner.
  void addLeadIn(uint32_t row) {
    const emit::Provenance& origin = origins_[row];
    const bool isConstantForPhi = origin.part == Part::MovesBefore && origin.purpose == emit::Purpose::LoadConstant &&
                                  function_.instructions[origin.instruction].opcode == lir::Opcode::Jump;
    if (!isConstantForPhi || origin.moved == kNo<VReg>) return;
    Value& value = valueOf(origin.moved);
    const Tick end = ruler_[origin.instruction + 1].top;
    if (value.stays.empty() || value.stays[0].from != end) return;
    const std::optional<uint32_t> spill = value.stays[0].spill;
    value.stays.insert(value.stays.begin(), {middleOf(row), end, placeOf(origin.to), spill});
    value.uses.push_back({middleOf(row), true});
  }

  static void tidy(Value& value) {
    std::erase_if(value.stays, [](const Stay& stay) { return stay.from >= stay.to; });
    std::stable_sort(value.uses.begin(), value.uses.end(), [](Use a, Use b) { return a.at < b.at; });
  }

  void addPressure(RegisterClass registerClass) {
    std::vector<uint32_t> live(ruler_.inlineCount() + 1);
    bool hasValues = false;
    for (const Value& value : account_.values) {
      if (classOf(value.kind) != registerClass) continue;
      for (const Stay& stay : value.stays) {
        hasValues = true;
        ++live[instructionOf(stay.from)];
        --live[instructionOf(stay.to)];
      }
    }
    if (!hasValues) return;
    live.pop_back();
    std::partial_sum(live.begin(), live.end(), live.begin());
    account_.pressure.push_back({registerClass, std::move(live)});
  }

  const lir::Function& function_;
  const regalloc::Allocation& allocation_;
  std::span<const emit::Provenance> origins_;
  Ruler ruler_;
  std::map<std::pair<VReg, Position>, uint32_t> spillFrom_;
  AllocationAccount account_;
};

}  // namespace

AllocationAccount accountFor(const lir::Function& function, const regalloc::Allocation& allocation,
                             bool usesFramePointer, std::span<const emit::Provenance> origins, const Options& options,
                             const lir::VariableNamer& nameVariable) {
  RegisterSet allocatable;
  for (const Reg reg : amd64::allocatableRegisters(options, usesFramePointer ? RegisterSet{Reg::Rbp} : RegisterSet()))
    allocatable.add(reg);
  return Accountant(function, allocation, origins).run(allocatable, nameVariable);
}

}  // namespace spillway
