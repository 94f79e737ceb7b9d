#include "core/regalloc/allocate/shortage.h"

#include <algorithm>
#include <vector>

namespace spillway::regalloc {
namespace {

constexpr uint32_t kEnoughForAnyInstruction = 4;

/// At the moment when an instruction reads its operands, or else at that when it writes its results.
std::optional<Shortage> shortageAt(uint32_t index, bool isReading, RegisterSet registers, const Problem& problem) {
  const lir::Instruction& instruction = problem.function.instructions[index];
  const RegisterClass registerClass = classOf(*registers.begin());
  RegisterSet left = registers - instruction.clobbers;
  std::vector<lir::VReg> needy;
  for (const lir::Operand& operand : problem.function.operandsOf(instruction)) {
    if (operand.access == (isReading ? lir::Access::Def : lir::Access::Use)) continue;
    if (operand.fixed.isRegister()) left = left - RegisterSet{operand.fixed.reg()};
    if (operand.constraint == lir::Constraint::Register && problem.grantedTo(operand.vreg) == Reg::None &&
        classOf(problem.function.vregs[operand.vreg].kind) == registerClass &&
        std::find(needy.begin(), needy.end(), operand.vreg) == needy.end())
      needy.push_back(operand.vreg);
  }
  if (needy.size() <= left.size()) return std::nullopt;
  return Shortage{index, static_cast<uint32_t>(needy.size()), left.size()};
}

}  // namespace

std::optional<Shortage> findShortage(const Problem& problem) {
  RegisterSet all;
  for (const Reg reg : problem.registers) all.add(reg);
  for (const RegisterClass registerClass : {RegisterClass::General, RegisterClass::Vector}) {
    const RegisterSet registers = all & registersOf(registerClass);
    if (registers.empty() || registers.size() >= kEnoughForAnyInstruction) continue;
    for (uint32_t index = 0; index < problem.function.instructions.size(); ++index) {
      for (const bool isReading : {true, false}) {
        if (const std::optional<Shortage> shortage = shortageAt(index, isReading, registers, problem)) return shortage;
      }
    }
  }
  return std::nullopt;
}

}  // namespace spillway::regalloc
