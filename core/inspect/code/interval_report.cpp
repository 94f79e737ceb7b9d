#include "core/inspect/code/interval_report.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

#include "core/amd64/convention.h"
#include "core/inspect/code/frame_report.h"
#include "core/inspect/code/spill_reasons.h"
#include "core/lir/printer.h"

namespace spillway {
namespace {

using emit::Part;
using lir::VReg;
using regalloc::Position;

/// Finds the heights, beside the machine code, of the parts of each LIR instruction.
class Ruler {
 public:
  struct Extent {
    Tick top;
    Tick opening;  // the first instruction of its own, after any moves
    Tick work;     // the last, where it is taken to read and write its operands
  };

  explicit Ruler(const CompiledFunction& compiled) : origins_(compiled.code.provenance) {
    const lir::Function& function = compiled.stages->lir;
    for (uint32_t index = 0; index < function.instructions.size(); ++index) measure(index);
    extents_.push_back({topOf(row_), topOf(row_), topOf(row_)});
    // The parameters are there before the prologue.
    Extent& entry = extents_[&function.entry() - function.instructions.data()];
    entry.work = entry.top;
  }

  uint32_t inlineCount() const { return row_; }
  const Extent& operator[](uint32_t index) const { return extents_[index]; }

  /// The move that takes a value to a place, if one does.
  std::optional<Tick> moveOf(VReg vreg, lir::Location to, uint32_t index, Part part) const {
    const auto move = moves_.find({index, part, vreg, to});
    return move == moves_.end() ? std::nullopt : std::optional(move->second);
  }

 private:
  void measure(uint32_t index) {
    Extent extent{topOf(row_), topOf(row_), topOf(row_)};
    bool hasOpened = false;
    for (; row_ < origins_.size() && origins_[row_].instruction == index; ++row_) {
      const emit::Provenance& origin = origins_[row_];
      if (origin.part != Part::Body) moves_.try_emplace({index, origin.part, origin.moved, origin.to}, middleOf(row_));
      if (origin.part == Part::MovesAfter) continue;
      extent.work = middleOf(row_);
      if (!hasOpened) extent.opening = extent.work;
      hasOpened = origin.part == Part::Body;
    }
    extents_.push_back(extent);
  }

  const std::vector<emit::Provenance>& origins_;
  uint32_t row_ = 0;
  std::vector<Extent> extents_;
  std::map<std::tuple<uint32_t, Part, VReg, lir::Location>, Tick> moves_;
};

class IntervalReporter {
 public:
  IntervalReporter(const CompiledFunction& compiled, const Options& options)
      : compiled_(compiled),
        function_(compiled.stages->lir),
        allocation_(compiled.stages->allocation),
        ruler_(compiled),
        values_(function_.vregs.size()) {
    const RegisterSet framePointer = compiled.frame.usesFramePointer ? RegisterSet{Reg::Rbp} : RegisterSet();
    for (const Reg reg : amd64::allocatableRegisters(options, framePointer)) allocatable_.add(reg);
  }

  IntervalReport run() {
    report_.inlineCount = ruler_.inlineCount();
    addSpills();
    for (const VReg vreg : function_.vregs.ids()) addStays(vreg);
    for (uint32_t index = 0; index < function_.instructions.size(); ++index) addOperands(index);
    for (uint32_t row = 0; row < report_.inlineCount; ++row) addLeadIn(row);
    for (const VReg vreg : function_.vregs.ids()) finish(vreg);
    std::stable_sort(report_.values.begin(), report_.values.end(),
                     [](const ValueReport& a, const ValueReport& b) { return a.stays[0].from < b.stays[0].from; });
    for (const RegisterClass each : {RegisterClass::General, RegisterClass::Vector, RegisterClass::Mask})
      addPressure(each);
    return std::move(report_);
  }

 private:
  std::string nameOf(VReg vreg) const {
    return lir::nameOf(vreg, function_, [&](VariableId id) { return compiled_.stages->optimised.variables[id].name; });
  }

  std::string describe(lir::Location location, VReg vreg) const {
    return describeLocation(location, function_.vregs[vreg].kind, compiled_.frame);
  }

  Tick tickOf(Position position, VReg vreg) const {
    const uint32_t index = regalloc::instructionAt(position);
    if (position > regalloc::afterOf(index)) return ruler_[index + 1].top;
    if (position > regalloc::earlyOf(index)) return ruler_[index].work;
    return ruler_.moveOf(vreg, allocation_.locationAt(vreg, position), index, Part::MovesBefore)
        .value_or(ruler_[index].top);
  }

  uint32_t instructionNear(Tick tick) const { return std::min(instructionOf(tick), report_.inlineCount - 1); }

  void addSpills() {
    std::vector<regalloc::Spill> spills = allocation_.spills;
    std::stable_sort(spills.begin(), spills.end(), [&](const regalloc::Spill& a, const regalloc::Spill& b) {
      return tickOf(a.from, a.vreg) < tickOf(b.from, b.vreg);
    });
    for (const regalloc::Spill& spill : spills) {
      const uint32_t cause = instructionNear(ruler_[regalloc::instructionAt(spill.contestedAt)].work);
      spillFrom_[{spill.vreg, spill.from}] = static_cast<uint32_t>(report_.spills.size());
      report_.spills.push_back({nameOf(spill.vreg), function_.vregs[spill.vreg].variable,
                                describe(allocation_.homeOf(spill.vreg), spill.vreg),
                                instructionNear(tickOf(spill.from, spill.vreg)), cause,
                                reasonFor(spill, compiled_.code.lines[cause], *compiled_.stages, allocatable_)});
    }
  }

