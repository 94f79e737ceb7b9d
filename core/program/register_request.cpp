#include "core/program/register_request.h"

#include <fmt/format.h>

namespace spillway::program {
namespace {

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

void dropImpossibleRequests(Function& function, const Options& options, Problems& problems) {
  RegisterSet granted;
  std::erase_if(function.requests, [&](const RegisterRequest& request) {
    Variable& variable = function.variables[request.variable];
    const Reg reg = variable.requested;
    std::string_view obstacle = findObstacle(variable, options);
    if (obstacle.empty() && !leavesEnough(granted | RegisterSet{reg}, classOf(reg)))
      obstacle = "too few registers would be left for the rest";
    if (obstacle.empty()) {
      granted.add(reg);
      return false;
    }
    warnOfRefusal(function, request, obstacle, problems);
    variable.requested = Reg::None;
    return true;
  });
}

void warnOfRefusal(const Function& function, const RegisterRequest& request, std::string_view reason,
                   Problems& problems) {
  const Variable& variable = function.variables[request.variable];
  problems.warn({request.position}, fmt::format("{} cannot be kept in {}: {}", inQuotes(variable.name),
                                                nameOf(variable.requested), reason));
}

}  // namespace spillway::program
