#include "core/front/sir/register_requests.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "core/base/words.h"
#include "core/program/register_request.h"

namespace spillway::sir {
namespace {

/// A part of a register stands for all of it: `eax`, `r8d` and `ymm3` for `rax`, `r8` and `xmm3`.
Reg registerNamed(std::string_view name) {
  for (const Reg reg : registersAt(Cpu::V4)) {
    const std::string_view whole = nameOf(reg);
    const bool isNumbered = reg >= Reg::R8;
    const std::string lowerHalf = isNumbered ? fmt::format("{}d", whole) : fmt::format("e{}", whole.substr(1));
    if (classOf(reg) == RegisterClass::General && equalsIgnoringCase(name, lowerHalf)) return reg;
    for (const unsigned size : {16, 32, 64}) {
      if (equalsIgnoringCase(name, nameOf(reg, size))) return reg;
    }
  }
  return Reg::None;
}

std::string hintForRegister(std::string_view name) {
  Suggestion suggestion(name);
  for (const Reg reg : registersAt(Cpu::V4)) suggestion.consider(nameOf(reg));
  return suggestion.hint().empty() ? "expected one such as rbx, r13, xmm8 or k1" : suggestion.hint();
}

std::string_view findObstacle(const Variable& variable, const Options& options) {
  const Reg reg = variable.requested;
  if (variable.isStackArray) return "an array from 'slot' lives in the frame";
  if (options.locals == Locals::Stack) return "locals=stack keeps every variable in the frame";
  if (classOf(reg) != classOf(kindOf(variable.type))) return "its type needs another kind of register";
  if (!registersAt(options.cpu).contains(reg)) return "that register needs cpu=v4";
  if (reg == Reg::Rsp) return "that is the stack pointer";
  if (reg == Reg::Rbp && options.framePointer) return "that is the frame pointer";
  if (reg == kThreadRegister) return "that is how compiled code reaches the runtime";
  return reg == Reg::K0 ? "as a mask, k0 means no mask" : "";
}

// A register that is asked for is lost to the allocator, which must be left enough for any one instruction.
bool leavesEnough(RegisterSet requested, RegisterClass registerClass) {
  const size_t most = registerClass == RegisterClass::Mask ? 3 : 8;
  size_t count = 0;
  for (const Reg reg : requested) count += classOf(reg) == registerClass ? 1 : 0;
  return count <= most;
}

}  // namespace

bool parseRegisterRequest(Reader& reader, Function& function, VariableId variable) {
  const Span mark = reader.token().span;
  if (!reader.accept("@")) return true;
  const std::optional<Span> name = reader.expectName("a register");
  if (!name) return false;
  const std::string_view text = reader.textOf(*name);
  const Reg reg = registerNamed(text);
  if (reg == Reg::None) return reader.fail(*name, "no register is called " + inQuotes(text), hintForRegister(text));

  Variable& asker = function.variables[variable];
  if (asker.requested != Reg::None && asker.requested != reg) {
    return reader.fail(*name, fmt::format("{} has already asked for {}", inQuotes(asker.name), nameOf(asker.requested)),
                       "a variable has one register in its function");
  }
  if (std::exchange(asker.requested, reg) == Reg::None) function.requests.push_back({variable, mark.through(*name)});
  return true;
}

void checkRegisterRequests(Function& function, const Program& program, Diagnostics& diagnostics) {
  RegisterSet granted;
  std::erase_if(function.requests, [&](const RegisterRequest& request) {
    Variable& variable = function.variables[request.variable];
    const Reg reg = variable.requested;
    std::string_view obstacle = findObstacle(variable, program.options);
    if (obstacle.empty() && !leavesEnough(granted | RegisterSet{reg}, classOf(reg)))
      obstacle = "too few registers would be left for the rest";
    if (obstacle.empty()) {
      granted.add(reg);
      return false;
    }
    warnOfRefusal(function, request, obstacle, diagnostics);
    variable.requested = Reg::None;
    return true;
  });
}

}  // namespace spillway::sir