  // A piece may have holes, so a stay may start later than the spill that it is part of.
  std::optional<uint32_t> spillBehind(VReg vreg, Position position) const {
    auto spill = spillFrom_.upper_bound({vreg, position});
    if (spill == spillFrom_.begin() || (--spill)->first.first != vreg) return std::nullopt;
    return spill->second;
  }

  void addStays(VReg vreg) {
    std::vector<StayReport>& stays = values_[vreg].stays;
    allocation_.forEachStay(vreg, [&](regalloc::Range range, lir::Location location) {
      const Tick from = std::max(tickOf(range.from, vreg), stays.empty() ? 0 : stays.back().to);
      stays.push_back({from, std::max(from, tickOf(range.to, vreg)), describe(location, vreg), location.isSlot(),
                       location.isSlot() ? spillBehind(vreg, range.from) : std::nullopt});
    });
  }

  void addOperands(uint32_t index) {
    const Slice operands = function_.instructions[index].operands;
    for (uint32_t number = operands.first; number < operands.end(); ++number) {
      const lir::Operand& operand = function_.operands[number];
      if (values_[operand.vreg].stays.empty() || operand.constraint == lir::Constraint::Kept) continue;
      if (operand.access == lir::Access::Use) {
        addUse(values_[operand.vreg], readingOf(number, index));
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
  static void addUse(ValueReport& value, Tick at) {
    value.uses.push_back({at, false});
    const auto later = std::partition_point(value.stays.begin() + 1, value.stays.end(),
                                            [&](const StayReport& stay) { return stay.from <= at; });
    later[-1].to = std::max(later[-1].to, at);
  }

  // Likewise, an early result has its register before the moves do, but nothing is in it yet.
  void addDefinition(uint32_t number, uint32_t index) {
    ValueReport& value = values_[function_.operands[number].vreg];
    const Slice operands = function_.instructions[index].operands;
    const bool isTied = number == operands.first && operands.count > 1 &&
                        function_.operands[number + 1].constraint == lir::Constraint::Tied;
    StayReport& first = value.stays[0];
    first.from =
        std::min(first.to, std::max(first.from, isTied ? readingOf(number + 1, index) : ruler_[index].opening));
    value.uses.push_back({ruler_[index].work, true});
  }

  // A parameter or a call's result is where the convention puts it, until a move takes it to its own place.
  void addArrival(const lir::Operand& operand, uint32_t index) {
    ValueReport& value = values_[operand.vreg];
    const Tick at = ruler_[index].work;
    value.uses.push_back({at, true});
    const lir::Location own = allocation_.locationAt(operand.vreg, regalloc::afterOf(index));
    const std::optional<Tick> move = ruler_.moveOf(operand.vreg, own, index, Part::MovesAfter);
    if (!move || !operand.fixed.isRegister()) return;
    value.stays[0].from = std::min(*move, value.stays[0].to);
    value.stays.insert(value.stays.begin(), {at, value.stays[0].from, describe(operand.fixed, operand.vreg)});
  }

  // A phi starts at its label. But where a constant is put in its place on the way there, it can be seen to start
  // sooner.
  void addLeadIn(uint32_t row) {
    const emit::Provenance& origin = compiled_.code.provenance[row];
    const bool isConstantForPhi = origin.part == Part::MovesBefore && origin.purpose == emit::Purpose::Plain &&
                                  function_.instructions[origin.instruction].opcode == lir::Opcode::Jump;
    if (!isConstantForPhi || origin.moved == kNo<VReg>) return;
    ValueReport& value = values_[origin.moved];
    const Tick end = ruler_[origin.instruction + 1].top;
    if (value.stays.empty() || value.stays[0].from != end) return;
    const std::optional<uint32_t> spill = value.stays[0].spill;
    value.stays.insert(value.stays.begin(),
                       {middleOf(row), end, describe(origin.to, origin.moved), origin.to.isSlot(), spill});
    value.uses.push_back({middleOf(row), true});
  }

  void finish(VReg vreg) {
    ValueReport& value = values_[vreg];
    std::erase_if(value.stays, [](const StayReport& stay) { return stay.from >= stay.to; });
    if (value.stays.empty()) return;
    std::stable_sort(value.uses.begin(), value.uses.end(), [](UseReport a, UseReport b) { return a.at < b.at; });
    value.name = nameOf(vreg);
    value.variable = function_.vregs[vreg].variable;
    value.kind = function_.vregs[vreg].kind;
    report_.values.push_back(std::move(value));
  }

  void addPressure(RegisterClass registerClass) {
    std::vector<uint32_t> live(report_.inlineCount + 1);
    bool hasValues = false;
    for (const ValueReport& value : report_.values) {
      if (classOf(value.kind) != registerClass) continue;
      hasValues = true;
      for (const StayReport& stay : value.stays) {
        ++live[instructionOf(stay.from)];
        --live[instructionOf(stay.to)];
      }
    }
    if (!hasValues) return;
    live.pop_back();
    std::partial_sum(live.begin(), live.end(), live.begin());
    const auto available = static_cast<uint32_t>(registersOf(registerClass, allocatable_).size());
    report_.pressure.push_back({registerClass, available, std::move(live)});
  }

  const CompiledFunction& compiled_;
  const lir::Function& function_;
  const regalloc::Allocation& allocation_;
  Ruler ruler_;
  RegisterSet allocatable_;
  IdMap<VReg, ValueReport> values_;
  std::map<std::pair<VReg, Position>, uint32_t> spillFrom_;
  IntervalReport report_;
};

}  // namespace

IntervalReport reportOnIntervals(const Compilation& compilation, FunctionId function) {
  return IntervalReporter(compilation.stagesOf(function), compilation.options()).run();
}

}  // namespace spillway
