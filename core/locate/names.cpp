#include "core/locate/names.h"

#include <algorithm>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "core/locate/knowledge.h"

namespace spillway::locate {
namespace {

using lir::VReg;

// Any number of variables may be copies of one value, and nobody reads a list of them all.
constexpr size_t kMostNames = 8;

void addName(std::vector<LocalId>& names, LocalId name) {
  if (name != kNo<LocalId> && names.size() < kMostNames && std::find(names.begin(), names.end(), name) == names.end())
    names.push_back(name);
}

/// Names each virtual register after the variables that the trails say are given its value or read it.
class RegisterNamer {
 public:
  RegisterNamer(const lir::Function& function, const object::Locations& table)
      : function_(function), trails_(function.trails), table_(table), holders_(findHolders()) {
    for (const SourceFrame& frame : trails_.frames) depths_.add(frame.isInlined() ? depths_[frame.call.frame] + 1 : 0);
  }

  Grouped<object::VRegId, LocalId> run() const {
    Grouped<object::VRegId, LocalId> names;
    for (const VReg vreg : function_.vregs.ids()) {
      names.startList();
      for (const LocalId name : namesOf(vreg)) names.append(name);
    }
    return names;
  }

 private:
  Grouped<VReg, LocalId> findHolders() const {
    Grouped<VReg, LocalId>::Entries holders;
    const auto note = [&](Slice bindings) {
      for (const auto& [local, vreg] : bindings.of(trails_.bindings)) {
        const bool isComputed = indexOf(vreg) < function_.vregs.size() && !function_.vregs[vreg].isConstant;
        if (isComputed && indexOf(local) < table_.localCount()) holders.emplace_back(vreg, local);
      }
    };
    for (const lir::BlockId block : function_.blocks.ids()) {
      for (const PointId point : trails_.pointsOf[block]) {
        note(trails_.points[point].reads);
        note(trails_.points[point].writes);
      }
    }
    return {function_.vregs.size(), holders};
  }

  uint32_t depthOf(LocalId local) const { return depths_[table_.frameOf(local)]; }

  // An inlined callee only borrows its arguments, and its result is soon the caller's.
  std::vector<LocalId> namesOf(VReg vreg) const {
    const auto* alias = trails_.meaningOf<lir::Alias>(vreg);
    const std::span<const LocalId> holders =
        holders_[holders_[vreg].empty() && alias != nullptr ? alias->original : vreg];
    uint32_t outermost = UINT32_MAX;
    for (const LocalId holder : holders) outermost = std::min(outermost, depthOf(holder));
    std::vector<LocalId> names;
    for (const LocalId holder : holders) {
      if (depthOf(holder) == outermost) addName(names, holder);
    }
    if (names.empty()) addName(names, trails_.madeFor[vreg]);
    return names;
  }

  const lir::Function& function_;
  const lir::Trails& trails_;
  const object::Locations& table_;
  Grouped<VReg, LocalId> holders_;
  IdMap<FrameId, uint32_t> depths_;
};

/// Names what each machine instruction works on, as its own statement does if that has a word for it.
class InstructionNamer {
 public:
  InstructionNamer(const Compiled& compiled, object::Locations& table)
      : function_(compiled.function), allocation_(compiled.allocation), code_(compiled.code), table_(table) {}

  void run() {
    for (size_t number = 0; number < code_.provenance.size(); ++number) {
      object::Instruction& instruction = table_.instructions[number];
      names_.clear();
      moment_ = instruction.before;
      nameAll(code_.provenance[number], instruction);
      instruction.locals = {static_cast<uint32_t>(table_.localPool.size()), static_cast<uint32_t>(names_.size())};
      table_.localPool.insert(table_.localPool.end(), names_.begin(), names_.end());
    }
  }

 private:
  void nameAll(const emit::Provenance& origin, const object::Instruction& instruction) {
    turnTo(origin.cue.point);
    if (origin.part != emit::Part::Body) nameMove(origin);
    if (instruction.slot != kNo<object::SlotId>) addName(names_, table_.slots[instruction.slot].local);
    if (origin.part == emit::Part::Body && !isUpkeep(instruction.purpose)) nameOperands(origin.instruction);
  }

  void turnTo(PointId point) {
    if (std::exchange(point_, point) == point) return;
    reads_.clear();
    for (const lir::Binding& binding : function_.trails.points[point].reads.of(function_.trails.bindings)) {
      if (indexOf(binding.local) < table_.localCount()) addName(reads_[binding.value], binding.local);
    }
  }

  void nameMove(const emit::Provenance& origin) {
    if (origin.moved == kNo<VReg>) return;
    nameValue(origin.moved, allocation_.moves[emit::gapOf(origin.instruction, origin.part)][origin.movesMade].from);
    // The copy into a two-address instruction's register is also where its result starts.
    const Slice operands = function_.instructions[origin.instruction].operands;
    const bool isTied =
        operands.count > 1 && function_.operands[operands.first + 1].constraint == lir::Constraint::Tied;
    if (isTied && origin.part == emit::Part::MovesBefore && origin.to == allocation_.operands[operands.first])
      addName(names_, function_.trails.madeFor[function_.operands[operands.first].vreg]);
  }

  void nameOperands(uint32_t index) {
    const Slice operands = function_.instructions[index].operands;
    for (uint32_t i = operands.first; i < operands.end(); ++i) {
      const lir::Operand& operand = function_.operands[i];
      if (operand.access != lir::Access::Use) {
        addName(names_, function_.trails.madeFor[operand.vreg]);
      } else if (operand.constraint != lir::Constraint::Kept) {
        nameValue(operand.vreg, allocation_.operands[i]);
      }
    }
  }

  void nameValue(VReg vreg, lir::Location place) {
    const auto read = reads_.find(vreg);
    const std::span<const LocalId> names =
        read != reads_.end() ? std::span<const LocalId>(read->second) : table_.names[object::VRegId{indexOf(vreg)}];
    const auto holdsIt = [&](LocalId local) {
      const object::Chronicle& chronicle = table_.chronicle;
      return !place.isConstant() &&
             chronicle.bindings.at(local, moment_) == chronicle.holdings.at(Knowledge::placeOf(place), moment_);
    };
    const bool anyHoldsIt = std::any_of(names.begin(), names.end(), holdsIt);
    for (const LocalId name : names) {
      if (!anyHoldsIt || holdsIt(name)) addName(names_, name);
    }
  }

  const lir::Function& function_;
  const regalloc::Allocation& allocation_;
  const emit::Code& code_;
  object::Locations& table_;

  // These are about the instruction in hand.
  PointId point_ = kNo<PointId>;
  std::map<VReg, std::vector<LocalId>> reads_;
  object::Moment moment_{};
  std::vector<LocalId> names_;
};

}  // namespace

void addNames(const Compiled& compiled, object::Locations& table) {
  table.names = RegisterNamer(compiled.function, table).run();
  InstructionNamer(compiled, table).run();
}

}  // namespace spillway::locate
