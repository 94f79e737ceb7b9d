#include "core/inspect/code/spill_reasons.h"

#include <fmt/format.h>

namespace spillway {
namespace {

using regalloc::Spill;

class Explainer {
 public:
  Explainer(const Spill& spill, uint32_t line, const Stages& stages, RegisterSet allocatable)
      : spill_(spill),
        line_(line),
        stages_(stages),
        allocatable_(allocatable),
        class_(classOf(stages.lir.vregs[spill.vreg].kind)),
        contested_(stages.lir.instructions[regalloc::instructionAt(spill.contestedAt)]) {}

  std::string explain() const {
    if (spill_.is == Spill::Is::ArrivedThere)
      return "The caller passed it on the stack, where it stays until it needs a register.";
    if (spill_.is == Spill::Is::Evicted) return eviction();
    const bool isDuringInstruction =
        spill_.contestedAt < regalloc::afterOf(regalloc::instructionAt(spill_.contestedAt));
    if (isDuringInstruction && isCall() && countOf(contested_.clobbers & allocatable_) > 0) return call();
    if (isDuringInstruction && countOf(demanded()) > 0) return demand();
    return fmt::format("All {} are taken on line {}, and it can wait.", all(), line_);
  }

 private:
  size_t countOf(RegisterSet registers) const { return registersOf(class_, registers).size(); }
  bool isCall() const {
    return contested_.opcode == lir::Opcode::Call || contested_.opcode == lir::Opcode::CallRuntime;
  }
  std::string all() const { return fmt::format("{} {} registers", countOf(allocatable_), adjectiveFor(class_)); }

  RegisterSet demanded() const {
    RegisterSet registers = contested_.clobbers;
    for (const lir::Operand& operand : stages_.lir.operandsOf(contested_)) {
      if (operand.constraint == lir::Constraint::Fixed && operand.fixed.isRegister())
        registers.add(operand.fixed.reg());
    }
    return registers & allocatable_;
  }

  std::string eviction() const {
    const VariableId rival = stages_.lir.vregs[spill_.rival].variable;
    const std::string_view name = rival == kNo<VariableId> ? "a temporary" : stages_.optimised.variables[rival].name;
    return fmt::format("On line {}, none of the {} is free for {}. This value is needed last, so it gives up its own.",
                       line_, all(), name);
  }

  std::string call() const {
    const size_t preserved = countOf(allocatable_ - contested_.clobbers);
    const std::string start = fmt::format("It is live across the call on line {}", line_);
    if (preserved == 0) return fmt::format("{}, which may overwrite all {}.", start, all());
    return fmt::format("{}, which preserves only {} of the {}, and no such one is free.", start, preserved, all());
  }

  std::string demand() const {
    std::vector<std::string_view> names;
    for (const Reg reg : registersOf(class_, demanded())) names.push_back(nameOf(reg));
    return fmt::format("An instruction on line {} demands {}, and the rest of the {} are taken.", line_,
                       fmt::join(names, ", "), all());
  }

  const Spill& spill_;
  uint32_t line_;
  const Stages& stages_;
  RegisterSet allocatable_;
  RegisterClass class_;
  const lir::Instruction& contested_;
};

}  // namespace

std::string reasonFor(const Spill& spill, uint32_t line, const Stages& stages, RegisterSet allocatable) {
  const bool isStoredOnce = spill.is != Spill::Is::ArrivedThere && stages.allocation.keptCopies[spill.vreg].exists();
  return Explainer(spill, line, stages, allocatable).explain() +
         (isStoredOnce ? " It is stored once, where it is made." : "");
}

std::vector<Reg> registersOf(RegisterClass registerClass, RegisterSet among) {
  std::vector<Reg> registers;
  for (const Reg reg : among) {
    if (classOf(reg) == registerClass) registers.push_back(reg);
  }
  return registers;
}

}  // namespace spillway
