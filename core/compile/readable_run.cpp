#include "core/compile/readable_run.h"

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "core/lir/printer.h"

namespace spillway::pipeline {

AllocatorRun makeReadable(regalloc::Record record, const Job& job) {
  const lir::Function& function = job.lir;
  const lir::VariableNamer nameVariable = [&](VariableId variable) -> std::string_view {
    return job.ssa.variables[variable].name;
  };
  const auto isNamed = [&](lir::VReg vreg) {
    return function.vregs[vreg].variable != kNo<VariableId> && !record.ranges[vreg].empty();
  };
  // A variable may itself be called "v5", "x.3" or "rax". It then keeps its number, so that no two nodes have one name.
  std::map<std::string, uint32_t> namesakes;
  for (const Reg reg : record.registers) ++namesakes[std::string(nameOf(reg))];
  for (const lir::VReg vreg : function.vregs.ids()) {
    if (!record.ranges[vreg].empty()) ++namesakes[lir::nameOf(vreg, function, nameVariable)];
    if (isNamed(vreg)) ++namesakes[std::string(nameVariable(function.vregs[vreg].variable))];
  }

  AllocatorRun run;
  for (const lir::VReg vreg : function.vregs.ids()) {
    const std::string variable(isNamed(vreg) ? nameVariable(function.vregs[vreg].variable) : "");
    const bool isOnlyOne = !variable.empty() && namesakes[variable] == 1;
    AllocatorRun::Value value = {isOnlyOne ? variable : lir::nameOf(vreg, function, nameVariable), {}};
    for (const regalloc::Piece& piece : job.allocation.pieces[vreg]) {
      const Reg place = piece.location.isRegister() ? piece.location.reg() : Reg::None;
      if (std::find(value.places.begin(), value.places.end(), place) == value.places.end())
        value.places.push_back(place);
    }
    run.values.add(std::move(value));
  }
  std::vector<std::string> texts =
      lir::printInstructions(function, nameVariable, [&](lir::VReg vreg) { return run.values[vreg].name; });
  for (size_t index = 0; index < texts.size(); ++index)
    run.instructions.push_back({std::move(texts[index]), function.instructions[index].line});
  run.record = std::move(record);
  return run;
}

}  // namespace spillway::pipeline
